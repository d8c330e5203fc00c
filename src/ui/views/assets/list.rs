//! Every asset as a table, with those that are missing or unreadable first.

use eframe::egui::Ui;

use super::shared::{condition, selection};
use crate::capture::{AssetId, AssetRecord, Presence, SizeSource};
use crate::report;
use crate::ui::scene::Scene;
use crate::ui::widgets::table::{Cell, Column, Table};

#[derive(Default)]
pub struct ListPage {
    table: Table<AssetId>,
    totals: Option<String>,
}

impl ListPage {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let assets = &scene.capture.assets;
        ui.weak(
            self.totals.get_or_insert_with(|| report::assets::totals(assets.catalog.records.iter().collect())).as_str(),
        )
        .on_hover_text(report::assets::LEGEND);
        let size = |scene: &Scene, asset: &AssetId| match &scene.capture.assets[*asset] {
            AssetRecord { size_source: SizeSource::Unknown, .. } => Cell::Empty,
            record => Cell::FileSize(record.bytes),
        };
        let columns: [Column<AssetId>; 9] = [
            Column::wide("Name", |scene, asset| Cell::Text(scene.capture.assets[*asset].leaf().to_owned())),
            Column::wide("Path", |scene, asset: &AssetId| Cell::Text(scene.capture.assets[*asset].name.clone()))
                .optional(),
            Column::text("Type", 88.0, |scene, asset| Cell::Text(scene.capture.assets[*asset].kind.clone())),
            Column::number("On disk", 58.0, size),
            Column::number("With all", 58.0, |scene, asset| {
                known(scene.measure(None).and_then(|project| project.inclusive.get(asset.index()).copied()))
            }),
            Column::number("Alone", 58.0, |scene, asset| {
                known(scene.measure(None).and_then(|project| Some(project.weights.holding.get(*asset)?.bytes)))
            }),
            Column::number("Refers", 40.0, |scene, asset: &AssetId| {
                Cell::Count(scene.capture.assets[*asset].references.len() as u64)
            })
            .optional(),
            Column::number("Used by", 48.0, |scene, asset| {
                Cell::Count(scene.capture.assets.catalog.referrers(*asset).len() as u64)
            }),
            Column::text("State", 84.0, |scene, asset| {
                condition(scene, *asset).map_or(Cell::Empty, |(name, colour)| Cell::kind(name, colour))
            }),
        ];
        // One pass over them all for each rank.
        let (count, rank) =
            (
                assets.count(),
                |it: &AssetRecord| if it.presence == Presence::Present { 2 - usize::from(it.is_root) } else { 0 },
            );
        self.table.refresh_in_parts(
            scene,
            &columns,
            (count, scene.trial.cuts(), scene.measure(None).is_some()),
            3 * count,
            |places| {
                let passes = places.map(|place| (place / count, AssetId((place % count) as u32)));
                passes.filter(|(pass, asset)| rank(&assets[*asset]) == *pass).map(|(_, asset)| asset).collect()
            },
        );
        self.table.ui(ui, scene, &columns, |asset| selection(*asset), ("", ""));
    }
}

fn known(bytes: Option<u64>) -> Cell {
    bytes.filter(|bytes| *bytes > 0).map_or(Cell::Empty, Cell::FileSize)
}
