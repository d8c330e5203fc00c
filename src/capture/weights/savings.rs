//! Ranks the hard references of a load by what each would save if it were soft.

use std::cmp::Reverse;

use super::graph::{Edge, HardGraph};
use super::holding::{Held, Holding};
use crate::capture::catalog::{AssetId, AssetOrigin, Catalog, Via};

#[derive(Clone, Copy)]
pub struct Saving {
    pub edge: Edge,
    pub bytes: u64,
    pub assets: u64,
    /// False where the engine has it hard, as a mesh's material or a parent class.
    pub can_be_soft: bool,
}

pub struct Weights {
    pub holding: Holding,
    /// Those that save anything, the most first.
    pub savings: Vec<Saving>,
    /// Of all that loads.
    pub bytes: u64,
}

impl Weights {
    /// Of one asset's load or else the whole project, as if the `cuts` were soft. The graph must be the catalog's.
    pub fn of(catalog: &Catalog, graph: &HardGraph, root: Option<AssetId>, cuts: &[Edge]) -> Self {
        let holding = match root {
            Some(root) => Holding::of(&graph.keeping(|edge| !cuts.contains(edge)), &[root]),
            None => Holding::of_all(graph, &catalog.roots(), cuts),
        };
        let saving = |held: &Held| {
            let edge = (held.holder.filter(|_| held.hangs_by_one && held.bytes > 0)?, held.asset);
            Some(Saving { edge, bytes: held.bytes, assets: held.assets, can_be_soft: can_be_soft(catalog, edge) })
        };
        let mut savings: Vec<Saving> = holding.held.iter().filter_map(saving).collect();
        savings.sort_by_key(|saving| (Reverse(saving.bytes), saving.edge));
        let outermost = holding.held.iter().filter(|held| held.holder.is_none());
        Self { bytes: outermost.map(|held| held.bytes).fold(0, u64::saturating_add), holding, savings }
    }

    pub fn best(&self, can_be_soft: bool) -> impl Iterator<Item = &Saving> {
        self.savings.iter().filter(move |saving| saving.can_be_soft == can_be_soft)
    }
}

/// A property of a Blueprint, a table or a data asset can be declared soft. Those of the engine's own classes cannot.
fn can_be_soft(catalog: &Catalog, (from, to): Edge) -> bool {
    let record = &catalog[from];
    let is_fixed = record.uses_its_references() || record.is_a_redirector() || record.label.is_some();
    let mut references = catalog.referrers(to).filter(|(referrer, reference)| *referrer == from && reference.is_hard);
    let are_properties = references.all(|(_, it)| matches!(it.via, Via::Property { .. } | Via::File));
    record.origin == AssetOrigin::Unreal && are_properties && !is_fixed && !catalog[to].is_a_type()
}
