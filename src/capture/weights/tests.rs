//! Compares the weights of random graphs with what removing each edge or asset gives.

use proptest::prelude::{Strategy, prop_assert_eq, proptest};
use proptest::test_runner::{Config, RngSeed};

use super::{Edge, HardGraph, Holding, inclusive_bytes};
use crate::capture::catalog::AssetId;

fn graphs(most_assets: usize) -> impl Strategy<Value = HardGraph> {
    (1..most_assets).prop_flat_map(|count| {
        let asset = (0..count as u32).prop_map(AssetId);
        let edges = proptest::collection::vec((asset.clone(), asset), 0..2 * count);
        (proptest::collection::vec(0..1000u64, count), edges)
            .prop_map(|(bytes, edges)| HardGraph::new(bytes, edges.into_iter()))
    })
}

/// It shares no code with what it checks.
fn loaded(edges: &[Edge], roots: &[AssetId]) -> Vec<AssetId> {
    let mut all = roots.to_vec();
    while let Some((_, to)) = edges.iter().find(|(from, to)| all.contains(from) && !all.contains(to)) {
        all.push(*to);
    }
    all
}

fn weight(graph: &HardGraph, roots: &[AssetId], is_kept: impl Fn(&Edge) -> bool) -> u64 {
    loaded(&Vec::from_iter(graph.edges().filter(is_kept)), roots).iter().map(|asset| graph.bytes[asset.index()]).sum()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn savings_and_sizes_are_those_of_removing_each_edge_and_asset(graph in graphs(24), root_count in 1..3u32) {
        let roots = Vec::from_iter(graph.assets().take(root_count as usize));
        let (holding, whole) = (Holding::of(&graph, &roots), weight(&graph, &roots, |_| true));
        for edge in graph.edges() {
            prop_assert_eq!(holding.saving(edge), whole - weight(&graph, &roots, |other| *other != edge));
        }
        for asset in graph.assets() {
            let others = Vec::from_iter(roots.iter().copied().filter(|root| *root != asset));
            let without = weight(&graph, &others, |(_, to)| *to != asset);
            prop_assert_eq!(holding.get(asset).map_or(0, |held| held.bytes), whole - without);
        }
    }

    #[test]
    fn a_project_has_its_start_measured_alone_and_the_rest_on_top(graph in graphs(24)) {
        let (start, all) = ([AssetId(0)], Vec::from_iter(graph.edges()));
        let (holding, early) = (Holding::of_all(&graph, &start, &[]), loaded(&all, &start));
        prop_assert_eq!(holding.held.len(), graph.bytes.len());
        for edge in graph.edges() {
            let saving = match early.contains(&edge.0) {
                true => weight(&graph, &start, |_| true) - weight(&graph, &start, |other| *other != edge),
                false => {
                    let left = Holding::of_all(&graph, &start, &[edge]).held;
                    graph.bytes.iter().sum::<u64>() - left.iter().map(|held| graph.bytes[held.asset.index()]).sum::<u64>()
                }
            };
            prop_assert_eq!(holding.saving(edge), saving);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn an_inclusive_size_is_that_of_all_that_loads(graph in graphs(1500)) {
        let sum = |asset| graph.reach([asset], &mut graph.none_seen()).iter().map(|it| graph.bytes[it.index()]).sum::<u64>();
        prop_assert_eq!(inclusive_bytes(&graph), Vec::from_iter(graph.assets().map(sum)));
    }
}

#[test]
fn a_long_chain_overflows_no_stack() {
    let (count, hub) = (100_000, AssetId(100_000));
    let edges = (0..count).flat_map(|at| [(AssetId(at), AssetId(at + 1)), (AssetId(at), hub)]);
    let holding = Holding::of(&HardGraph::new(vec![1; count as usize + 1], edges), &[AssetId(0)]);
    assert_eq!(holding.saving((AssetId(0), AssetId(1))), u64::from(count) - 1);
}
