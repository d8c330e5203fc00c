//! The panels around the views.

use eframe::egui::{self, Frame as PanelFrame, Margin, Panel, Ui};

use super::inspector::Inspector;
use super::{findings, status_bar, strip};
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Actions, Scene, TimeWindow};
use crate::ui::widgets::marks;
use crate::ui::{details, theme};

impl Inspector {
    pub fn ui(&mut self, ui: &mut Ui, actions: &Actions) {
        if let Some(input) = &mut self.input {
            input.forward(ui.ctx(), &mut self.session);
        }
        // The views are drawn from a scene that borrows the rest.
        let (mut views, frames_per_second) = (std::mem::take(&mut self.views), self.rate.measure(&self.session));
        let (capture, palette, filter) =
            (&self.session.capture, theme::palette(ui), views.filter().trim().to_lowercase());
        let scene = Scene {
            capture,
            frame: self.frame(),
            selection: self.selection,
            window: self.zoom.unwrap_or(TimeWindow::whole(capture)),
            filter: &filter,
            is_live: self.can(Command::Collect),
            pinned: &self.pinned,
            stops: &self.stops,
            holders: self.holders(),
            has_files: !self.session.is_playback(),
            survey: self.search.as_ref().map(|search| &search.latest),
            tape: &self.session.launch.tape,
            palette,
            actions,
        };
        let framed = |fill, x, y| PanelFrame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        Panel::bottom("status").frame(framed(palette.background, 12, 2)).show_separator_line(false).show(ui, |ui| {
            status_bar::ui(ui, &scene, self, frames_per_second);
        });
        Panel::bottom("strip").frame(framed(palette.panel, 12, 5)).show(ui, |ui| strip::ui(ui, &scene));
        let width = ui.available_width();
        let side = |panel: Panel, size: f32, least: f32| panel.default_size(size).size_range(least..=width * 0.33);
        side(Panel::left("findings"), 220.0, 170.0).frame(framed(palette.panel, 6, 10)).show(ui, |ui| {
            let height = marks::height(&scene).min(ui.available_height() * 0.4);
            if height > 0.0 {
                let panel = Panel::bottom("marks").exact_size(height + 8.0).frame(framed(palette.panel, 8, 4));
                panel.show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| marks::ui(ui, &scene)));
            }
            findings::ui(ui, &scene);
        });
        side(Panel::right("details"), 360.0, 260.0).frame(framed(palette.panel, 0, 0)).show(ui, |ui| {
            details::ui(ui, &scene, self.sample.as_ref(), !self.earlier_selections.is_empty());
        });
        egui::CentralPanel::default().frame(framed(palette.background, 16, 4)).show(ui, |ui| views.ui(ui, &scene));
        self.views = views;
    }
}
