//! Who holds the selection, in short, and the variables of a finding's stack.

use eframe::egui::{self, RichText, Ui};

use super::parts::{facts_ui, section_ui, text_fact_ui};
use crate::capture::{Holders, Locals};
use crate::text::words;
use crate::ui::scene::{Action, NoHolders, Scene};

pub fn why_unknown(reason: NoHolders) -> &'static str {
    match reason {
        NoHolders::LookingBack => {
            "This needs the live heap, and you are looking back. Press End to see who holds it now."
        }
        NoHolders::SavedCapture => "This needs the live heap. A saved capture has the holders of its findings only.",
        NoHolders::Searching => "Searching the heap…",
    }
}

pub fn paths_ui(ui: &mut Ui, scene: &Scene, holders: &Holders) {
    for (place, path) in holders.paths.iter().enumerate() {
        let text = RichText::new(words::printable(&path.to_string())).monospace();
        if ui.link(text).on_hover_text("Follow this path in the Heap view").clicked() {
            scene.actions.push(Action::ShowHolder(place));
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
        Err(reason) => drop(ui.weak(why_unknown(reason))),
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
