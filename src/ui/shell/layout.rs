//! The panels around the views.

use eframe::egui::{self, Frame as PanelFrame, Margin, Panel, Ui};

use super::dock::Arrangement;
use super::inspector::Inspector;
use super::{debug_bar, findings, status_bar, strip};
use crate::ui::scene::{Actions, Scene};
use crate::ui::widgets::marks;
use crate::ui::{details, theme};

/// In a narrower window, the findings and the details share one side.
const ROOMY: f32 = 1340.0;

fn framed(fill: egui::Color32, x: i8, y: i8) -> PanelFrame {
    PanelFrame::new().fill(fill).inner_margin(Margin::symmetric(x, y))
}

impl Inspector {
    pub fn ui(&mut self, ui: &mut Ui, arrangement: &mut Arrangement, actions: &Actions) {
        if let Some(input) = &mut self.input {
            input.forward(ui.ctx(), &mut self.session);
        }
        // The views are drawn from a scene that borrows the rest.
        let (Some(mut dock), frames_per_second) = (self.dock.take(), self.rate.measure(&self.session)) else { return };
        let palette = theme::palette(ui);
        let scene = self.scene(palette, actions);
        Panel::bottom("status").frame(framed(palette.background, 12, 2)).show_separator_line(false).show(ui, |ui| {
            status_bar::ui(ui, &scene, self, frames_per_second);
        });
        Panel::bottom("strip").frame(framed(palette.panel, 12, 4)).show(ui, |ui| strip::ui(ui, &scene));
        self.sides_ui(ui, &scene);
        let scene = self.scene_of_views(scene);
        Panel::top("debugger").frame(framed(palette.panel, 8, 4)).show(ui, |ui| debug_bar::ui(ui, &scene, self));
        egui::CentralPanel::default()
            .frame(framed(palette.background, 0, 0))
            .show(ui, |ui| dock.ui(ui, &scene, arrangement));
        self.dock = Some(dock);
        self.poll_inquiries(ui.ctx());
    }

    fn sides_ui(&self, ui: &mut Ui, scene: &Scene) {
        let (width, fill) = (ui.available_width(), scene.palette.panel);
        let side =
            |panel: Panel, size: f32, least: f32| panel.default_size(size).size_range(least..=(width * 0.4).max(least));
        let details_ui =
            |ui: &mut Ui| details::ui(ui, scene, self.sample.as_ref(), !self.earlier_selections.is_empty());
        if width >= ROOMY {
            side(Panel::left("findings"), 205.0, 170.0)
                .frame(framed(fill, 6, 10))
                .show(ui, |ui| findings_ui(ui, scene));
            side(Panel::right("details"), 345.0, 260.0).frame(framed(fill, 0, 0)).show(ui, details_ui);
            return;
        }
        side(Panel::right("both sides"), 310.0, 260.0).frame(framed(fill, 0, 0)).show(ui, |ui| {
            let height = (findings::height(scene) + marks::height(scene) + 24.0).min(ui.available_height() * 0.36);
            Panel::top("findings above")
                .exact_size(height)
                .frame(framed(fill, 6, 6))
                .show(ui, |ui| findings_ui(ui, scene));
            details_ui(ui);
        });
    }
}

fn findings_ui(ui: &mut Ui, scene: &Scene) {
    let height = marks::height(scene).min(ui.available_height() * 0.4);
    if height > 0.0 {
        let panel = Panel::bottom("marks").exact_size(height + 8.0).frame(framed(scene.palette.panel, 8, 4));
        panel.show(ui, |ui| egui::ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| marks::ui(ui, scene)));
    }
    findings::ui(ui, scene);
}
