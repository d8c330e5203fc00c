//! Resource packages: requested, loaded, flushed, unloaded and released, in that order.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::model::Stingray;
use super::objects::State;
use super::resources::{Bundle, Package, Resource, ResourceId, Stage, spelling_bytes};
use crate::capture::{AssetChange, AssetOrigin, AssetRecord, Ending, Frame, HandleId, Moment, SizeSource};
use crate::engine::core::{Core, Handle, Result, Within};
use crate::project::{ResourceKey, normalize};
use crate::rules::not_loaded::Holder;
use crate::rules::{self, Fault};

impl Stingray {
    pub fn load_boot_package(&mut self, core: &mut Core) -> Result<()> {
        let Some(name) = core.project.game.as_ref().and_then(|game| game.boot_package.clone()) else { return Ok(()) };
        let now = Moment::default();
        let package = self.new_package(core, name.as_bytes(), now)?;
        self.packages[package].is_boot = true;
        self.load_package(core, package, now);
        self.flush_package(core, package, now);
        Ok(())
    }

    pub fn new_package(&mut self, core: &mut Core, name: &[u8], now: Moment) -> Result<Handle<Package>> {
        core.handles.check_room()?;
        let bundle = match self.resources.package_spellings.get(name) {
            Some(known) => known.clone(),
            None => {
                let bundle = self.bundle(core, &String::from_utf8_lossy(name))?;
                self.resources.charge.add(spelling_bytes(name));
                self.resources.package_spellings.entry(name.into()).or_insert(bundle).clone()
            }
        };
        let package = core.handles.make(bundle.name.clone(), Within::default(), now);
        self.packages.insert(package, Package { bundle, stage: Stage::Idle, is_boot: false, reference: None });
        Ok(package)
    }

    fn bundle(&mut self, core: &mut Core, name: &str) -> Result<Rc<Bundle>> {
        let key = ResourceKey::package(name);
        if let Some(bundle) = self.resources.bundles.get(&key) {
            return Ok(bundle.clone());
        }
        let on_disk = core.project.index.get(&key).is_some();
        let id = self.resource(core, "package", if on_disk { &key.name } else { name });
        if !self.resources[id].exists {
            return Err(self.missing(core, id, None));
        }
        let contents = core.clock.reading(self.resources.begin_reading(id), || core.project.package_contents(&key));
        let contents = contents.map_err(|error| core.recorder.broken_file(&error))?;
        let mut resources: Vec<_> =
            contents.resources.iter().map(|key| self.resource(core, &key.kind, &key.name)).collect();
        // Listing a package makes it available, and loads nothing of it.
        let files = contents.resources.iter().filter(|key| key.kind != "package");
        let parts = files.filter_map(|key| core.project.index.get(key)?.asset).collect();

        let mut namesakes = Vec::new();
        if core.project.game.is_none() {
            namesakes = self.untyped(core, name).to_vec();
            let listed: Vec<_> =
                self.listed_in_settings(core, &key).iter().flat_map(|name| self.untyped(core, name)).collect();
            resources.extend(listed.iter().chain(&namesakes));
        }
        resources.sort();
        resources.dedup();
        for id in &resources {
            self.resources.get_mut(*id).is_listed = true;
        }
        let name = self.resources[id].name.clone();
        let size_source = if key.is_core() { SizeSource::OnDisk } else { SizeSource::Unknown };
        let asset = core.project.index.get(&key).and_then(|entry| entry.asset);
        let asset = asset.unwrap_or_else(|| {
            core.streamer.define(AssetRecord::new(AssetOrigin::Stingray, &name, &key.kind, 0, size_source))
        });
        let bundle = Rc::new(Bundle {
            name,
            asset,
            parts,
            resources,
            namesakes,
            broken: contents.broken,
            last_unloaded: Cell::new(None),
            last_reference: RefCell::new(None),
        });
        self.resources.bundles.insert(key, bundle.clone());
        Ok(bundle)
    }

    /// Everything that a bare name could stand for.
    fn untyped(&mut self, core: &Core, name: &str) -> [ResourceId; 4] {
        ["unit", "level", "particles", "material"].map(|kind| self.resource(core, kind, name))
    }

