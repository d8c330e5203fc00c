//! The assets that a report covers, with their weights.

use crate::capture::{AssetId, AssetRecord, Catalog, HardGraph, Weights, inclusive_bytes};

pub struct Scope<'a> {
    pub catalog: &'a Catalog,
    /// Without one, it is the whole project.
    pub root: Option<AssetId>,
    /// In the order of their names.
    pub assets: Vec<AssetId>,
    pub weights: Weights,
    inclusive: Vec<u64>,
}

impl<'a> Scope<'a> {
    pub fn new(catalog: &'a Catalog, root: Option<AssetId>) -> Self {
        let graph = HardGraph::of(catalog);
        let (weights, inclusive) = rayon::join(|| Weights::of(catalog, &graph, root, &[]), || inclusive_bytes(&graph));
        let mut assets = Vec::from_iter(graph.assets().filter(|asset| weights.holding.get(*asset).is_some()));
        assets.sort_by_key(|asset| &catalog[*asset].name);
        Self { catalog, root, assets, weights, inclusive }
    }

    pub fn records(&self) -> impl Iterator<Item = &'a AssetRecord> {
        self.assets.iter().map(|asset| &self.catalog[*asset])
    }

    /// With all that it loads.
    pub fn inclusive_bytes(&self, asset: AssetId) -> u64 {
        self.inclusive[asset.index()]
    }

    /// With all that only it keeps in memory.
    pub fn exclusive_bytes(&self, asset: AssetId) -> u64 {
        self.weights.holding.get(asset).map_or(0, |held| held.bytes)
    }
}
