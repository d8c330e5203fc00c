//! What holds what: the dominator tree of a load. An asset's holder is the nearest one that every chain to it passes.

use super::graph::{Edge, HardGraph};
use crate::capture::catalog::AssetId;

const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Held {
    pub asset: AssetId,
    /// None if it is a root, or if no one asset holds it.
    pub holder: Option<AssetId>,
    /// Itself, and all that only it keeps in memory.
    pub bytes: u64,
    pub assets: u64,
    /// Whether it would go if its holder's reference to it were soft.
    pub hangs_by_one: bool,
}

pub struct Holding {
    /// All that loads, each after its holder.
    pub held: Vec<Held>,
    /// By asset, its place in `held`.
    places: Vec<usize>,
}

impl Holding {
    pub fn of(graph: &HardGraph, roots: &[AssetId]) -> Self {
        let walk = Walk::new(graph, roots);
        let holders = walk.dominators();
        let mut sums: Vec<(u64, usize)> =
            walk.assets.iter().map(|it| (it.map_or(0, |it| graph.bytes[it.index()]), 1)).collect();
        for node in (1..holders.len()).rev() {
            let (own, holder) = (sums[node], sums[holders[node]]);
            sums[holders[node]] = (holder.0.saturating_add(own.0), holder.1 + own.1);
        }
        // Numbered so that all that a node holds follows it.
        let (mut first, mut free) = (vec![0; holders.len()], vec![1; holders.len()]);
        for node in 1..holders.len() {
            (first[node], free[node]) = (free[holders[node]], free[holders[node]] + 1);
            free[holders[node]] += sums[node].1;
        }
        let held = |node: usize| {
            let is_outside = |other: &usize| !(first[node]..first[node] + sums[node].1).contains(&first[*other]);
            let hangs_by_one = holders[node] != 0 && walk.referrers(node).filter(is_outside).count() == 1;
            let (holder, (bytes, assets)) = (walk.assets[holders[node]], sums[node]);
            Some(Held { asset: walk.assets[node]?, holder, bytes, assets: assets as u64, hangs_by_one })
        };
        let held = (1..holders.len()).filter_map(held).collect();
        Self { held, places: walk.numbers.iter().map(|number| number.wrapping_sub(1)).collect() }
    }

    /// Of a whole project, without the `cuts`. What the `firsts` load is measured by itself, as nothing else is in
    /// memory at a game's start. The rest is measured with everything loaded that no asset refers to.
    pub fn of_all(graph: &HardGraph, firsts: &[AssetId], cuts: &[Edge]) -> Self {
        let (mut roots, mut is_seen) = (firsts.to_vec(), graph.none_seen());
        graph.reach(firsts.iter().copied(), &mut is_seen);
        roots.extend(graph.outermost_first().filter(|asset| !graph.reach([*asset], &mut is_seen).is_empty()));
        let (graph, mut is_early) = (graph.keeping(|edge| !cuts.contains(edge)), graph.none_seen());
        graph.reach(firsts.iter().copied(), &mut is_early);
        Self::of(&graph.keeping(|(from, to)| is_early[from.index()] || !is_early[to.index()]), &roots)
    }

    /// None if it does not load.
    pub fn get(&self, asset: AssetId) -> Option<&Held> {
        self.held.get(*self.places.get(asset.index())?)
    }

    /// The bytes that would not load if the edge were soft.
    pub fn saving(&self, (from, to): Edge) -> u64 {
        self.get(to).filter(|held| held.hangs_by_one && held.holder == Some(from)).map_or(0, |held| held.bytes)
    }
}

/// A depth-first walk from node 0, which refers to the roots. Nodes are numbered as they are met.
struct Walk {
    assets: Vec<Option<AssetId>>,
    /// By asset.
    numbers: Vec<usize>,
    parents: Vec<usize>,
    reversed: HardGraph,
    is_root: Vec<bool>,
}

impl Walk {
    fn new(graph: &HardGraph, roots: &[AssetId]) -> Self {
        let (mut assets, mut parents, mut numbers) = (vec![None], vec![0], vec![NONE; graph.bytes.len()]);
        let mut path = vec![(0, roots.iter())];
        while let Some((node, targets)) = path.last_mut() {
            let Some(target) = targets.find(|target| numbers[target.index()] == NONE) else {
                path.pop();
                continue;
            };
            numbers[target.index()] = assets.len();
            parents.push(*node);
            path.push((assets.len(), graph.targets(*target).iter()));
            assets.push(Some(*target));
        }
        let mut is_root = vec![false; assets.len()];
        for root in roots {
            is_root[numbers[root.index()]] = true;
        }
        Self { assets, numbers, parents, reversed: graph.reversed(), is_root }
    }

    fn referrers(&self, node: usize) -> impl Iterator<Item = usize> {
        let others = self.assets[node].into_iter().flat_map(|asset| self.reversed.targets(asset));
        let loaded = others.map(|other| self.numbers[other.index()]).filter(|number| *number != NONE);
        loaded.chain(self.is_root[node].then_some(0))
    }

    /// Each node's immediate dominator, by Lengauer and Tarjan's method.
    fn dominators(&self) -> Vec<usize> {
        let count = self.assets.len();
        let mut forest = Forest { semi: (0..count).collect(), least: (0..count).collect(), above: vec![NONE; count] };
        let (mut dominators, mut waiting) = (vec![0; count], vec![Vec::new(); count]);
        for node in (1..count).rev() {
            for referrer in self.referrers(node) {
                let least = forest.least_above(referrer);
                forest.semi[node] = forest.semi[node].min(forest.semi[least]);
            }
            waiting[forest.semi[node]].push(node);
            let parent = self.parents[node];
            forest.above[node] = parent;
            for other in std::mem::take(&mut waiting[parent]) {
                let least = forest.least_above(other);
                dominators[other] = if forest.semi[least] < forest.semi[other] { least } else { parent };
            }
        }
        for node in 1..count {
            if dominators[node] != forest.semi[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The part of the walk's tree that has been dealt with.
struct Forest {
    /// Each node's semidominator.
    semi: Vec<usize>,
    least: Vec<usize>,
    above: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator on the way up from here. It shortens that way for the next time.
    fn least_above(&mut self, node: usize) -> usize {
        let is_deep = |node: &usize| self.above[*node] != NONE && self.above[self.above[*node]] != NONE;
        let path: Vec<usize> =
            std::iter::successors(Some(node), |it| self.above.get(*it).copied()).take_while(is_deep).collect();
        for step in path.into_iter().rev() {
            let above = self.above[step];
            if self.semi[self.least[above]] < self.semi[self.least[step]] {
                self.least[step] = self.least[above];
            }
            self.above[step] = self.above[above];
        }
        self.least[node]
    }
}
