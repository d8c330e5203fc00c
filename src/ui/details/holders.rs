//! Who holds the selection, in short, and the variables of a finding's stack.

use std::collections::BTreeSet;

use eframe::egui::{self, RichText, Ui};

use super::parts::{facts_ui, section_ui, text_fact_ui};
use crate::capture::{Holders, Locals};
use crate::text::words;
use crate::ui::scene::{Action, NoHolders, Scene, Wish};
use crate::ui::widgets;

pub fn why_unknown_ui(ui: &mut Ui, scene: &Scene, reason: NoHolders) {
    ui.weak(match reason {
        NoHolders::LookingBack => "This needs the heap, and you are looking back at the recording.",
        NoHolders::SavedCapture => "This needs the project. A saved capture has the holders of its findings only.",
        NoHolders::Searching => "Searching the heap…",
    });
    if reason == NoHolders::LookingBack {
        widgets::return_ui(ui, scene);
    }
}

/// Each in a box of its own, since a long one takes several lines.
pub fn paths_ui(ui: &mut Ui, scene: &Scene, holders: &Holders) {
    let mut told = BTreeSet::new();
    let paths = holders.paths.iter().map(ToString::to_string).enumerate();
    for (place, path) in paths.filter(|(_, path)| told.insert(path.clone())) {
        let card = egui::Frame::new()
            .fill(scene.palette.background)
            .corner_radius(4)
            .inner_margin(egui::Margin::symmetric(8, 4));
        let link = card.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.link(RichText::new(words::printable(&path)).monospace())
        });
        if link.inner.on_hover_text("Follow this path in the Heap view").clicked() {
            scene.actions.push(Action::Show(Wish::Holder(place)));
        }
    }
    if let Some(more @ 1..) = holders.slots.checked_sub(holders.paths.len() as u64) {
        ui.weak(format!("and {}", words::plural(more, "more slot")));
    }
}

pub fn live_ui(ui: &mut Ui, scene: &Scene) {
    section_ui(ui, "Held by");
    match scene.holders {
        Ok(answer) if answer.holders.slots == 0 => drop(ui.label("Nothing that a script can reach.")),
        Ok(answer) => paths_ui(ui, scene, &answer.holders),
        Err(reason) => why_unknown_ui(ui, scene, reason),
    }
}

pub fn locals_ui(ui: &mut Ui, scene: &Scene, locals: &[Locals]) {
    for (place, call) in locals.iter().filter(|call| !call.variables.is_empty()).enumerate() {
        if place == 0 {
            section_ui(ui, "Locals");
        }
        let header = egui::CollapsingHeader::new(scene.capture.sources.short_label(call.site)).id_salt(place);
        header.default_open(place == 0).show(ui, |ui| {
            facts_ui(ui, "locals", |ui| {
                for (name, value) in &call.variables {
                    text_fact_ui(ui, name, RichText::new(words::printable(value)).monospace());
                }
            });
        });
    }
}
