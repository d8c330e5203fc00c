//! The hard references that the user has made soft on trial, and what loads weigh without them. No run changes by it.

use std::cell::RefCell;
use std::sync::Arc;

use indexmap::IndexMap;

use super::later::Later;
use crate::capture::{AssetId, Catalog, Edge, Footprint, HardGraph, Weights, inclusive_bytes};

/// More than the rows of a timeline.
const MOST_KEPT: usize = 64;

/// One asset's load, or the whole project.
pub struct Measured {
    pub weights: Weights,
    pub footprint: Footprint,
    /// With every reference as it really is.
    pub untried_bytes: u64,
    /// By asset. Only the project's has them.
    pub inclusive: Vec<u64>,
}

impl Measured {
    fn new(catalog: &Catalog, root: Option<AssetId>, cuts: &[Edge]) -> Self {
        let graph = HardGraph::of(catalog);
        let weights = Weights::of(catalog, &graph, root, cuts);
        let untried_bytes = if cuts.is_empty() { weights.bytes } else { Weights::of(catalog, &graph, root, &[]).bytes };
        let inclusive = root.is_none().then(|| inclusive_bytes(&graph.keeping(|edge| !cuts.contains(edge))));
        let footprint = weights.holding.held.iter().map(|held| &catalog[held.asset]).collect();
        Self { weights, footprint, untried_bytes, inclusive: inclusive.unwrap_or_default() }
    }

    pub fn loads(&self, asset: AssetId) -> bool {
        self.weights.holding.get(asset).is_some()
    }
}

#[derive(Default)]
pub struct Trial {
    cuts: Vec<Edge>,
    measured: RefCell<IndexMap<Option<AssetId>, Later<Measured>>>,
}

impl Trial {
    pub fn cuts(&self) -> &[Edge] {
        &self.cuts
    }

    /// Makes it soft, or hard again.
    pub fn toggle(&mut self, edge: Edge) {
        match self.cuts.iter().position(|cut| *cut == edge) {
            Some(place) => drop(self.cuts.remove(place)),
            None => self.cuts.push(edge),
        }
        self.measured.get_mut().clear();
    }

    /// Gives nothing until it is worked out, or for an asset that only a run has named.
    pub fn measure(&self, catalog: &Arc<Catalog>, root: Option<AssetId>) -> Option<Arc<Measured>> {
        catalog.records.get(root.unwrap_or_default().index())?;
        let mut measured = self.measured.borrow_mut();
        if measured.len() > MOST_KEPT {
            measured.shift_remove_index(0);
        }
        let start = || {
            let (catalog, cuts) = (catalog.clone(), self.cuts.clone());
            Later::new(catalog.records.len(), move || Measured::new(&catalog, root, &cuts))
        };
        measured.entry(root).or_insert_with(start).get()
    }

    pub fn is_busy(&self) -> bool {
        self.measured.borrow().values().any(|later| later.get().is_none())
    }
}
