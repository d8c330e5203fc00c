//! The Assets view: what is loading, what loads with what, how large it is, and why it is in memory.

mod axis;
mod graph;
mod lane;
mod list;
mod nest;
mod savings;
mod shared;
mod size_map;
mod squarify;
mod stalls;
mod timeline;

use eframe::egui::{self, Ui};

use super::view::View;
use crate::capture::{Capture, Frame, Subject};
use crate::report;
use crate::text::words;
use crate::ui::scene::commands::ViewId;
use crate::ui::scene::{Action, Scene, Wish};
use crate::ui::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Timeline,
    Graph,
    SizeMap,
    Savings,
    List,
}

#[derive(Default)]
pub struct AssetsView {
    /// Until one is chosen: the list while nothing has been loaded, and then the timeline.
    page: Option<Page>,
    /// That of the capture whose assets the pages have listed.
    capture_number: u64,
    /// What there is to say of files that could not be read, once they have been counted.
    unreadable: Option<Option<String>>,
    timeline: timeline::TimelinePage,
    graph: graph::GraphPage,
    size_map: size_map::SizeMapPage,
    savings: savings::SavingsPage,
    list: list::ListPage,
}

impl View for AssetsView {
    fn id(&self) -> ViewId {
        ViewId { name: "Assets", key: egui::Key::Num4 }
    }

    fn leads(&self, capture: &Capture) -> bool {
        capture.assets.catalog.has_unreal_assets() && capture.mods.game.is_none()
    }

    fn least_size(&self) -> egui::Vec2 {
        egui::vec2(480.0, 300.0)
    }

    fn grant(&mut self, wish: Wish) -> bool {
        match wish {
            Wish::Loads => self.page = Some(Page::Timeline),
            Wish::AssetList => self.page = Some(Page::List),
            _ => {}
        }
        matches!(wish, Wish::Loads | Wish::AssetList | Wish::Subject(Subject::Asset(_)))
    }

    fn remembers_from(&self, capture: &Capture) -> Frame {
        capture.remembered_from.max(capture.assets.remembered_from)
    }

    fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        if self.capture_number != scene.capture_number {
            *self = Self { page: self.page, capture_number: scene.capture_number, ..Self::default() };
        }
        let assets = &scene.capture.assets;
        if assets.count() == 0 {
            let hint = "Packages and assets appear here as scripts load them, and so do a project's resources, .uasset files and assets.sjson.";
            return widgets::empty_ui(ui, "Nothing has been loaded", hint);
        }
        let page = self.page.unwrap_or(if assets.groups.is_empty() && assets.autoloaded.is_empty() {
            Page::List
        } else {
            Page::Timeline
        });
        ui.horizontal(|ui| {
            for (choice, name) in [
                (Page::Timeline, "Timeline"),
                (Page::Graph, "Graph"),
                (Page::SizeMap, "Size map"),
                (Page::Savings, "Savings"),
                (Page::List, "List"),
            ] {
                if ui.selectable_label(page == choice, name).clicked() {
                    self.page = Some(choice);
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| match page {
                Page::Timeline => timeline::legend_ui(ui, scene),
                Page::Graph => drop(
                    ui.label(egui::RichText::new("solid: hard   dashed: soft   ■ class   ● object").small().weak()),
                ),
                Page::SizeMap => size_map::legend_ui(ui, scene),
                Page::Savings | Page::List => {}
            });
        });
        notices_ui(
            ui,
            scene,
            self.unreadable.get_or_insert_with(|| report::unreadable::sentence(&assets.catalog.records)).as_deref(),
        );
        match page {
            Page::Timeline => self.timeline.ui(ui, scene),
            Page::Graph => self.graph.ui(ui, scene),
            Page::SizeMap => self.size_map.ui(ui, scene),
            Page::Savings => self.savings.ui(ui, scene),
            Page::List => self.list.ui(ui, scene),
        }
        if scene.trial.is_busy() {
            ui.ctx().request_repaint();
        }
    }
}

fn notices_ui(ui: &mut Ui, scene: &Scene, unreadable: Option<&str>) {
    if let Some(sentence) = unreadable {
        ui.label(egui::RichText::new(sentence).small().color(scene.palette.warning));
    }
    let cuts = scene.trial.cuts();
    if !cuts.is_empty() {
        ui.horizontal(|ui| {
            ui.colored_label(
                scene.palette.good,
                format!("On trial: {} made soft", words::plural(cuts.len() as u64, "reference")),
            );
            if ui.small_button("End the trial").clicked() {
                for edge in cuts {
                    scene.actions.push(Action::ToggleSoft(*edge));
                }
            }
        });
    }
}
