//! Whether a named resource exists, and whether a script may use it now.

use std::cell::OnceCell;
use std::ops::Index;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::model::Stingray;
use super::packages::Bundle;
use crate::capture::Moment;
use crate::engine::core::{Core, Result};
use crate::project::{Contents, ResourceKey, UnitDescription, normalize};
use crate::rules::{self, Fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResourceId(usize);

pub struct Resource {
    pub key: ResourceKey,
    /// As the disk spells it, or else as the first script did.
    pub name: Arc<str>,
    on_disk: bool,
    /// Whether it can be used only while a package holds it.
    gated: bool,
    /// How many flushed packages hold it.
    pub flushed: u32,
    autoloaded: bool,
    /// A package that would make it usable.
    pub listed_by: OnceCell<Option<String>>,
    unit: Option<Rc<UnitDescription>>,
}

#[derive(Default)]
pub struct Resources {
    all: Vec<Resource>,
    by_key: FxHashMap<ResourceKey, ResourceId>,
    /// Units by the very text that scripts give, which spares normalizing it at each spawn.
    unit_spellings: FxHashMap<String, ResourceId>,
    pub bundles: FxHashMap<ResourceKey, Rc<Bundle>>,
}

impl Index<ResourceId> for Resources {
    type Output = Resource;

    fn index(&self, id: ResourceId) -> &Resource {
        &self.all[id.0]
    }
}

impl Resources {
    pub fn get_mut(&mut self, id: ResourceId) -> &mut Resource {
        &mut self.all[id.0]
    }

    /// From now on the resource needs a package, though the game's data is not at hand.
    pub fn gate(&mut self, id: ResourceId) {
        self.all[id.0].gated = !self.all[id.0].key.is_core();
    }
}

impl Stingray {
    pub fn resource(&mut self, core: &Core, kind: &str, name: &str) -> ResourceId {
        if kind == "unit"
            && let Some(id) = self.resources.unit_spellings.get(name)
        {
            return *id;
        }
        let key = ResourceKey::new(kind, name);
        let id = self.resources.by_key.get(&key).copied().unwrap_or_else(|| self.add_resource(core, key, name));
        if kind == "unit" {
            self.resources.unit_spellings.insert(name.to_owned(), id);
        }
        id
    }

    fn add_resource(&mut self, core: &Core, key: ResourceKey, name: &str) -> ResourceId {
        let entry = core.project.index.get(&key);
        let gated = match &core.project.game {
            _ if key.is_core() => false,
            Some(_) => true,
            None if core.project.mods.is_some() && entry.is_some() => key.kind != "package",
            None => core.project.settings.packages.values().flatten().any(|listed| normalize(listed) == key.name),
        };
        let id = ResourceId(self.resources.all.len());
        self.resources.by_key.insert(key.clone(), id);
        self.resources.all.push(Resource {
            key,
            name: entry.map_or(name, |entry| entry.name()).into(),
            on_disk: entry.is_some(),
            gated,
            flushed: 0,
            autoloaded: false,
            listed_by: OnceCell::new(),
            unit: None,
        });
        id
    }

    /// Without the game's data, any name but an empty one might exist.
    pub fn exists(&self, core: &Core, id: ResourceId) -> bool {
        let resource = &self.resources[id];
        resource.on_disk || resource.key.is_core() || (core.project.game.is_none() && !resource.name.is_empty())
    }

    pub fn is_usable(&self, core: &Core, id: ResourceId) -> bool {
        let resource = &self.resources[id];
        self.exists(core, id)
            && (!resource.gated || resource.flushed > 0 || resource.autoloaded || self.autoloads(core))
    }

    fn autoloads(&self, core: &Core) -> bool {
        core.project.game.as_ref().is_some_and(|game| game.autoload)
    }

    pub fn can_get(&mut self, core: &Core, kind: &str, name: &str) -> bool {
        if kind == "lua" {
            return core.project.files.find_script(name).is_some() || ResourceKey::new(kind, name).is_core();
        }
        // What packages give to a script without the game's data has no type, and is kept as a unit.
        let id = self.resource(core, if core.project.game.is_some() { kind } else { "unit" }, name);
        self.is_usable(core, id)
    }

    /// Checks that something may be made from the resource. `placed_by` is the level that asks.
    pub fn require(&mut self, core: &mut Core, id: ResourceId, placed_by: Option<&str>, now: Moment) -> Result<()> {
        if !self.exists(core, id) {
            return Err(self.missing(core, id, placed_by));
        }
        if !self.is_usable(core, id) {
            let ((holder, reference), Resource { key, name, .. }) = (self.best_holder(core, id), &self.resources[id]);
            return Err(match reference {
                Some(reference) => rules::in_mods::spawned_early(&key.kind, name, holder, &reference),
                None => rules::not_loaded::spawned(&key.kind, name, holder),
            });
        }
        if self.autoloads(core) && !self.resources[id].autoloaded {
            self.autoload(core, id, now);
        }
        Ok(())
    }

    pub fn missing(&self, core: &Core, id: ResourceId, placed_by: Option<&str>) -> Fault {
        let Resource { key, name, .. } = &self.resources[id];
        rules::missing_asset::requested(&key.kind, name, core.project.index.nearest(key), placed_by)
    }

    fn autoload(&mut self, core: &mut Core, id: ResourceId, now: Moment) {
        let mut contents = Contents::default();
        contents.resources.insert(self.resources[id].key.clone());
        core.project.add_references(&mut contents);
        for key in contents.resources {
            let id = self.resource(core, &key.kind, &key.name);
            if !std::mem::replace(&mut self.resources.get_mut(id).autoloaded, true)
                && let Some(asset) = core.project.index.get(&key).and_then(|entry| entry.asset)
            {
                core.streamer.autoload(asset, now);
            }
        }
    }

    pub fn unit_description(&mut self, core: &mut Core, id: ResourceId) -> Result<Rc<UnitDescription>> {
        if let Some(description) = &self.resources[id].unit {
            return Ok(description.clone());
        }
        let described = core.project.describe_unit(&self.resources[id].name);
        let description = Rc::new(described.map_err(|error| core.recorder.broken_file(&error))?);
        Ok(self.resources.get_mut(id).unit.insert(description).clone())
    }
}
