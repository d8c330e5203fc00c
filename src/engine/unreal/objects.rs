//! Unreal's objects: reached by handle, and freed by a collection that follows hard references.

use std::rc::Weak;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::loading::{Part, Target};
use super::model::Unreal;
use super::values::{ClassId, Data, Node, Ref};
use crate::capture::{AssetId, Ending, HandleId, HandleKind, Moment, Site};
use crate::engine::core::{Core, Handle, Object, Result, Within};

pub struct UObject {
    pub class: ClassId,
    /// The class that it is, if it is one.
    pub stands_for: Option<ClassId>,
    pub outer: Option<HandleId>,
    pub name: Arc<str>,
    pub fields: Ref,
    /// The asset that it is, or is the class or the defaults of.
    pub asset: Option<Target>,
    /// The output of each `AsyncLoadAsset` node, by the node's line.
    pub cached: Vec<(Site, AssetId)>,
    /// The line that first handed it to Lua, for as long as Lua holds it.
    pub obtained: Option<Site>,
    /// The results of `UnLua.Ref`.
    pub pins: Vec<Weak<Node>>,
}

impl Object for UObject {
    const KIND: HandleKind = HandleKind::Object;
}

#[derive(Default)]
pub struct Classes {
    /// Made when a script first needs them.
    objects: IndexMap<ClassId, Handle<UObject>>,
    defaults: IndexMap<ClassId, HandleId>,
    instances_made: FxHashMap<ClassId, u32>,
}

impl Classes {
    /// Those that scripts declared and the engine's own, with their defaults, which are never freed.
    pub fn declared(&self) -> impl Iterator<Item = HandleId> {
        self.objects.values().map(|class| class.id).chain(self.defaults.values().copied())
    }
}

impl Unreal {
    pub fn make_object(
        &mut self,
        core: &mut Core,
        class: ClassId,
        stands_for: Option<ClassId>,
        outer: Option<HandleId>,
        name: Arc<str>,
        now: Moment,
    ) -> Handle<UObject> {
        let described = &self.types.classes[class.0];
        let handle = core.handles.make(described.name.clone(), Within { world: None, owner: outer }, now);
        core.handles.rename(handle.id, name.clone());
        let fields = Ref::to_fields(handle.id, Node::zeroed(&described.fields), now);
        self.objects.insert(
            handle,
            UObject {
                class,
                stands_for,
                outer,
                name,
                fields,
                asset: None,
                cached: Vec::new(),
                obtained: None,
                pins: Vec::new(),
            },
        );
        handle
    }

    pub fn class_object(&mut self, core: &mut Core, class: ClassId, now: Moment) -> Handle<UObject> {
        if let Some(asset) = self.assets.class_assets.get(&class) {
            return self.asset_part(core, *asset, Part::Class, now);
        } else if let Some(known) = self.classes.objects.get(&class) {
            return *known;
        }
        let made =
            self.make_object(core, ClassId::CLASS, Some(class), None, self.types.classes[class.0].name.clone(), now);
        self.classes.objects.insert(class, made);
        made
    }

    pub fn new_object(
        &mut self,
        core: &mut Core,
        class: ClassId,
        outer: Option<HandleId>,
        name: Option<&str>,
        now: Moment,
    ) -> Result<Handle<UObject>> {
        core.handles.check_room()?;
        let number = self.classes.instances_made.entry(class).or_default();
        let name = name.map_or_else(|| format!("{}_{number}", self.types.classes[class.0].name).into(), Arc::from);
        *number += 1;
        let object = self.make_object(core, class, None, outer, name, now);
        if let Some(defaults) = self.blueprint_defaults(core, class, now) {
            self.objects[object].fields.node.overwrite(&self.objects[defaults].fields.node.copy(), now);
        }
        Ok(object)
    }

    /// The defaults of the blueprint that the class is or derives from. Its fields come first in the class.
    fn blueprint_defaults(&mut self, core: &mut Core, class: ClassId, now: Moment) -> Option<Handle<UObject>> {
        let asset = *self.types.lineage(class).find_map(|class| self.assets.class_assets.get(&class))?;
        Some(self.asset_part(core, asset, Part::Defaults, now))
    }

    pub fn default_object(
        &mut self,
        core: &mut Core,
        class: Handle<UObject>,
        stands_for: ClassId,
        now: Moment,
    ) -> Result<Handle<UObject>> {
        if let Some(target) = self.objects[class].asset {
            return Ok(self.asset_part(core, target.asset, Part::Defaults, now));
        } else if let Some(known) = self.classes.defaults.get(&stands_for).and_then(|id| core.handles.live(*id)) {
            return Ok(known);
        }
        let name = format!("Default__{}", self.types.classes[stands_for.0].name);
        let made = self.new_object(core, stands_for, None, Some(&name), now)?;
        self.classes.defaults.insert(stands_for, made.id);
        Ok(made)
    }

    /// What it held is let go with it.
    pub fn end_object(&mut self, core: &mut Core, object: Handle<UObject>, ending: Ending) {
        self.assets.is_stirred = true;
        self.objects.remove(object);
        core.handles.end(object, ending);
    }

    pub fn unpin(&mut self, object: Handle<UObject>) {
        for pin in std::mem::take(&mut self.objects[object].pins).iter().filter_map(Weak::upgrade) {
            pin.data.replace(Data::Pointer(None));
        }
    }

    /// Whether a collection could find anything to free.
    pub fn has_objects(&self) -> bool {
        self.objects.iter().next().is_some() || !self.assets.loaded.is_empty()
    }
}
