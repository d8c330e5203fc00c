//! A treemap of memory: of what loads with an asset, of what is loaded, or of the whole project.

use std::sync::Arc;

use eframe::egui::{Ui, vec2};

use super::nest::Nest;
use super::shared::selected;
use crate::capture::{AssetId, Footprint, HardGraph, Holding};
use crate::report;
use crate::ui::scene::{Later, Scene};
use crate::ui::widgets;
use crate::ui::widgets::listing::{Listing, Query};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    LoadsWith(AssetId),
    InMemory,
    Project,
}

#[derive(Default)]
pub struct SizeMapPage {
    /// It stays as it is while tiles are clicked.
    scope: Option<Scope>,
    /// The assets in the scope, each with its bytes.
    listing: Listing<(AssetId, u64)>,
    coming: Option<Later<(Nest, Footprint)>>,
    shown: Option<Arc<(Nest, Footprint)>>,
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
        let passes = &|(asset, _): &(AssetId, u64)| scope != Scope::InMemory || is_in_memory(*asset);
        let query = Query { places, rows_at, passes: Some(passes), sort_key: None, descends: false };
        // One at a time, so that a run that plays cannot pile them up.
        let data = (scope == Scope::InMemory).then(|| scene.version());
        if self.coming.is_none() && self.listing.refresh((scope, scene.trial.cuts()), data, query) {
            self.coming = Some(nest(scene, scope, self.listing.rows.clone()));
        }
        if let Some(ready) = self.coming.as_ref().and_then(Later::get) {
            (self.coming, self.shown) = (None, Some(ready));
            ui.ctx().request_repaint();
        } else if self.coming.is_some() || self.listing.is_busy(ui) {
            ui.ctx().request_repaint();
        }
        let Some((nest, footprint)) = self.shown.as_deref() else { return widgets::empty_ui(ui, "Measuring…", "") };
        ui.weak(report::assets::totals(*footprint));
        if nest.is_empty() {
            return widgets::empty_ui(ui, "Nothing of a known size", "Choose the whole project, or select an asset.");
        }
        if let Some(asset) = nest.ui(ui, scene, None, ui.available_rect_before_wrap().shrink2(vec2(0.0, 4.0))) {
            self.scope = Some(Scope::LoadsWith(asset));
        }
    }
}

fn nest(scene: &Scene, scope: Scope, members: Vec<(AssetId, u64)>) -> Later<(Nest, Footprint)> {
    let assets = &scene.capture.assets;
    let (catalog, cuts) = (assets.catalog.clone(), scene.trial.cuts().to_vec());
    let named = |(asset, _): &(AssetId, u64)| assets.groups.contains_key(asset).then_some(*asset);
    let firsts = match scope {
        Scope::LoadsWith(asset) => vec![asset],
        Scope::InMemory => members.iter().filter_map(named).collect(),
        Scope::Project => catalog.roots(),
    };
    // Those that only the run has named.
    let extra =
        Vec::from_iter((catalog.records.len()..assets.count()).map(|place| assets[AssetId(place as u32)].clone()));
    Later::new(catalog.records.len(), move || {
        let graph = HardGraph::of(&catalog).among(&members);
        let holding = Holding::of_all(&graph, &firsts, &cuts);
        let record = |asset: AssetId| {
            catalog.records.get(asset.index()).or_else(|| extra.get(asset.index() - catalog.records.len()))
        };
        let kept = members.iter().filter(|(asset, _)| holding.get(*asset).is_some());
        (Nest::new(&holding, &graph.bytes), kept.filter_map(|(asset, _)| record(*asset)).collect())
    })
}
