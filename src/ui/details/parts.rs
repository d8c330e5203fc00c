//! The pieces that every page of details is made of.

use eframe::egui::{self, RichText, Ui};

use crate::text::words;
use crate::ui::{theme, widgets};

pub fn title_ui(ui: &mut Ui, title: &str, colour: egui::Color32, tag: &str) {
    egui::Sides::new().shrink_left().wrap().show(
        ui,
        |ui| ui.label(RichText::new(words::printable(title)).font(theme::bold(16.0)).color(colour)),
        |ui| ui.add(egui::Label::new(RichText::new(tag).monospace().weak()).extend()),
    );
}

pub fn section_ui(ui: &mut Ui, title: &str) {
    ui.add_space(12.0);
    ui.label(widgets::strong(ui, title));
}

pub fn facts_ui(ui: &mut Ui, id: &str, facts: impl FnOnce(&mut Ui)) {
    ui.push_id(id, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 16.0;
        facts(ui);
    });
}

/// A name at the left, and its value beside it.
pub fn fact_ui(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let width = (ui.available_width() * 0.42).min(140.0);
        ui.allocate_ui_with_layout(egui::vec2(width, 0.0), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(width);
            ui.weak(words::printable(name));
        });
        ui.vertical(value);
    });
}

pub fn text_fact_ui(ui: &mut Ui, name: &str, text: impl Into<egui::WidgetText>) {
    fact_ui(ui, name, |ui| drop(ui.add(egui::Label::new(text).selectable(true))));
}