    fn listed_in_settings(&self, core: &Core, package: &ResourceKey) -> Vec<String> {
        let packages = core.project.settings.packages.iter();
        packages
            .filter(|(name, _)| ResourceKey::package(name) == *package)
            .flat_map(|(_, names)| names.clone())
            .collect()
    }

    pub fn load_package(&mut self, core: &mut Core, handle: Handle<Package>, now: Moment) {
        let package = &mut self.packages[handle];
        if package.stage != Stage::Idle {
            return;
        }
        package.stage = Stage::Requested(now);
        core.streamer.group(package.bundle.asset, &package.bundle.parts);
        for asset in package.bundle.assets() {
            core.streamer.hold(asset, 0, now);
        }
        for id in &package.bundle.namesakes {
            self.resources.gate(*id);
        }
        for error in &package.bundle.broken {
            let fault = core.recorder.broken_file(error);
            core.recorder.report(fault, now);
        }
    }

    pub fn has_loaded(&self, core: &Core, handle: Handle<Package>) -> bool {
        let package = &self.packages[handle];
        package.stage != Stage::Idle && core.streamer.is_resident(package.bundle.asset)
    }

    pub fn has_unloaded(&self, handle: Handle<Package>) -> bool {
        self.packages[handle].stage == Stage::Idle
    }

    pub fn flush_package(&mut self, core: &mut Core, handle: Handle<Package>, now: Moment) {
        let package = &mut self.packages[handle];
        let Stage::Requested(requested) = package.stage else { return };
        package.stage = Stage::Flushed;
        let Bundle { name, asset, resources, .. } = &*package.bundle;
        let stall_ms = core.streamer.wait_for(*asset);
        if stall_ms > 0.0 && now.frame != Frame(0) {
            core.streamer.mark(*asset, AssetChange::Stalled { ms: stall_ms }, now);
            let word = || {
                rules::blocking_load::stalled(
                    name,
                    *asset,
                    stall_ms,
                    core.streamer.record(*asset).size_source,
                    requested,
                )
            };
            core.recorder.report_lazily(&rules::blocking_load::RULE, now, word);
        }
        core.streamer.mark(*asset, AssetChange::Flushed, now);
        for id in resources.iter() {
            self.resources.get_mut(*id).flushed += 1;
        }
    }

    /// The resources that only this package makes usable, and that something that lives is made from.
    fn needed_only_from(&self, core: &Core, handle: Handle<Package>) -> impl Iterator<Item = &Resource> {
        let Package { bundle, stage, .. } = &self.packages[handle];
        let held = if *stage == Stage::Flushed { &bundle.resources[..] } else { &[] };
        let is_needed = move |resource: &&Resource| {
            resource.users.count() + resource.effects.count() > 0
                && !self.is_usable_with(core, resource, resource.flushed - 1)
                && (resource.users.count() > 0 || self.looping_effects(core, resource).next().is_some())
        };
        held.iter().map(|id| &self.resources[*id]).filter(is_needed)
    }

    /// A burst may be over by now, so only these count as users of their resource.
    fn looping_effects(&self, core: &Core, resource: &Resource) -> impl Iterator<Item = HandleId> {
        let loops = |instance| matches!(&self.instances[instance].state, State::Effect(it) if it.last_frame.is_none());
        resource.effects.live(&core.handles).filter(move |id| core.handles.live(*id).is_some_and(loops))
    }

    #[inline]
    pub fn can_unload(&self, core: &Core, handle: Handle<Package>) -> bool {
        self.needed_only_from(core, handle).next().is_none()
    }

    /// The fault of unloading it now, if something that lives would lose its resource.
    pub fn unload_fault(&self, core: &Core, handle: Handle<Package>) -> Option<Fault> {
        let (mut oldest, mut count) = (Vec::new(), 0);
        for resource in self.needed_only_from(core, handle) {
            oldest
                .extend(resource.users.live(&core.handles).take(1).chain(self.looping_effects(core, resource).take(1)));
            count += resource.users.count() + self.looping_effects(core, resource).count();
        }
        let (oldest, Package { bundle, reference, .. }) =
            (core.handles.entry(*oldest.iter().min()?), &self.packages[handle]);
        let user = (oldest.kind, &*oldest.resource, oldest.made);
        let fault = rules::unloaded_in_use::unloaded(&bundle.name, bundle.asset, user, count);
        Some(rules::in_mods::dropped_in_use(fault, reference.as_deref()))
    }

