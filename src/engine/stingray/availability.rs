//! Whether a named resource exists, and whether a script may use it now.

use std::cell::OnceCell;
use std::rc::Rc;

use super::model::Stingray;
use super::resources::{Resource, ResourceId, spelling_bytes};
use super::users::Users;
use crate::capture::Moment;
use crate::engine::core::{Core, Result};
use crate::project::{Contents, ResourceKey, UnitDescription, normalize};
use crate::rules::{self, Fault};

impl Stingray {
    pub fn resource(&mut self, core: &Core, kind: &str, name: &str) -> ResourceId {
        let key = ResourceKey::new(kind, name);
        self.resources.by_key.get(&key).copied().unwrap_or_else(|| self.add_resource(core, key, name))
    }

    #[inline(always)]
    pub(super) fn unit_resource(&mut self, core: &Core, name: &[u8]) -> ResourceId {
        self.resources.unit_spellings.get(name).copied().unwrap_or_else(|| self.learn_spelling(core, name))
    }

    #[cold]
    fn learn_spelling(&mut self, core: &Core, name: &[u8]) -> ResourceId {
        let id = self.resource(core, "unit", &String::from_utf8_lossy(name));
        self.resources.charge.add(spelling_bytes(name));
        self.resources.unit_spellings.insert(name.into(), id);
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
        // Without the game's data, any name but an empty one might exist.
        let exists = entry.is_some() || key.is_core() || (core.project.game.is_none() && !name.is_empty());
        self.resources.add(Resource {
            key,
            name: entry.map_or(name, |entry| entry.name()).into(),
            on_disk: entry.is_some(),
            exists,
            is_unread: entry.is_some(),
            gated,
            flushed: 0,
            autoloaded: false,
            users: Users::default(),
            effects: Users::default(),
            is_listed: false,
            listed_by: OnceCell::new(),
            unit: None,
        })
    }

    #[inline]
    pub fn is_usable(&self, core: &Core, id: ResourceId) -> bool {
        self.is_usable_with(core, &self.resources[id], self.resources[id].flushed)
    }

    /// If that many flushed packages held it.
    #[inline]
    pub(super) fn is_usable_with(&self, core: &Core, resource: &Resource, flushed: u32) -> bool {
        resource.exists && (!resource.gated || flushed > 0 || resource.autoloaded || self.autoloads(core))
    }

    #[inline]
    pub(super) fn autoloads(&self, core: &Core) -> bool {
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

    pub fn missing(&self, core: &Core, id: ResourceId, placed_by: Option<&str>) -> Fault {
        let Resource { key, name, .. } = &self.resources[id];
        rules::missing_asset::requested(&key.kind, name, core.project.index.nearest(key).as_deref(), placed_by)
    }

    pub(super) fn autoload(&mut self, core: &mut Core, id: ResourceId, now: Moment) {
        let mut contents = Contents::default();
        contents.resources.insert(self.resources[id].key.clone());
        core.clock.reading(self.resources[id].on_disk, || core.project.add_references(&mut contents));
        for key in contents.resources {
            let id = self.resource(core, &key.kind, &key.name);
            if !std::mem::replace(&mut self.resources.get_mut(id).autoloaded, true)
                && let Some(asset) = core.project.index.get(&key).and_then(|entry| entry.asset)
            {
                core.streamer.autoload(asset, now);
            }
        }
    }

    #[inline(always)]
    pub fn unit_description(&mut self, core: &mut Core, id: ResourceId) -> Result<Rc<UnitDescription>> {
        self.resources[id].unit.clone().map_or_else(|| self.read_unit(core, id), Ok)
    }

    #[cold]
    fn read_unit(&mut self, core: &mut Core, id: ResourceId) -> Result<Rc<UnitDescription>> {
        let described = core
            .clock
            .reading(self.resources.begin_reading(id), || core.project.describe_unit(&self.resources[id].name));
        let description = match described.map_err(|error| core.recorder.broken_file(&error))? {
            own if own.from_file => Rc::new(own),
            plain => self.resources.plain_unit.get_or_insert_with(|| Rc::new(plain)).clone(),
        };
        Ok(self.resources.get_mut(id).unit.insert(description).clone())
    }
}
