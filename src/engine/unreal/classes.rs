//! Makes objects of classes, and the objects that stand for classes and for their defaults.

use std::sync::Arc;

use super::assets::Part;
use super::model::{UObject, Unreal};
use super::values::ClassId;
use crate::capture::{HandleId, Moment};
use crate::engine::core::{Core, Handle, Result};

impl Unreal {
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
}
