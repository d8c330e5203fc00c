//! A treemap of memory: of what loads with an asset, of what is loaded, or of the whole project.

use eframe::egui::{self, Rect, Sense, StrokeKind, Ui, vec2};

use super::shared::{selected, selection};
use super::squarify::squarify;
use crate::capture::{AssetId, AssetRecord, Assets};
use crate::report;
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::widgets::listing::{Listing, Query};
use crate::ui::{theme, widgets};

/// Smaller ones than these share a tile.
const MOST_TILES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    LoadsWith(AssetId),
    InMemory,
    Project,
}

#[derive(Default)]
struct Tiles {
    totals: String,
    /// The largest first. The one without an asset is all the rest.
    sizes: Vec<(Option<AssetId>, u64)>,
}

#[derive(Default)]
pub struct SizeMapPage {
    /// It stays as it is while tiles are clicked.
    scope: Option<Scope>,
    /// Each with its bytes, the largest first.
    listing: Listing<(AssetId, u64)>,
    tiles: Tiles,
}

pub fn legend_ui(ui: &mut Ui, scene: &Scene) {
    widgets::legend_ui(
        ui,
        [("GPU: textures and meshes", scene.palette.series[1]), ("other", scene.palette.series[0])].into_iter(),
    );
}

impl SizeMapPage {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene) {
        let assets = &scene.capture.assets;
        let scope = self.scope.get_or_insert(selected(scene).map_or(Scope::Project, Scope::LoadsWith));
        ui.horizontal(|ui| {
            let shown = if let Scope::LoadsWith(asset) = *scope { Some(asset) } else { None };
            ui.selectable_value(scope, Scope::Project, "Whole project");
            ui.selectable_value(scope, Scope::InMemory, "In memory");
            for asset in shown.into_iter().chain(selected(scene).filter(|asset| Some(*asset) != shown)) {
                ui.selectable_value(scope, Scope::LoadsWith(asset), format!("With {}", assets[asset].leaf()));
            }
        });
        let scope = *scope;
        let places = match scope {
            Scope::LoadsWith(_) => 1,
            Scope::InMemory => assets.count(),
            Scope::Project => assets.catalog.records.len(),
        };
        let rows_at = &mut |places: std::ops::Range<usize>| {
            let all = if let Scope::LoadsWith(asset) = scope {
                assets.catalog.loads_with(asset)
            } else {
                places.map(|place| AssetId(place as u32)).collect()
            };
            all.into_iter().map(|asset| (asset, assets[asset].memory_bytes)).collect()
        };
        let is_in_memory = |asset| assets.state_at(asset, scene.frame).is_some_and(|(state, _)| state.is_in_memory());
        let passes = &|(asset, _): &(AssetId, u64)| {
            scene.passes(&assets[*asset].name) && (scope != Scope::InMemory || is_in_memory(*asset))
        };
        let sort_key = &|(_, bytes): &(AssetId, u64)| (String::new(), u64::MAX - bytes);
        let query = Query { places, rows_at, passes: Some(passes), sort_key: Some(sort_key), descends: false };
        if self.listing.refresh((scope, scene.filter), (scope == Scope::InMemory).then(|| scene.version()), query) {
            self.tiles = Tiles::new(assets, &self.listing.rows);
        }
        let tiles = &self.tiles;
        if self.listing.is_busy(ui) && tiles.sizes.is_empty() {
            return widgets::empty_ui(ui, "Measuring…", "");
        }
        ui.weak(&tiles.totals);
        if tiles.sizes.is_empty() {
            return widgets::empty_ui(ui, "Nothing of a known size", "Choose the whole project, or select an asset.");
        }
        let area = ui.available_rect_before_wrap().shrink2(vec2(0.0, 4.0));
        let shares: Vec<f32> = tiles.sizes.iter().map(|(_, bytes)| *bytes as f32).collect();
        for (tile, rect) in tiles.sizes.iter().zip(squarify(&shares, area)) {
            tile_ui(ui, scene, *tile, rect);
        }
    }
}

impl Tiles {
    fn new(assets: &Assets, all: &[(AssetId, u64)]) -> Self {
        let mut sizes: Vec<_> = all.iter().take(MOST_TILES).map(|(asset, bytes)| (Some(*asset), *bytes)).collect();
        sizes.push((None, all.iter().skip(MOST_TILES).map(|(_, bytes)| bytes).sum()));
        sizes.retain(|(_, bytes)| *bytes > 0);
        sizes.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
        Self { totals: report::assets::totals(all.iter().map(|(asset, _)| &assets[*asset]).collect()), sizes }
    }
}

fn tile_ui(ui: &Ui, scene: &Scene, (asset, bytes): (Option<AssetId>, u64), rect: Rect) {
    let (palette, record) = (scene.palette, asset.map(|asset| &scene.capture.assets[asset]));
    let (name, size) = (record.map_or("all smaller ones", AssetRecord::leaf), words::file_size(bytes));
    let colour = record.map_or(palette.neutral, |record| palette.series[usize::from(record.is_gpu())]);
    let response = ui.interact(rect, ui.scope_id().with(asset), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name}, {size}")));
    let is_lit = asset.is_some_and(|asset| scene.is_lit(selection(asset)));
    let outline = if is_lit { (2.0, palette.strong) } else { (1.0, palette.background) };
    ui.painter().rect(
        rect,
        2.0,
        palette.tint(colour, if response.hovered() { 0.6 } else { 0.4 }),
        outline,
        StrokeKind::Inside,
    );
    for (top, text, ink) in [(3.0, name, palette.strong), (18.0, &size, palette.text)] {
        if rect.width() > 40.0 && rect.height() > top + 17.0 {
            widgets::text_in(
                ui,
                Rect::from_min_size(rect.min + vec2(5.0, top), vec2(rect.width() - 8.0, 15.0)),
                text,
                theme::small(),
                ink,
            );
        }
    }
    let clicked = response
        .on_hover_text_at_pointer(format!("{}\nabout {size} in memory", record.map_or(name, |record| &record.name)))
        .clicked();
    if let Some(asset) = asset.filter(|_| clicked) {
        scene.select(selection(asset));
    }
}
