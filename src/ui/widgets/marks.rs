//! Bookmarks and reloads, and what the run will pause at: their lists under the findings.

use eframe::egui::{self, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::basics::{self, checkbox_ui, heading_ui, remove_ui};
use super::links::{fitting_place, frame_link_ui};
use crate::capture::{Capture, Frame};
use crate::rules;
use crate::runner::{Breakpoint, Stop};
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection};

pub struct Mark {
    pub frame: Frame,
    pub title: String,
    pub action: Action,
    colour: Color32,
}

impl Mark {
    /// A square for a bookmark, a diamond for a reload.
    pub fn shape(&self, centre: Pos2) -> Shape {
        match self.action {
            Action::GoTo(_) => Shape::rect_filled(Rect::from_center_size(centre, vec2(7.0, 8.0)), 1.0, self.colour),
            _ => {
                let corners = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].map(|(x, y)| centre + vec2(x, y));
                Shape::convex_polygon(corners.to_vec(), self.colour, Stroke::NONE)
            }
        }
    }
}

/// In the order of their frames.
pub fn all(scene: &Scene) -> Vec<Mark> {
    let (capture, palette) = (scene.capture, scene.palette);
    let bookmarks = capture.bookmarks.iter().map(|(&frame, name)| Mark {
        frame,
        title: if name.is_empty() { "Bookmark".to_owned() } else { name.clone() },
        action: Action::GoTo(frame),
        colour: palette.link,
    });
    let reloads = capture.reloads.iter().enumerate().map(|(place, reload)| {
        let name = capture.sources[reload.file].path.rsplit('/').next().unwrap_or_default();
        Mark {
            frame: reload.frame,
            title: format!("{name} {}", if reload.compiled { "reloaded" } else { "not reloaded" }),
            action: Action::Select(Selection::Reload(place)),
            colour: if reload.compiled { palette.good } else { palette.error },
        }
    });
    let mut marks: Vec<Mark> = bookmarks.chain(reloads).collect();
    marks.sort_by_key(|mark| mark.frame);
    marks
}

/// `main.lua:12 runs`
pub fn stop_text(capture: &Capture, stop: &Stop) -> String {
    match stop {
        Stop::Rule(rule) => format!("{rule} occurs"),
        Stop::Line(Breakpoint { path, line, .. }) => {
            format!("{}:{line} runs", path.rsplit('/').next().unwrap_or_default())
        }
        Stop::Death(id) => format!("{} ends", rules::named(capture.handles[*id].kind, &capture.handles[*id].resource)),
        Stop::Buffer(bytes) => format!("the buffer reaches {}", words::memory((*bytes).into())),
    }
}

pub fn stop_toggle_ui(ui: &mut Ui, scene: &Scene, stop: Stop, text: &str) {
    if scene.is_live && checkbox_ui(ui, &mut scene.stops.contains(&stop), text).changed() {
        scene.actions.push(Action::ToggleStop(stop));
    }
}

/// The height that [`ui`] needs.
pub fn height(scene: &Scene) -> f32 {
    let lengths = [scene.capture.bookmarks.len() + scene.capture.reloads.len(), scene.stops.len()];
    lengths.into_iter().filter(|length| *length > 0).map(|length| 26.0 + 22.0 * length as f32).sum()
}

pub fn ui(ui: &mut Ui, scene: &Scene) {
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for (place, mark) in all(scene).into_iter().enumerate() {
        if place == 0 {
            heading_ui(ui, "Marks", |_| ());
        }
        ui.push_id(place, |ui| ui.horizontal(|ui| mark_ui(ui, scene, mark)));
    }
    for (place, stop) in scene.stops.iter().enumerate() {
        if place == 0 {
            heading_ui(ui, "Pauses when", |_| ());
        }
        let text = words::printable(&stop_text(scene.capture, stop));
        let hits = scene.debug.hits.get(place).copied().unwrap_or(0);
        let (_, is_removed) = egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| {
                if let Stop::Line(breakpoint) = stop {
                    breakpoint_ui(ui, scene, breakpoint, hits)
                } else {
                    drop(ui.label(&text))
                }
            },
            |ui| remove_ui(ui, &text),
        );
        if is_removed {
            scene.actions.push(Action::ToggleStop(stop.clone()));
        }
    }
}

/// A click on it asks for its condition.
fn breakpoint_ui(ui: &mut Ui, scene: &Scene, breakpoint: &Breakpoint, hits: u32) {
    let place = format!("{}:{}", breakpoint.path.rsplit('/').next().unwrap_or_default(), breakpoint.line);
    let place =
        fitting_place(ui, &words::printable(&place), &egui::TextStyle::Body.resolve(ui.style()), ui.available_width());
    let link = ui.link(&place).on_hover_text("Give it a condition or a count");
    basics::name(&link, &format!("Edit the breakpoint at {place}"));
    if link.clicked() {
        scene.actions.push(Action::EditBreakpoint(breakpoint.clone()));
    }
    let remarks = [
        (hits > 0).then(|| words::plural(hits.into(), "hit")),
        (!breakpoint.condition.is_empty()).then(|| format!("if {}", words::printable(&breakpoint.condition))),
        (breakpoint.skips > 0).then(|| format!("from hit {}", u64::from(breakpoint.skips) + 1)),
    ];
    ui.label(egui::RichText::new(remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")).small().weak());
}

fn mark_ui(ui: &mut Ui, scene: &Scene, mark: Mark) {
    let (icon, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
    ui.painter().add(mark.shape(icon.center()));
    frame_link_ui(ui, scene, mark.frame.to_string(), mark.frame);
    let Action::GoTo(frame) = mark.action else {
        if ui.link(words::printable(&mark.title)).clicked() {
            scene.actions.push(mark.action);
        }
        return;
    };
    let mut name = scene.capture.bookmarks[&frame].clone();
    let field = egui::TextEdit::singleline(&mut name).hint_text("Name it").desired_width(ui.available_width() - 30.0);
    let field = ui.add(field.background_color(scene.palette.panel)).on_hover_text(words::printable(&mark.title));
    basics::name(&field, "Bookmark's name");
    if remove_ui(ui, &mark.title) {
        scene.actions.push(Action::Bookmark(frame, None));
    } else if field.changed() {
        scene.actions.push(Action::Bookmark(frame, Some(name)));
    }
}
