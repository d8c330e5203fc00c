//! Resource packages: requested, loaded, flushed, unloaded and released, in that order.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::resources::ResourceId;
use super::things::State;
use crate::capture::{AssetChange, AssetId, AssetRecord, Ending, Frame, HandleKind, Moment, SizeSource};
use crate::engine::Engine;
use crate::engine::core::{Handle, Object, Result, Within};
use crate::project::{FileError, ResourceKey, normalize};
use crate::rules::not_loaded::Holder;
use crate::rules::{self, Fault};

/// What a package holds. Every handle to that package shares it.
pub struct Bundle {
    name: Arc<str>,
    asset: AssetId,
    parts: Arc<[AssetId]>,
    resources: Vec<ResourceId>,
    /// Without the game's data, the resources that go by the package's own name.
    namesakes: Vec<ResourceId>,
    broken: Vec<FileError>,
    last_unloaded: Cell<Option<Moment>>,
    /// The reference that was dropped then.
    last_reference: RefCell<Option<String>>,
}

impl Bundle {
    fn assets(&self) -> impl Iterator<Item = AssetId> {
        [self.asset].into_iter().chain(self.parts.iter().copied())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Idle,
    Requested(Moment),
    Flushed,
}

pub struct Package {
    bundle: Rc<Bundle>,
    stage: Stage,
    /// The engine loads the boot package itself, so it is nobody's leak.
    pub is_boot: bool,
    /// The name under which a mod asked the game's package manager for it.
    pub reference: Option<String>,
}

impl Object for Package {
    const KIND: HandleKind = HandleKind::Package;
}

impl Engine {
    pub fn load_boot_package(&mut self) -> Result<()> {
        let Some(name) = self.project.game.as_ref().and_then(|game| game.boot_package.clone()) else { return Ok(()) };
        let now = Moment::default();
        let package = self.new_package(&name, now)?;
        self.packages[package].is_boot = true;
        self.load_package(package, now);
        self.flush_package(package, now);
        Ok(())
    }

    pub fn new_package(&mut self, name: &str, now: Moment) -> Result<Handle<Package>> {
        self.handles.check_room()?;
        let bundle = self.bundle(name)?;
        let package = self.handles.make(bundle.name.clone(), Within::default(), now);
        self.packages.insert(package, Package { bundle, stage: Stage::Idle, is_boot: false, reference: None });
        Ok(package)
    }

