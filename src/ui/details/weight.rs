//! What an asset weighs with all that it loads, and which references to make soft.

use eframe::egui::Ui;

use super::parts::{facts_ui, section_ui, text_fact_ui};
use crate::capture::AssetId;
use crate::report;
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::widgets;

const MOST_SAVINGS: usize = 3;

/// Call among other facts.
pub fn facts_of_load_ui(ui: &mut Ui, scene: &Scene, asset: AssetId) {
    let (load, project) = (scene.measure(Some(asset)), scene.measure(None));
    if scene.trial.is_busy() {
        ui.ctx().request_repaint();
    }
    let Some(load) = load else { return };
    if load.footprint.assets > 1 {
        let (assets, disk) =
            (words::plural(load.footprint.assets, "asset"), words::file_size(load.footprint.disk_bytes));
        text_fact_ui(ui, "its whole load", format!("{assets}, {disk} on disk"));
    }
    if load.weights.bytes > 0 {
        text_fact_ui(
            ui,
            if load.footprint.assets > 1 { "all in memory" } else { "in memory" },
            report::assets::memory(load.footprint),
        );
    }
    if load.untried_bytes > load.weights.bytes {
        text_fact_ui(ui, "saved on trial", words::file_size(load.untried_bytes - load.weights.bytes));
    }
    if let Some(held) =
        project.as_ref().and_then(|it| it.weights.holding.get(asset)).filter(|_| load.footprint.assets > 1)
    {
        text_fact_ui(ui, "it alone keeps", format!("{} in memory", words::file_size(held.bytes)));
    }
}

pub fn savings_ui(ui: &mut Ui, scene: &Scene, asset: AssetId) {
    let (Some(load), assets) = (scene.measure(Some(asset)), &scene.capture.assets) else { return };
    let tried =
        scene.trial.cuts().iter().filter(|(from, _)| load.loads(*from)).map(|edge| (*edge, "on trial".to_owned()));
    let best = load.weights.best(true).take(MOST_SAVINGS).map(|it| (it.edge, words::file_size(it.bytes)));
    let rows: Vec<_> = tried.chain(best).collect();
    if rows.is_empty() {
        return;
    }
    section_ui(ui, "What a soft reference would save");
    facts_ui(ui, "savings", |ui| {
        for (edge, figure) in rows {
            let text = format!("{figure}: {} → {}", assets[edge.0].leaf(), assets[edge.1].leaf());
            widgets::soft_switch_ui(ui, scene, edge, &words::printable(&text));
        }
    });
}
