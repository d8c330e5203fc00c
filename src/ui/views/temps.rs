//! The Temp buffer view: what filled this frame, and why a vector is stale.

use eframe::egui::{self, Ui};

use super::fillers::Fillers;
use super::slots::SlotMap;
use super::view::View;
use crate::capture::{Subject, Summary, TempFrame, TempKind};
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Scene, Wish};
use crate::ui::widgets::chart::Stacked;
use crate::ui::widgets::{self, replay_of};

#[derive(Default)]
pub struct TempsView {
    slots: SlotMap,
    fillers: Fillers,
}

impl View for TempsView {
    fn id(&self) -> ViewId {
        ViewId { name: "Temp buffer", key: egui::Key::Num1 }
    }

    fn grant(&mut self, wish: Wish) -> bool {
        matches!(wish, Wish::Subject(Subject::Temp(_) | Subject::TempBuffer))
    }

    fn least_size(&self) -> egui::Vec2 {
        egui::vec2(380.0, 420.0)
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(temps) = scene.capture.frames.temps(scene.frame) else { return };
        let height = ui.available_height();
        cards_ui(ui, scene, temps);

        let series = TempKind::ALL.map(|kind| (kind.name(), scene.palette.temp(kind)));
        widgets::heading_ui(ui, "Occupancy by frame", |ui| widgets::legend_ui(ui, series.into_iter()));
        let value = &|summary: &Summary, kind: usize| summary.temp_bytes.of(kind);
        let limit = Some(temps.capacity_bytes.into());
        Stacked { name: "Occupancy", series: &series, value, format: words::memory, limit }.ui(
            ui,
            scene,
            height * 0.17,
        );

        if temps.allocations > 0 {
            self.slots.ui(ui, scene, temps, &replay_of(ui, scene.capture, scene.frame), height * 0.2);
        }
        ui.add_space(4.0);
        self.fillers.ui(ui, scene);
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