    pub fn unload_package(&mut self, core: &mut Core, handle: Handle<Package>, now: Moment) -> Result<()> {
        if !self.can_unload(core, handle)
            && let Some(fault) = self.unload_fault(core, handle)
        {
            return Err(fault);
        }
        let package = &mut self.packages[handle];
        let stage = std::mem::replace(&mut package.stage, Stage::Idle);
        if stage == Stage::Flushed {
            for id in &package.bundle.resources {
                self.resources.get_mut(*id).flushed -= 1;
            }
        }
        if stage != Stage::Idle {
            package.bundle.last_unloaded.set(Some(now));
            package.bundle.last_reference.replace(package.reference.clone());
            for asset in package.bundle.assets() {
                core.streamer.release(asset, now);
            }
        }
        Ok(())
    }

    /// Unloads it first, if the script has not.
    pub fn release_package(&mut self, core: &mut Core, handle: Handle<Package>, now: Moment) -> Result<()> {
        self.unload_package(core, handle, now)?;
        self.packages.discard(handle);
        core.handles.end(handle, Ending::at(now));
        Ok(())
    }

    /// Checks that something may be made from the resource. `placed_by` is the level that asks.
    #[inline(always)]
    pub fn require(&mut self, core: &mut Core, id: ResourceId, placed_by: Option<&str>, now: Moment) -> Result<()> {
        if !self.is_usable(core, id) {
            return Err(self.unusable(core, id, placed_by));
        }
        if self.autoloads(core) && !self.resources[id].autoloaded {
            self.autoload(core, id, now);
        }
        Ok(())
    }

    #[cold]
    fn unusable(&self, core: &Core, id: ResourceId, placed_by: Option<&str>) -> Fault {
        let Resource { key, name, exists: true, .. } = &self.resources[id] else {
            return self.missing(core, id, placed_by);
        };
        match self.best_holder(core, id) {
            (holder, Some(reference)) => rules::in_mods::spawned_early(&key.kind, name, holder, &reference),
            (holder, None) => rules::not_loaded::spawned(&key.kind, name, holder),
        }
    }

    /// The package that comes nearest to making an unusable resource usable, and the reference behind it.
    pub fn best_holder(&self, core: &Core, id: ResourceId) -> (Holder, Option<String>) {
        for (_, Package { bundle, stage, reference, .. }) in self.packages.iter() {
            if let Stage::Requested(requested) = *stage
                && bundle.resources.contains(&id)
            {
                let holder = if core.streamer.is_resident(bundle.asset) { Holder::NotFlushed } else { Holder::Loading };
                return (holder(bundle.name.to_string(), bundle.asset, requested), reference.clone());
            }
        }
        let known = self.resources.bundles.values().filter(|bundle| bundle.resources.contains(&id));
        let unloaded = known.filter_map(|bundle| Some((bundle, bundle.last_unloaded.get()?)));
        match unloaded.max_by_key(|(bundle, moment)| (moment.frame, bundle.asset)) {
            Some((bundle, moment)) => (
                Holder::Unloaded(bundle.name.to_string(), bundle.asset, moment),
                bundle.last_reference.borrow().clone(),
            ),
            None => (self.package_listing(core, id).map_or(Holder::None, Holder::NeverLoaded), None),
        }
    }

    /// Reads every package file, so the answer is kept.
    fn package_listing(&self, core: &Core, id: ResourceId) -> Option<String> {
        let resource = &self.resources[id];
        let search = || {
            let mut in_settings = core.project.settings.packages.iter();
            let lists_it = |name: &String| normalize(name) == resource.key.name;
            let holds_it =
                |key| core.project.package_contents(key).is_ok_and(|all| all.resources.contains(&resource.key));
            let on_disk = core.project.index.of_kind("package").find(|(key, _)| holds_it(key));
            let on_disk = on_disk.map(|(_, entry)| entry.name().to_owned());
            on_disk.or_else(|| in_settings.find(|(_, names)| names.iter().any(lists_it)).map(|(name, _)| name.clone()))
        };
        resource.listed_by.get_or_init(|| core.clock.reading(resource.on_disk, search)).clone()
    }
}
