//! Unreal's assets: loaded on request with all that they refer to hard, and kept while something holds them.

use super::assets::{Loaded, Target};
use super::model::Unreal;
use crate::capture::{
    AssetChange, AssetCollection, AssetId, AssetOrigin, AssetRecord, Frame, Hold, Moment, Presence, Severity, Site,
    SizeSource,
};
use crate::engine::core::{BLOCKING, Core};
use crate::project::AssetPath;
use crate::rules;

/// A mod's game is not at hand, and public projects leave much of their content out. So in a host an asset is missing
/// only if its folder is there.
fn is_made_up(core: &Core, path: &AssetPath) -> bool {
    let catalog = &core.project.catalog;
    let is_present = |path: &AssetPath| catalog.find(&path.package).map(|it| catalog[it].presence == Presence::Present);
    let has_its_folder = || {
        let folder = path.package.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut present = catalog.records.iter().filter(|it| it.presence == Presence::Present);
        present.any(|it| it.name.rsplit_once('/').is_some_and(|(other, _)| other.eq_ignore_ascii_case(folder)))
    };
    let is_unreadable =
        || catalog.find(&path.package).is_some_and(|it| matches!(catalog[it].presence, Presence::Unreadable(_)));
    core.project.host.is_some()
        && is_present(path) != Some(true)
        && path.as_bare_class().and_then(|class| is_present(&class)) != Some(true)
        && (!core.project.follows_unlua() || is_unreadable() || !has_its_folder())
}

/// The rest loads without them, so this is no error.
fn report_absent_parts(core: &mut Core, root: AssetId, brought: &[AssetId], severity: Severity, now: Moment) {
    let is_absent = |asset: &AssetId| *asset != root && core.streamer.record(*asset).presence != Presence::Present;
    let absent: Vec<AssetId> = brought.iter().copied().filter(is_absent).collect();
    if let Some(&first) = absent.first() {
        let mut fault = rules::missing_asset::parts(&core.project.catalog, root, &absent);
        fault.severity = severity;
        core.recorder.report_of_asset(fault, now, first);
    }
}

impl Unreal {
    /// Gives nothing for a path that nothing has named before.
    pub fn find_asset(&self, core: &Core, path: &AssetPath) -> Option<Target> {
        let catalog = &core.project.catalog;
        let absent =
            || Some(Target { asset: *self.assets.absent.get(&path.package.to_lowercase())?, is_class: path.is_class });
        if is_made_up(core, path) {
            return absent();
        }
        let in_catalog = |path: &AssetPath| {
            Some(Target { asset: catalog.destination(catalog.find(&path.package)?), is_class: path.is_class })
        };
        let present =
            |path: &AssetPath| in_catalog(path).filter(|target| catalog[target.asset].presence != Presence::Missing);
        present(path).or_else(|| present(&path.as_bare_class()?)).or_else(|| in_catalog(path)).or_else(absent)
    }

    /// The target, if it is in memory.
    pub fn resident_asset(&self, core: &Core, path: &AssetPath) -> Option<Target> {
        self.find_asset(core, path).filter(|target| self.is_loaded(core, target.asset))
    }

    pub fn is_loaded(&self, core: &Core, asset: AssetId) -> bool {
        self.assets.loaded.contains_key(&asset) && core.streamer.is_resident(asset)
    }

    pub fn asset_path(&self, core: &Core, target: Target) -> AssetPath {
        AssetPath { package: core.streamer.record(target.asset).name.clone(), is_class: target.is_class }
    }

    /// Starts to load what a script named. A path that names nothing is a finding, but no Lua error.
    pub(super) fn ask_for(&mut self, core: &mut Core, path: &AssetPath, priority: i32, now: Moment) -> Target {
        let target = self.find_asset(core, path).unwrap_or_else(|| {
            let made_up = || AssetRecord::new(AssetOrigin::Unreal, &path.package, "Object", 0, SizeSource::Unknown);
            let record = if is_made_up(core, path) { made_up() } else { path.absent_record() };
            let asset = core.streamer.define(record);
            self.assets.absent.insert(path.package.to_lowercase(), asset);
            Target { asset, is_class: path.is_class }
        });
        let record = core.streamer.record(target.asset);
        let word = || match &record.presence {
            Presence::Unreadable(reason) => rules::missing_asset::unreadable(&record.name, target.asset, reason),
            _ => rules::missing_asset::path(&record.name, target.asset, core.project.catalog.nearest(&record.name)),
        };
        if record.presence != Presence::Present {
            core.recorder.report_lazily(&rules::missing_asset::RULE, now, word);
        }
        let brought = self.load_asset(core, target.asset, priority, now);
        // What a host's scripts leave untouched, its Blueprints may use.
        if core.project.host.is_none() {
            report_absent_parts(core, target.asset, &brought, Severity::Note, now);
            self.note_load(target.asset, brought, now);
        }
        target
    }

