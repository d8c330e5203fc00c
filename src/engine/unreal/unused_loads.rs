//! Finds what hard references loaded for nothing.

use rustc_hash::FxHashSet;

use super::assets::Load;
use super::model::Unreal;
use crate::capture::{AssetId, Footprint, Moment, Via};
use crate::engine::core::Core;
use crate::rules;

impl Unreal {
    pub fn note_load(&mut self, root: AssetId, mut brought: Vec<AssetId>, requested: Moment) {
        brought.retain(|asset| *asset != root);
        if !brought.is_empty() {
            self.assets.loads.push(Load { root, brought, requested });
        }
    }

    /// Judges the loads whose time is up: when what they named is freed, or when the run ends.
    pub fn report_unused_loads(&mut self, core: &mut Core, is_over: impl Fn(AssetId) -> bool) {
        let over: Vec<Load> = self.assets.loads.extract_if(.., |load| is_over(load.root)).collect();
        if over.is_empty() {
            return;
        }
        // A script could touch a property. What a file refers to for itself must be taken as used.
        let mut pending: Vec<AssetId> =
            self.assets.loaded.iter().filter(|(_, loaded)| loaded.touched).map(|(asset, _)| *asset).collect();
        let mut used = FxHashSet::from_iter(pending.clone());
        while let Some(asset) = pending.pop() {
            let uses_all = core.streamer.record(asset).uses_its_references();
            let references = core.project.catalog.references(asset).iter();
            let needed = references
                .filter(|reference| reference.is_hard && (uses_all || !matches!(reference.via, Via::Property { .. })));
            pending.extend(needed.map(|reference| reference.target).filter(|target| used.insert(*target)));
        }
        for Load { root, brought, requested } in over {
            let unused = brought.iter().filter(|asset| !used.contains(asset) && core.streamer.is_resident(**asset));
            let unused: Footprint = unused.map(|asset| core.streamer.record(*asset)).collect();
            if unused.assets > 0 {
                core.recorder
                    .report(rules::unused_load::loaded(&core.streamer.record(root).name, root, unused), requested);
            }
        }
    }
}
