//! The details of a value's storage: where it came from, and its fields or elements.

use eframe::egui::{RichText, Ui};

use super::holders::live_ui;
use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui, title_ui};
use super::story::{self, Step};
use crate::capture::{StorageId, Subject};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};

pub fn ui(ui: &mut Ui, scene: &Scene, address: StorageId) {
    let picture = scene.capture.picture(scene.frame);
    let Some(storage) = picture.as_ref().ok().and_then(|picture| picture.as_ref()?.holding(address)) else {
        title_ui(ui, &address.to_string(), scene.palette.strong, "value");
        let reason =
            if picture.is_ok() { "It is not among the last few values that any line obtained." } else { "Not kept." };
        return drop(ui.weak(format!("Nothing to show in frame {}. {reason}", scene.frame)));
    };
    let contents = &storage.contents;
    title_ui(ui, &contents.type_name, scene.palette.strong, &storage.id.to_string());
    if let Some(original) = storage.copy_of {
        fact_ui(ui, "a copy of", |ui| {
            if ui.link(original.to_string()).clicked() {
                scene.select(Selection::Subject(Subject::Storage(original)));
            }
        });
    }
    story::ui(ui, scene, &[Step::new("Made", storage.made, scene.palette.good, "")]);

    live_ui(ui, scene);
    section_ui(ui, &format!("Contents in frame {}", scene.frame));
    if contents.rows.is_empty() {
        ui.monospace(&contents.summary);
    }
    facts_ui(ui, "contents", |ui| {
        for row in &contents.rows {
            let name = row.address.map_or(row.name.clone(), |address| format!("{}  {address}", row.name));
            let colour = if row.address == Some(address) { scene.palette.link } else { scene.palette.text };
            text_fact_ui(ui, name.trim(), RichText::new(&row.text).monospace().color(colour));
        }
    });
    if contents.length > contents.rows.len() {
        ui.weak(format!("and {} more", words::count((contents.length - contents.rows.len()) as u64)));
    }
}
