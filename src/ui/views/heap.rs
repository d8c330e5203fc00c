//! The Heap view: the paths from the roots to the selection, and what changed between two frames.

use eframe::egui::{self, Align2, Rect, RichText, Sense, Ui, pos2, vec2};

use super::difference::Difference;
use super::view::View;
use crate::capture::{Holder, Holders, Site, Subject};
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Scene, Wish};
use crate::ui::{details, theme, widgets};

const STEP_HEIGHT: f32 = 24.0;
const INDENT: f32 = 16.0;

#[derive(Default)]
pub struct HeapView {
    shows_difference: bool,
    /// The path to scroll to.
    wanted: Option<usize>,
    difference: Difference,
}

impl View for HeapView {
    fn id(&self) -> ViewId {
        ViewId { name: "Heap", key: egui::Key::Num6 }
    }

    fn grant(&mut self, wish: Wish) -> bool {
        let Wish::Holder(place) = wish else { return false };
        (self.shows_difference, self.wanted) = (false, Some(place));
        true
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_difference, false, "Holders");
            ui.selectable_value(&mut self.shows_difference, true, "Difference");
        });
        ui.add_space(4.0);
        if self.shows_difference {
            return self.difference.ui(ui, scene);
        } else if scene.subject().is_none_or(|subject| subject == Subject::TempBuffer) {
            let hint = "Select a finding, a temporary, a handle, a line's userdata or an asset to see who holds it.";
            return widgets::empty_ui(ui, "Nothing that can be held is selected", hint);
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let finding = scene.finding();
            let when = |frame| match scene.debug.standing {
                Some(_) => format!("Where frame {frame} stands"),
                None => format!("As frame {frame} ended"),
            };
            if let Some(finding) = finding {
                self.holders_ui(ui, scene, "When it was found", &finding.held_by);
            }
            match scene.holders {
                Ok(answer) if finding.is_some_and(|finding| finding.held_by == answer.holders) => {
                    ui.weak(format!("The same, {}.", when(answer.frame).to_lowercase()));
                }
                Ok(answer) => self.holders_ui(ui, scene, &when(answer.frame), &answer.holders),
                Err(reason) => {
                    widgets::heading_ui(ui, &when(scene.frame), |_| ());
                    details::why_unknown_ui(ui, scene, reason);
                }
            }
        });
    }
}

impl HeapView {
    fn holders_ui(&mut self, ui: &mut Ui, scene: &Scene, title: &str, holders: &Holders) {
        widgets::heading_ui(ui, title, |ui| {
            let nearest = (holders.slots > holders.paths.len() as u64)
                .then(|| format!("the nearest {} of ", holders.paths.len()));
            ui.label(RichText::new(nearest.unwrap_or_default() + &words::plural(holders.slots, "slot")).small().weak());
        });
        if holders.paths.is_empty() {
            ui.label("Nothing that a script can reach holds it.");
        }
        for (place, path) in holders.paths.iter().enumerate().filter(|(_, path)| scene.passes(&path.to_string())) {
            let card = egui::Frame::new().fill(scene.palette.panel).corner_radius(5).inner_margin(10);
            let card = card.show(ui, |ui| path_ui(ui, scene, path)).response;
            if self.wanted.take_if(|wanted| *wanted == place).is_some() {
                card.scroll_to_me(None);
            }
        }
        ui.add_space(12.0);
    }
}

/// Each step hangs from the one before. The last is the slot itself.
fn path_ui(ui: &mut Ui, scene: &Scene, path: &Holder) {
    let palette = scene.palette;
    ui.add(
        egui::Label::new(RichText::new(words::printable(&path.to_string())).monospace().color(palette.strong))
            .selectable(true),
    );
    ui.add_space(2.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (depth, step) in path.steps.iter().enumerate() {
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), STEP_HEIGHT), Sense::hover());
        let (name, value, is_last) =
            (words::printable(step.name()), words::printable(&step.value), depth + 1 == path.steps.len());
        let role = if is_last { "Held in " } else { "" };
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{role}{name}: {value}")));
        let dot = pos2(row.left() + 10.0 + INDENT * depth as f32, row.center().y);
        if is_last {
            ui.painter().rect_filled(row, 4.0, palette.selected);
        }
        if depth > 0 {
            let corner = dot - vec2(INDENT, 0.0);
            ui.painter().line(
                vec![corner - vec2(0.0, STEP_HEIGHT - 6.0), corner, dot - vec2(6.0, 0.0)],
                (1.2, palette.neutral),
            );
        }
        ui.painter().circle_filled(dot, 3.5, if is_last { palette.warning } else { palette.neutral });
        let from = |x: f32| Rect::from_x_y_ranges(x..=(row.right() - 120.0).max(x), row.y_range());
        let width = widgets::text_in(
            ui,
            from(dot.x + 10.0),
            &name,
            theme::code(),
            if is_last { palette.strong } else { palette.text },
        );
        widgets::text_in(
            ui,
            from(dot.x + width + 22.0),
            &value,
            theme::small(),
            if is_last { palette.text } else { palette.weak },
        );
        if is_last {
            ui.painter().text(
                row.right_center() - vec2(8.0, 0.0),
                Align2::RIGHT_CENTER,
                "held here",
                theme::small(),
                palette.text,
            );
        } else if step.site != Site::ENGINE {
            let right = egui::UiBuilder::new().max_rect(row.shrink2(vec2(8.0, 0.0)));
            widgets::site_link_ui(
                &mut ui.new_child(right.layout(egui::Layout::right_to_left(egui::Align::Center))),
                scene,
                step.site,
            );
        }
    }
}
