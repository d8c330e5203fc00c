//! A treemap in which each asset's tile holds all that only it keeps in memory.

use std::cmp::Reverse;

use eframe::egui::{self, Rect, Sense, StrokeKind, Ui, vec2};
use rustc_hash::FxHashMap;

use super::shared::selection;
use super::squarify::squarify;
use crate::capture::{AssetId, Holding};
use crate::text::words;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

/// Smaller ones than these, in square points, share a tile.
const LEAST_AREA: f32 = 700.0;
const TITLE_HEIGHT: f32 = 18.0;

#[derive(Clone, Copy, Debug, Hash)]
enum Tile {
    Whole(AssetId),
    /// An asset's own bytes, among what it holds.
    Own(AssetId),
    /// The rest of what this holds.
    Smaller(Option<AssetId>),
}

/// By holder, the largest first.
pub struct Nest(FxHashMap<Option<AssetId>, Vec<(Tile, u64)>>);

impl Nest {
    /// `own` has each asset's own bytes.
    pub fn new(holding: &Holding, own: &[u64]) -> Self {
        let mut inside = FxHashMap::<_, Vec<_>>::default();
        for held in holding.held.iter().filter(|held| held.bytes > 0) {
            inside.entry(held.holder).or_default().push((Tile::Whole(held.asset), held.bytes));
        }
        for (holder, tiles) in &mut inside {
            tiles.extend(holder.map(|asset| (Tile::Own(asset), own[asset.index()])).filter(|(_, bytes)| *bytes > 0));
            tiles.sort_by_key(|(_, bytes)| Reverse(*bytes));
        }
        Self(inside)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fills the area with what is in the holder, and gives an asset that was double-clicked.
    pub fn ui(&self, ui: &Ui, scene: &Scene, holder: Option<AssetId>, area: Rect) -> Option<AssetId> {
        let all = self.0.get(&holder)?;
        let total = all.iter().map(|(_, bytes)| *bytes).fold(0, u64::saturating_add);
        let is_visible = |(_, bytes): &(Tile, u64)| *bytes as f32 / total as f32 * area.area() >= LEAST_AREA;
        let mut tiles = all[..all.partition_point(is_visible).max(if all.len() < 20 { all.len() } else { 0 })].to_vec();
        let rest = tiles.iter().fold(total, |rest, (_, bytes)| rest.saturating_sub(*bytes));
        tiles.extend((rest > 0).then_some((Tile::Smaller(holder), rest)));
        tiles.sort_by_key(|(_, bytes)| Reverse(*bytes));
        let (shares, mut opened) = (Vec::from_iter(tiles.iter().map(|(_, bytes)| *bytes as f32)), None);
        for ((tile, bytes), rect) in tiles.into_iter().zip(squarify(&shares, area)) {
            let inside = rect.shrink(3.0).with_min_y(rect.top() + TITLE_HEIGHT);
            let holder = if let Tile::Whole(asset) = tile { Some(asset) } else { None };
            let holder = holder.filter(|it| self.0.contains_key(&Some(*it)) && inside.size().min_elem() > 24.0);
            opened = tile_ui(ui, scene, (tile, bytes), rect, holder.is_some()).or(opened);
            opened = holder.and_then(|holder| self.ui(ui, scene, Some(holder), inside)).or(opened);
        }
        opened
    }
}

fn tile_ui(ui: &Ui, scene: &Scene, (tile, bytes): (Tile, u64), rect: Rect, is_a_frame: bool) -> Option<AssetId> {
    let (palette, assets, size) = (scene.palette, &scene.capture.assets, words::file_size(bytes));
    let (asset, name) = match tile {
        Tile::Whole(asset) => (Some(asset), words::printable(assets[asset].leaf())),
        Tile::Own(asset) => (Some(asset), format!("{} itself", words::printable(assets[asset].leaf()))),
        Tile::Smaller(_) => (None, "all smaller ones".to_owned()),
    };
    let record = asset.map(|asset| &assets[asset]);
    let response = ui.interact(rect, ui.scope_id().with(tile), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name}, {size}")));
    let colour = record.map_or(palette.neutral, |record| palette.series[usize::from(record.is_gpu())]);
    let strength = if is_a_frame { 0.18 } else { 0.4 } + if response.hovered() { 0.2 } else { 0.0 };
    let passes = record.is_none_or(|record| scene.passes(&record.name));
    let is_lit = asset.is_some_and(|asset| scene.is_lit(selection(asset))) && matches!(tile, Tile::Whole(_));
    let outline = if is_lit { (2.0, palette.strong) } else { (1.0, palette.background) };
    ui.painter().rect(
        rect,
        2.0,
        if passes { palette.tint(colour, strength) } else { palette.panel },
        outline,
        StrokeKind::Inside,
    );
    let title = format!("{name}  {size}");
    let lines = if is_a_frame {
        vec![(2.0, &title, palette.strong)]
    } else {
        vec![(3.0, &name, palette.strong), (18.0, &size, palette.text)]
    };
    for (top, text, ink) in lines.into_iter().filter(|(top, ..)| rect.width() > 40.0 && rect.height() > top + 17.0) {
        let room = Rect::from_min_size(rect.min + vec2(5.0, top), vec2(rect.width() - 8.0, 15.0));
        widgets::text_in(ui, room, text, theme::small(), ink);
    }
    let held =
        record.filter(|record| bytes > record.memory_bytes).map(|_| ", with what only it holds. Double-click to open.");
    let hint =
        || format!("{}\nabout {size} in memory{}", record.map_or(&name, |it| &it.name), held.unwrap_or_default());
    let response = response.on_hover_ui_at_pointer(|ui| drop(ui.label(hint())));
    if let Some(asset) = asset.filter(|_| response.clicked()) {
        scene.select(selection(asset));
    }
    asset.filter(|_| response.double_clicked())
}
