//! Where the time of an asset's load went, and what it waited behind.

use eframe::egui::Ui;

use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui};
use crate::capture::{AssetId, Presence, Site, Subject};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets;

const MOST_BLOCKERS: usize = 4;
/// Less is rounding.
const LEAST_MS: f64 = 0.005;

pub fn ui(ui: &mut Ui, scene: &Scene, asset: AssetId) {
    let assets = &scene.capture.assets;
    let Some(time) = scene.load_times.get(assets, asset, scene.frame) else { return };
    let took = words::duration_ms(time.ms());
    section_ui(ui, &if time.is_over { format!("Why it took {took}") } else { format!("Loading, for {took} so far") });
    let ms = |ms: f64| if ms < LEAST_MS { "0 ms".to_owned() } else { words::duration_ms(ms) };
    facts_ui(ui, "load time", |ui| {
        text_fact_ui(ui, "queued", format!("{} before its first read", ms(time.queued_ms)));
        text_fact_ui(ui, "waiting", format!("{} between its reads", ms(time.waiting_ms)));
        let missing = time.own.iter().filter(|read| assets[read.asset].presence == Presence::Missing).count();
        let mut reads = words::plural((time.own.len() - missing) as u64, "asset");
        reads.extend((missing > 0).then(|| format!(", and {missing} missing")));
        text_fact_ui(ui, "reading", format!("{} for {reads}", ms(time.reading_ms)));
        if time.held_back_ms >= LEAST_MS {
            text_fact_ui(ui, "held back", format!("{} by stress or the scenario", ms(time.held_back_ms)));
        }
        for blocker in time.behind.iter().take(MOST_BLOCKERS) {
            fact_ui(ui, &format!("{} behind", ms(blocker.ms)), |ui| {
                let longest = &assets[blocker.longest.asset];
                let others =
                    (blocker.assets > 1).then(|| format!(" and {}", words::plural(blocker.assets - 1, "other")));
                let text = format!("{}{}", words::printable(longest.leaf()), others.unwrap_or_default());
                if ui.link(text).on_hover_text(&longest.name).clicked() {
                    scene.select(Selection::Subject(Subject::Asset(blocker.longest.asset)));
                }
                if blocker.site != Site::ENGINE {
                    widgets::site_link_ui(ui, scene, blocker.site);
                }
            });
        }
    });
}
