//! Steps joined by a line, each with its frame, its source lines and its stack.

use eframe::egui::{self, Color32, RichText, Ui, pos2};

use crate::capture::Moment;
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::widgets::{self, code};

pub struct Step {
    pub verb: String,
    pub moment: Moment,
    pub colour: Color32,
    pub note: String,
}

impl Step {
    pub fn new(verb: &str, moment: Moment, colour: Color32, note: impl Into<String>) -> Self {
        Self { verb: capitalised(verb), moment, colour, note: note.into() }
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub fn ui(ui: &mut Ui, scene: &Scene, steps: &[Step]) {
    let mut dots = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        ui.add_space(9.0);
        dots.push(ui.cursor().min + egui::vec2(5.0, 10.0));
        let indented = egui::Frame::new().inner_margin(egui::Margin { left: 20, ..egui::Margin::ZERO });
        ui.push_id(index, |ui| indented.show(ui, |ui| step_ui(ui, scene, step)));
    }
    for pair in dots.windows(2) {
        ui.painter().line_segment(
            [pos2(pair[0].x, pair[0].y + 8.0), pos2(pair[1].x, pair[1].y - 8.0)],
            (1.5, scene.palette.line),
        );
    }
    for (dot, step) in dots.into_iter().zip(steps) {
        ui.painter().circle_filled(dot, 4.5, step.colour);
    }
}

fn step_ui(ui: &mut Ui, scene: &Scene, Step { verb, moment, colour, note }: &Step) {
    let sources = &scene.capture.sources;
    let place = sources.locate(moment.site);
    ui.spacing_mut().item_spacing.y = 3.0;
    egui::Sides::new().shrink_right().truncate().show(
        ui,
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(widgets::strong(ui, verb));
            widgets::frame_link_ui(ui, scene, format!("frame {}", moment.frame), moment.frame);
        },
        |ui| place.is_some().then(|| widgets::site_link_ui(ui, scene, moment.site)),
    );
    if !note.is_empty() {
        ui.weak(format!("{}.", capitalised(note)));
    }
    if moment.site.is_tail_call() {
        ui.weak("In a function called from this line.");
    }
    if let Some((file, line)) = place {
        code::excerpt_ui(ui, file, line, 1, *colour);
    }
    stack_ui(ui, scene, *moment);
}

fn stack_ui(ui: &mut Ui, scene: &Scene, moment: Moment) {
    ui.spacing_mut().item_spacing = egui::vec2(5.0, 0.0);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    for (depth, entry) in scene.capture.sources.stack(moment).iter().enumerate() {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let lead = if depth == 0 { "in" } else { "called from" };
            ui.label(RichText::new(format!("{lead} {}", words::printable(&entry.function))).weak());
            if depth > 0 {
                widgets::site_link_ui(ui, scene, entry.site);
            }
        });
    }
}
