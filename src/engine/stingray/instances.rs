//! Instances of the engine's other types: guis, cameras, movers, particle effects and whatever is declared.

use std::sync::Arc;

use super::model::Stingray;
use super::objects::{Instance, State, Unit};
use super::resources::ResourceId;
use crate::capture::{Cause, Ending, HandleId, HandleKind, Moment, TypeName};
use crate::engine::core::{Charge, Core, Handle, Result, Within};

impl Stingray {
    /// It ends with its owner, which must be alive.
    pub fn make_instance(
        &mut self,
        core: &mut Core,
        of: TypeName,
        label: Arc<str>,
        owner: Option<HandleId>,
        state: State,
        now: Moment,
    ) -> Result<Handle<Instance>> {
        core.handles.check_room()?;
        let is_world = |id: &HandleId| core.handles.entry(*id).kind == HandleKind::World;
        let of_unit = owner.and_then(|id| core.handles.live::<Unit>(id)).map(|unit| self.units[unit].world.id);
        let within = Within { world: owner.filter(is_world).or(of_unit), owner: owner.filter(|id| !is_world(id)) };
        let charge = Charge::default();
        charge.set(label.len());
        let instance = core.handles.make_as(HandleKind::Other(of), label.into(), within, now);
        self.instances.insert(instance, Instance { state, owner, key: None, materials: Vec::new(), _charge: charge });
        if let Some(owner) = owner {
            self.belongings.by_owner.entry(owner).or_default().insert(instance.id);
        }
        Ok(instance)
    }

    /// The same one each time, for as long as it lives.
    pub fn part(
        &mut self,
        core: &mut Core,
        of: TypeName,
        label: Arc<str>,
        owner: Option<HandleId>,
        state: State,
        now: Moment,
    ) -> Result<Handle<Instance>> {
        let key = (owner, of, label.clone());
        if let Some(part) = self.belongings.parts.get(&key) {
            return Ok(*part);
        }
        let part = self.make_instance(core, of, label, owner, state, now)?;
        self.instances[part].key = Some(key.clone());
        self.belongings.parts.insert(key, part);
        Ok(part)
    }

    /// They stay in use for as long as it lives.
    pub fn use_materials(&mut self, core: &Core, gui: Handle<Instance>, materials: Vec<ResourceId>) {
        for material in &materials {
            self.resources.get_mut(*material).users.add(gui.id, &core.handles);
        }
        self.instances[gui].materials.extend(materials);
    }

    pub fn end_instance(&mut self, core: &mut Core, instance: Handle<Instance>, ending: Ending) {
        self.remove_instance(core, instance, ending);
        self.end_belongings(core, instance.id, ending);
    }

    /// What belongs to those goes too, however deep.
    #[inline(always)]
    pub fn end_belongings(&mut self, core: &mut Core, owner: HandleId, ending: Ending) {
        if self.belongings.by_owner.contains_key(&owner) {
            self.end_owned(core, owner, ending);
        }
    }

    fn end_owned(&mut self, core: &mut Core, owner: HandleId, ending: Ending) {
        let owned = self.belongings.by_owner.remove(&owner).unwrap_or_default();
        let (mut pending, ending) = (Vec::from_iter(owned), ending.through(core.handles.entry(owner).kind));
        while let Some(id) = pending.pop() {
            pending.extend(self.belongings.by_owner.remove(&id).into_iter().flatten());
            if let Some(instance) = core.handles.live(id) {
                self.remove_instance(core, instance, ending);
            }
        }
    }

    fn remove_instance(&mut self, core: &mut Core, instance: Handle<Instance>, ending: Ending) {
        let Instance { owner, key, state, materials, .. } = self.instances.remove(instance);
        for material in materials {
            self.resources.get_mut(material).users.remove_one();
        }
        if let State::Effect(effect) = &state {
            self.resources.get_mut(effect.resource).effects.remove_one();
        }
        if matches!(state, State::Effect(_)) && ending.cause != Cause::Finished {
            self.destroyed_effects.add(instance.id);
        }
        if let Some(owned) = owner.and_then(|owner| self.belongings.by_owner.get_mut(&owner)) {
            owned.remove(&instance.id);
        }
        if let Some(key) = key {
            self.belongings.parts.remove(&key);
        }
        core.data.end(instance.id);
        core.handles.end(instance, ending);
    }
}