    fn bundle(&mut self, name: &str) -> Result<Rc<Bundle>> {
        let key = ResourceKey::package(name);
        if let Some(bundle) = self.resources.bundles.get(&key) {
            return Ok(bundle.clone());
        }
        let on_disk = self.project.index.get(&key).is_some();
        let id = self.resource("package", if on_disk { &key.name } else { name });
        if !self.exists(id) {
            return Err(self.missing(id, None));
        }
        let contents = self.project.package_contents(&key).map_err(|error| self.recorder.broken_file(&error))?;
        let mut resources: Vec<_> = contents.resources.iter().map(|key| self.resource(&key.kind, &key.name)).collect();
        // Listing a package makes it available, and loads nothing of it.
        let files = contents.resources.iter().filter(|key| key.kind != "package");
        let parts = files.filter_map(|key| self.project.index.get(key)?.asset).collect();

        let mut namesakes = Vec::new();
        if self.project.game.is_none() {
            namesakes = self.untyped(name).to_vec();
            let listed: Vec<_> = self.listed_in_settings(&key).iter().flat_map(|name| self.untyped(name)).collect();
            resources.extend(listed.iter().chain(&namesakes));
        }
        let name = self.resources[id].name.clone();
        let size_source = if key.is_core() { SizeSource::OnDisk } else { SizeSource::Unknown };
        let asset = self.project.index.get(&key).and_then(|entry| entry.asset);
        let asset = asset.unwrap_or_else(|| self.streamer.define(AssetRecord::new(&name, &key.kind, 0, size_source)));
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
    fn untyped(&mut self, name: &str) -> [ResourceId; 3] {
        ["unit", "level", "particles"].map(|kind| self.resource(kind, name))
    }

    fn listed_in_settings(&self, package: &ResourceKey) -> Vec<String> {
        let packages = self.project.settings.packages.iter();
        packages
            .filter(|(name, _)| ResourceKey::package(name) == *package)
            .flat_map(|(_, names)| names.clone())
            .collect()
    }

    pub fn load_package(&mut self, handle: Handle<Package>, now: Moment) {
        let package = &mut self.packages[handle];
        if package.stage != Stage::Idle {
            return;
        }
        package.stage = Stage::Requested(now);
        self.streamer.group(package.bundle.asset, package.bundle.parts.clone());
        package.bundle.assets().for_each(|asset| self.streamer.hold(asset, 0, now));
        package.bundle.namesakes.iter().for_each(|id| self.resources.gate(*id));
        for error in &package.bundle.broken {
            let fault = self.recorder.broken_file(error);
            self.recorder.report(fault, now);
        }
    }

    pub fn has_loaded(&self, handle: Handle<Package>) -> bool {
        let package = &self.packages[handle];
        package.stage != Stage::Idle && self.streamer.is_resident(package.bundle.asset)
    }

    pub fn has_unloaded(&self, handle: Handle<Package>) -> bool {
        self.packages[handle].stage == Stage::Idle
    }

    pub fn flush_package(&mut self, handle: Handle<Package>, now: Moment) {
        let package = &mut self.packages[handle];
        let Stage::Requested(requested) = package.stage else { return };
        package.stage = Stage::Flushed;
        let Bundle { name, asset, resources, .. } = &*package.bundle;
        let stall_ms = self.streamer.wait_for(*asset);
        if stall_ms > 0.0 && now.frame != Frame(0) {
            self.streamer.mark(*asset, AssetChange::Stalled { ms: stall_ms }, now);
            let size_source = self.streamer.record(*asset).size_source;
            self.recorder.report(rules::blocking_load::stalled(name, *asset, stall_ms, size_source, requested), now);
        }
        self.streamer.mark(*asset, AssetChange::Flushed, now);
        resources.iter().for_each(|id| self.resources.get_mut(*id).flushed += 1);
    }

    /// The fault of unloading it now, if something that lives would lose its resource.
    pub fn unload_fault(&mut self, handle: Handle<Package>) -> Option<Fault> {
        let package = &self.packages[handle];
        let bundle = Some(package.bundle.clone()).filter(|_| package.stage == Stage::Flushed)?;
        bundle.resources.iter().for_each(|id| self.resources.get_mut(*id).flushed -= 1);
        let lost: rustc_hash::FxHashSet<_> = bundle.resources.iter().filter(|id| !self.is_usable(**id)).collect();
        bundle.resources.iter().for_each(|id| self.resources.get_mut(*id).flushed += 1);

        let units = self.units.iter().map(|(handle, unit)| (handle.id, unit.resource));
        let levels = self.levels.iter().map(|(handle, level)| (handle.id, level.resource));
        // A burst may be over by now, so only effects that loop count.
        let effects = self.things.iter().filter_map(|(handle, thing)| match &thing.state {
            State::Effect(effect) if effect.last_frame.is_none() => Some((handle.id, effect.resource)),
            _ => None,
        });
        let users: Vec<_> = units
            .chain(levels)
            .chain(effects)
            .filter(|(_, resource)| lost.contains(resource))
            .map(|(id, _)| id)
            .collect();
        let oldest = self.handles.entry(*users.iter().min()?);
        let user = (oldest.kind, &*oldest.resource, oldest.made);
        let fault = rules::unloaded_in_use::unloaded(&bundle.name, bundle.asset, user, users.len());
        Some(rules::in_mods::dropped_in_use(fault, self.packages[handle].reference.as_deref()))
    }

    pub fn unload_package(&mut self, handle: Handle<Package>, now: Moment) -> Result<()> {
        if let Some(fault) = self.unload_fault(handle) {
            return Err(fault);
        }
        let package = &mut self.packages[handle];
        let stage = std::mem::replace(&mut package.stage, Stage::Idle);
        if stage == Stage::Flushed {
            package.bundle.resources.iter().for_each(|id| self.resources.get_mut(*id).flushed -= 1);
        }
        if stage != Stage::Idle {
            package.bundle.last_unloaded.set(Some(now));
            package.bundle.last_reference.replace(package.reference.clone());
            package.bundle.assets().for_each(|asset| self.streamer.release(asset, now));
        }
        Ok(())
    }

    /// Unloads it first, if the script has not.
    pub fn release_package(&mut self, handle: Handle<Package>, now: Moment) -> Result<()> {
        self.unload_package(handle, now)?;
        self.packages.remove(handle);
        self.handles.end(handle, Ending::at(now));
        Ok(())
    }

    /// The package that comes nearest to making an unusable resource usable, and the reference behind it.
    pub fn best_holder(&self, id: ResourceId) -> (Holder, Option<String>) {
        for (_, Package { bundle, stage, reference, .. }) in self.packages.iter() {
            if let Stage::Requested(requested) = *stage
                && bundle.resources.contains(&id)
            {
                let holder = if self.streamer.is_resident(bundle.asset) { Holder::NotFlushed } else { Holder::Loading };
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
            None => (self.package_listing(id).map_or(Holder::None, Holder::NeverLoaded), None),
        }
    }

    /// Reads every package file, so the answer is kept.
    fn package_listing(&self, id: ResourceId) -> Option<String> {
        let resource = &self.resources[id];
        let search = || {
            let mut in_settings = self.project.settings.packages.iter();
            let lists_it = |name: &String| normalize(name) == resource.key.name;
            let holds_it =
                |key| self.project.package_contents(key).is_ok_and(|all| all.resources.contains(&resource.key));
            let on_disk = self.project.index.of_kind("package").find(|(key, _)| holds_it(key));
            let on_disk = on_disk.map(|(_, entry)| entry.name().to_owned());
            on_disk.or_else(|| in_settings.find(|(_, names)| names.iter().any(lists_it)).map(|(name, _)| name.clone()))
        };
        resource.listed_by.get_or_init(search).clone()
    }
}
