//! Holds what each asset would load against the budgets in the settings. Nothing needs to load for that.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::capture::{AssetId, Catalog, HardGraph, Holding, Moment, Weights, inclusive_bytes};
use crate::engine::core::Core;
use crate::project::find_asset;
use crate::rules::over_budget::{self, HeavyLoad};

/// Each takes a walk of the whole graph.
const MOST_REPORTED: usize = 100;

pub fn check_load_budgets(core: &mut Core) {
    let (catalog, budgets) = (&core.project.catalog, &core.project.settings.budgets);
    if !budgets.bound_loads() {
        return;
    }
    let mut own_budgets = FxHashMap::default();
    for (name, budget) in &budgets.loads {
        let Some(asset) = find_asset(catalog, name) else {
            core.recorder.report(over_budget::no_such_asset(name, catalog.nearest(name)), Moment::default());
            continue;
        };
        own_budgets.insert(asset, (*budget, format!("loads.\"{name}\"")));
    }
    let graph = HardGraph::of(catalog);
    let (inclusive, mut is_told, mut heavy) = (inclusive_bytes(&graph), graph.none_seen(), Vec::new());
    for asset in graph.outermost_first() {
        // What a reported asset loads shows in that one's chain.
        let common = budgets.load_bytes.filter(|_| !is_told[asset.index()]).map(|it| (it, "load_bytes".to_owned()));
        if let Some(budget) = own_budgets.remove(&asset).or(common).filter(|(it, _)| inclusive[asset.index()] > *it) {
            graph.reach([asset], &mut is_told);
            heavy.push((asset, budget));
        }
    }
    heavy.sort_by_key(|(asset, _)| (Reverse(inclusive[asset.index()]), *asset));
    let untold = heavy.len().saturating_sub(MOST_REPORTED);
    for (asset, (budget, key)) in heavy.into_iter().take(MOST_REPORTED) {
        let weights = Weights::of(catalog, &graph, Some(asset), &[]);
        let chain = heaviest_chain(catalog, &weights.holding, asset).into_iter().map(|it| (it, inclusive[it.index()]));
        let load = HeavyLoad { chain: chain.collect(), best: weights.best(true).next().copied(), untold };
        core.recorder.report_of_asset(over_budget::load(catalog, asset, &load, &key, budget), Moment::default(), asset);
    }
}

/// To what is heaviest under each holder in turn, by the fewest references.
fn heaviest_chain(catalog: &Catalog, holding: &Holding, root: AssetId) -> Vec<AssetId> {
    let mut heaviest = FxHashMap::<AssetId, (u64, AssetId)>::default();
    for (holder, held) in holding.held.iter().filter(|held| held.bytes > 0).filter_map(|it| Some((it.holder?, it))) {
        let known = heaviest.entry(holder).or_insert((held.bytes, held.asset));
        *known = (*known).max((held.bytes, held.asset));
    }
    // It ends at an asset that is itself heavier than any that it holds.
    let next = |at: &AssetId| heaviest.get(at).filter(|(bytes, _)| *bytes > catalog[*at].memory_bytes).map(|it| it.1);
    let last = std::iter::successors(Some(root), next).last().unwrap_or(root);
    catalog.chain_to(last, |asset| asset == root)
}
