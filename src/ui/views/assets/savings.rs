//! The hard references of a project or of one load, ranked by what each would save if it were soft.

use eframe::egui::Ui;

use super::shared::{selected, selection};
use crate::capture::{AssetId, Edge, Saving};
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::widgets;
use crate::ui::widgets::table::{Cell, Column, Table};

/// One that is on trial has no saving left.
type Row = (Edge, Option<Saving>);

#[derive(Default)]
pub struct SavingsPage {
    /// The asset, or none for the project. It stays as it is while rows are clicked.
    scope: Option<Option<AssetId>>,
    shows_fixed: bool,
    table: Table<Row>,
}

impl SavingsPage {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let root = self.scope.get_or_insert(selected(scene));
        ui.horizontal(|ui| {
            let shown = *root;
            ui.selectable_value(root, None, "Whole project");
            for asset in shown.into_iter().chain(selected(scene).filter(|asset| Some(*asset) != shown)) {
                ui.selectable_value(root, Some(asset), format!("With {}", scene.capture.assets[asset].leaf()));
            }
            widgets::checkbox_ui(ui, &mut self.shows_fixed, "Those that the engine keeps hard too")
                .on_hover_text("Such as a mesh's material or a parent class. Make the target lighter, or drop it.");
        });
        let (root, shows_fixed, cuts) = (*root, self.shows_fixed, scene.trial.cuts());
        let Some(load) = scene.measure(root) else {
            return widgets::empty_ui(
                ui,
                if scene.trial.is_busy() { "Measuring…" } else { "No references are known" },
                "",
            );
        };
        let (count, size) = (words::plural(load.footprint.assets, "asset"), words::file_size(load.weights.bytes));
        ui.weak(format!("{count}, about {size} in memory. Tick a reference to try it as a soft one."));
        let columns: [Column<Row>; 6] = [
            Column::text("Try", 28.0, |_, (edge, _)| Cell::SoftSwitch(*edge)),
            Column::wide("From", |scene, (edge, _)| Cell::Text(scene.capture.assets[edge.0].leaf().to_owned())),
            Column::wide("To", |scene, (edge, _)| Cell::Text(scene.capture.assets[edge.1].leaf().to_owned())),
            Column::number("Saves", 62.0, |_, (_, saving)| saving.map_or(Cell::Empty, |it| Cell::FileSize(it.bytes))),
            Column::number("Assets", 46.0, |_, (_, saving)| saving.map_or(Cell::Empty, |it| Cell::Count(it.assets))),
            Column::text("Note", 84.0, |scene, (_, saving)| match saving {
                None => Cell::kind("on trial", scene.palette.good),
                Some(Saving { can_be_soft: false, .. }) => Cell::kind("stays hard", scene.palette.neutral),
                Some(_) => Cell::Empty,
            }),
        ];
        self.table.refresh(scene, &columns, (root, shows_fixed, cuts), || {
            let savings = load.weights.savings.iter().filter(|saving| saving.can_be_soft || shows_fixed);
            cuts.iter().map(|edge| (*edge, None)).chain(savings.map(|saving| (saving.edge, Some(*saving)))).collect()
        });
        let empty =
            ("No one reference saves anything", "Each asset here is held in more than one way, or by the engine.");
        self.table.ui(ui, scene, &columns, |(edge, _)| selection(edge.1), empty);
    }
}
