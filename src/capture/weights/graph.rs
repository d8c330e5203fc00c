//! The hard references alone, packed for walking.

use crate::capture::catalog::{AssetId, Catalog};

/// All the hard references from the first asset to the second.
pub type Edge = (AssetId, AssetId);

#[derive(Debug)]
pub struct HardGraph {
    /// Where each asset's targets begin, and then their end.
    starts: Vec<usize>,
    targets: Vec<AssetId>,
    /// Each one's own, in memory.
    pub bytes: Vec<u64>,
}

impl HardGraph {
    pub fn of(catalog: &Catalog) -> Self {
        let edges = catalog.iter().flat_map(|(from, record)| record.hard_targets().map(move |to| (from, to)));
        Self::new(catalog.records.iter().map(|record| record.memory_bytes).collect(), edges)
    }

    pub(super) fn new(bytes: Vec<u64>, edges: impl Iterator<Item = Edge>) -> Self {
        let mut edges: Vec<Edge> = edges.filter(|(from, to)| from != to).collect();
        edges.sort_unstable();
        edges.dedup();
        let mut starts = vec![0; bytes.len() + 1];
        for (from, _) in &edges {
            starts[from.index() + 1] += 1;
        }
        for place in 1..starts.len() {
            starts[place] += starts[place - 1];
        }
        Self { starts, targets: edges.into_iter().map(|(_, to)| to).collect(), bytes }
    }

    pub fn assets(&self) -> impl Iterator<Item = AssetId> + use<> {
        (0..self.bytes.len() as u32).map(AssetId)
    }

    pub fn targets(&self, from: AssetId) -> &[AssetId] {
        &self.targets[self.starts[from.index()]..self.starts[from.index() + 1]]
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.assets().flat_map(|from| self.targets(from).iter().map(move |to| (from, *to)))
    }

    pub fn keeping(&self, is_kept: impl Fn(&Edge) -> bool) -> Self {
        Self::new(self.bytes.clone(), self.edges().filter(is_kept))
    }

    /// Of these assets alone, with these bytes. They may be some that the catalog lacks.
    pub fn among(&self, members: &[(AssetId, u64)]) -> Self {
        let count = members.iter().map(|(asset, _)| asset.index() + 1).fold(self.bytes.len(), usize::max);
        let (mut bytes, mut is_member) = (vec![0; count], vec![false; count]);
        for (asset, own) in members {
            (bytes[asset.index()], is_member[asset.index()]) = (*own, true);
        }
        Self::new(bytes, self.edges().filter(|(from, to)| is_member[from.index()] && is_member[to.index()]))
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.bytes.clone(), self.edges().map(|(from, to)| (to, from)))
    }

    /// What the roots lead to and `is_seen` has not, each after its targets. It marks them as seen.
    pub fn reach(&self, roots: impl IntoIterator<Item = AssetId>, is_seen: &mut [bool]) -> Vec<AssetId> {
        let mut is_new = |asset: AssetId| !std::mem::replace(&mut is_seen[asset.index()], true);
        let (mut order, mut path) = (Vec::new(), Vec::new());
        for root in roots {
            path.extend(is_new(root).then(|| (root, self.targets(root).iter())));
            while let Some((asset, targets)) = path.last_mut() {
                match targets.find(|target| is_new(**target)) {
                    Some(target) => path.push((*target, self.targets(*target).iter())),
                    None => {
                        order.push(*asset);
                        path.pop();
                    }
                }
            }
        }
        order
    }

    pub fn none_seen(&self) -> Vec<bool> {
        vec![false; self.bytes.len()]
    }

    /// Every asset, before what it refers to. In a cycle, the one that others refer to comes first.
    pub fn outermost_first(&self) -> impl Iterator<Item = AssetId> + use<> {
        self.reach(self.assets(), &mut self.none_seen()).into_iter().rev()
    }
}