    /// Gives what was not loaded or loading before.
    fn load_asset(&mut self, core: &mut Core, root: AssetId, priority: i32, now: Moment) -> Vec<AssetId> {
        self.assets.is_stirred = true;
        let all = core.project.catalog.loads_with(root);
        core.streamer.group(root, &all[..all.len() - 1].into());
        let mut brought = Vec::new();
        for asset in all {
            if self.assets.loaded.contains_key(&asset) {
                core.streamer.promote(asset, priority);
            } else {
                self.assets.loaded.insert(asset, Loaded::default());
                core.streamer.hold(asset, priority, now);
                brought.push(asset);
            }
        }
        self.touch(root);
        brought
    }

    pub fn touch(&mut self, asset: AssetId) {
        self.assets.loaded.entry(asset).and_modify(|loaded| loaded.touched = true);
    }

    /// Gives nothing if the load fails.
    pub fn load_blocking(&mut self, core: &mut Core, path: &AssetPath, now: Moment) -> Option<Target> {
        if let Some(resident) = self.resident_asset(core, path) {
            return Some(resident);
        }
        let target = self.ask_for(core, path, BLOCKING, now);
        self.block_on(core, &[target], now);
        Some(target).filter(|target| self.is_loaded(core, target.asset))
    }

    pub fn block_on(&mut self, core: &mut Core, targets: &[Target], now: Moment) {
        let waits: Vec<(AssetId, f64)> =
            targets.iter().map(|target| (target.asset, core.streamer.wait_for(target.asset))).collect();
        // A load that fails has a finding of its own.
        let longest = waits
            .iter()
            .filter(|(asset, ms)| *ms > 0.0 && self.is_loaded(core, *asset))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(&(asset, _)) = longest.filter(|_| now.frame != Frame(0)) {
            let ms = waits.iter().map(|(_, ms)| ms).sum();
            core.streamer.mark(asset, AssetChange::Stalled { ms }, now);
            let mut fault = rules::blocking_load::loaded(&core.streamer.record(asset).name, asset, ms);
            if core.project.host.is_some() {
                fault = rules::in_hosts::blocking(fault);
            }
            if core.project.host.is_none() || now.site != Site::ENGINE && core.streamer.record(asset).bytes > 0 {
                core.recorder.report(fault, now);
            }
        }
    }

    /// "Load this" in the window, and its undoing. The asset then goes at a collection, like any other.
    pub fn pin_asset(&mut self, core: &mut Core, asset: AssetId, is_pinned: bool) {
        self.assets.is_stirred = true;
        if is_pinned && self.assets.pinned.insert(asset) {
            let now = Moment::new(core.frame(), Site::ENGINE);
            let brought = self.load_asset(core, asset, 0, now);
            report_absent_parts(core, asset, &brought, Severity::Warning, now);
        } else if !is_pinned {
            self.assets.pinned.shift_remove(&asset);
        }
    }

    pub fn free_assets(&mut self, core: &mut Core, unreached: &[AssetId], now: Moment) {
        self.report_unused_loads(core, |root| unreached.binary_search(&root).is_ok());
        let mut freed = AssetCollection { frame: now.frame, assets: 0, bytes: 0 };
        for &asset in unreached {
            if core.streamer.is_resident(asset) {
                freed.assets += 1;
                freed.bytes += core.streamer.record(asset).memory_bytes;
            }
            self.set_holds(core, asset, Vec::new());
            core.streamer.release(asset, now);
        }
        self.assets.loaded.retain(|asset, _| unreached.binary_search(asset).is_err());
        if freed.assets > 0 {
            core.streamer.changes.collections.push(freed);
        }
    }

    pub fn set_holds(&mut self, core: &mut Core, asset: AssetId, holds: Vec<Hold>) {
        if let Some(loaded) = self.assets.loaded.get_mut(&asset).filter(|loaded| loaded.holds != holds) {
            core.streamer.changes.holds.push((asset, holds.clone()));
            loaded.holds = holds;
        }
    }
}
