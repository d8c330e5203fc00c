//! The Temp buffer view: what filled this frame, and why a vector is stale.

use eframe::egui::{self, Ui};
use rustc_hash::FxHashMap;

use super::slots::SlotMap;
use crate::capture::{Replay, Site, Summary, TempFrame, TempKind};
use crate::text::words;
use crate::ui::scene::{Scene, Selection};
use crate::ui::widgets::chart::Stacked;
use crate::ui::widgets::table::{Cell, Column, Table};
use crate::ui::widgets::{self, replay_of};

struct Filler {
    site: Site,
    kind: TempKind,
    count: u64,
    /// Of the largest filler's bytes.
    share: f32,
}

impl Filler {
    fn bytes(&self) -> u64 {
        self.count * u64::from(self.kind.bytes())
    }
}

#[derive(Default)]
pub struct TempsView {
    slots: SlotMap,
    fillers: Table<Filler>,
}

impl TempsView {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(temps) = scene.capture.frames.temps(scene.frame) else { return };
        let height = ui.available_height();
        cards_ui(ui, scene, temps);

        let series = TempKind::ALL.map(|kind| (kind.name(), scene.palette.temp(kind)));
        widgets::heading_ui(ui, "Occupancy by frame", |ui| widgets::legend_ui(ui, series.into_iter()));
        let value = &|summary: &Summary, kind: usize| summary.temp_bytes.of(kind);
        let limit = Some(temps.capacity_bytes.into());
        Stacked { name: "Occupancy", series: &series, value, format: words::memory, limit }.ui(ui, scene, height * 0.2);

        if temps.allocations == 0 {
            let hint = "Each Vector3, Quaternion, Color or Matrix4x4 that a script makes takes a slot here. Step or play to see them.";
            return widgets::empty_ui(ui, &format!("Frame {} made no temporaries", scene.frame), hint);
        }
        let replay = replay_of(ui, scene.capture, scene.frame);
        self.slots.ui(ui, scene, temps, &replay, height * 0.24);

        ui.add_space(4.0);
        widgets::heading_ui(ui, "Lines that filled it", |ui| {
            if (replay.allocations.len() as u64) < temps.allocations {
                ui.weak(format!("the first {} allocations", words::count(replay.allocations.len() as u64)));
            }
        });
        let columns: [Column<Filler>; 6] = [
            Column::text("Line", 110.0, |_, row| Cell::Site(row.site)),
            Column::wide("Code", |scene, row| Cell::Code(scene.capture.sources.code(row.site).to_owned())),
            Column::text("Type", 88.0, |scene, row| Cell::kind(row.kind.name(), scene.palette.temp(row.kind))),
            Column::number("Count", 52.0, |_, row| Cell::Count(row.count)),
            Column::text("", 56.0, |scene, row| Cell::Bar(0.0, row.share, scene.palette.temp(row.kind))),
            Column::number("Bytes", 60.0, |_, row| Cell::Memory(row.bytes())),
        ];
        self.fillers.refresh(scene, &columns, (), || fillers(&replay));
        self.fillers.ui(ui, scene, &columns, |row| Selection::Line(row.site), ("", ""));
    }
}

fn cards_ui(ui: &mut Ui, scene: &Scene, temps: &TempFrame) {
    let so_far = scene.capture.frames.over(0..scene.frame.next().index());
    let (worst, worst_peak) = (so_far.fullest, words::memory(so_far.temp_bytes.sum()));
    let [peak, capacity] = [temps.peak(), temps.capacity_bytes].map(|bytes| words::memory(bytes.into()));
    let cards = [
        ("Peak this frame", format!("{peak} of {capacity}")),
        ("Temporaries", words::count(temps.allocations)),
        ("Rewinds", words::count(temps.rewinds)),
        ("Worst so far", format!("{worst_peak} in {worst}")),
    ];
    if let Some(card) = widgets::cards_ui(ui, &cards).pop()
        && card.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text("Go to this frame").clicked()
    {
        scene.go_to(worst);
    }
}

fn fillers(replay: &Replay) -> Vec<Filler> {
    let mut counts: FxHashMap<(Site, TempKind), u64> = FxHashMap::default();
    for allocation in &replay.allocations {
        *counts.entry((allocation.site().line(), allocation.kind())).or_default() += 1;
    }
    let mut rows: Vec<Filler> =
        counts.into_iter().map(|((site, kind), count)| Filler { site, kind, count, share: 0.0 }).collect();
    rows.sort_by_key(|row| (std::cmp::Reverse(row.bytes()), row.site, row.kind));
    let largest = rows.first().map_or(1, Filler::bytes);
    for row in rows.iter_mut() {
        row.share = row.bytes() as f32 / largest as f32;
    }
    rows
}
