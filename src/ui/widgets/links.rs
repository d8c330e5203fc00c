//! Links to lines and frames.

use eframe::egui::{self, FontId, Ui};

use super::basics::text_width;
use crate::capture::{Frame, Line, Site};
use crate::ui::scene::{Action, Scene, Selection, Wish};

/// A place that is too wide loses its folders, and then the start of its file's name, but never its line number.
pub fn fitting_place(ui: &Ui, place: &str, font: &FontId, width: f32) -> String {
    if text_width(ui, place, font) <= width {
        return place.to_owned();
    }
    let name = place.rsplit('/').next().unwrap_or(place);
    fitting_end(ui, name, name.rfind(':').unwrap_or(name.len()), font, width)
}

/// A text that is too wide loses its start, but nothing from the byte `kept_from` on.
pub(super) fn fitting_end(ui: &Ui, text: &str, kept_from: usize, font: &FontId, width: f32) -> String {
    let fits = |text: &str| text_width(ui, text, font) <= width;
    if fits(text) {
        return text.to_owned();
    }
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).take_while(|it| *it <= kept_from).collect();
    let shortened = |start: usize| format!("…{}", &text[start..]);
    let first_fit = starts.partition_point(|start| !fits(&shortened(*start)));
    shortened(starts.get(first_fit).or(starts.last()).copied().unwrap_or(0))
}

/// Gives whether it was clicked.
fn place_link_ui(ui: &mut Ui, scene: &Scene, line: Line) -> bool {
    let sources = &scene.recording.sources;
    let Some(file) = sources.files.get(line.file.index()) else { return false };
    let font = ui.style().override_text_style.clone().unwrap_or(egui::TextStyle::Body).resolve(ui.style());
    let text = fitting_place(ui, &sources.short_name(line), &font, ui.available_width());
    let code = file.line(line.number).unwrap_or_default().trim();
    ui.link(text).on_hover_text(format!("{}:{}\n{code}", file.path, line.number)).clicked()
}

pub fn site_link_ui(ui: &mut Ui, scene: &Scene, site: Site) {
    match scene.capture.sources.line(site).or(scene.recording.sources.line(site)) {
        None => drop(ui.weak("the engine")),
        Some(line) if place_link_ui(ui, scene, line) => scene.select(Selection::Line(site)),
        Some(_) => {}
    }
}

/// For a line that may never have called the engine, and so cannot be selected.
pub fn line_link_ui(ui: &mut Ui, scene: &Scene, line: Line) {
    if place_link_ui(ui, scene, line) {
        scene.actions.push(Action::Show(Wish::Line(line)));
    }
}

pub fn frame_link_ui(ui: &mut Ui, scene: &Scene, text: String, frame: Frame) {
    if ui.link(text).on_hover_text("Go to this frame").clicked() {
        scene.go_to(frame);
    }
}

pub fn return_ui(ui: &mut Ui, scene: &Scene) {
    let button = ui.button(format!("Return to frame {}", scene.frame));
    if button.on_hover_text("Plays the run again up to here, for its variables and holders").clicked() {
        scene.actions.push(Action::Return(scene.frame));
    }
}
