//! The engine's other objects: guis, cameras, movers, particle effects and whatever is declared.

use std::sync::Arc;

use super::model::Stingray;
use super::objects::{State, Thing, Unit};
use crate::capture::{Ending, HandleId, HandleKind, Moment};
use crate::engine::core::{Core, Handle, Result, Within};
use crate::text::Name;

impl Stingray {
    /// It ends with its owner, which must be alive.
    pub fn make_thing(
        &mut self,
        core: &mut Core,
        of: Name,
        label: Arc<str>,
        owner: Option<HandleId>,
        state: State,
        now: Moment,
    ) -> Result<Handle<Thing>> {
        core.handles.check_room()?;
        let is_world = |id: &HandleId| core.handles.entry(*id).kind == HandleKind::World;
        let of_unit = owner.and_then(|id| core.handles.live::<Unit>(id)).map(|unit| self.units[unit].world.id);
        let within = Within { world: owner.filter(is_world).or(of_unit), owner: owner.filter(|id| !is_world(id)) };
        let thing = core.handles.make_as(HandleKind::Other(of), label, within, now);
        self.things.insert(thing, Thing { state, owner, key: None });
        owner.into_iter().for_each(|owner| _ = self.belongings.by_owner.entry(owner).or_default().insert(thing.id));
        Ok(thing)
    }

    /// The same one each time, for as long as it lives.
    pub fn part(
        &mut self,
        core: &mut Core,
        of: Name,
        label: Arc<str>,
        owner: Option<HandleId>,
        state: State,
        now: Moment,
    ) -> Result<Handle<Thing>> {
        let key = (owner, of, label.clone());
        if let Some(part) = self.belongings.parts.get(&key) {
            return Ok(*part);
        }
        let part = self.make_thing(core, of, label, owner, state, now)?;
        self.things[part].key = Some(key.clone());
        self.belongings.parts.insert(key, part);
        Ok(part)
    }

    pub fn end_thing(&mut self, core: &mut Core, thing: Handle<Thing>, ending: Ending) {
        self.remove_thing(core, thing, ending);
        self.end_belongings(core, thing.id, ending);
    }

    /// What belongs to those goes too, however deep.
    pub fn end_belongings(&mut self, core: &mut Core, owner: HandleId, ending: Ending) {
        let Some(owned) = self.belongings.by_owner.remove(&owner) else { return };
        let (mut pending, ending) = (Vec::from_iter(owned), ending.through(core.handles.entry(owner).kind));
        while let Some(id) = pending.pop() {
            pending.extend(self.belongings.by_owner.remove(&id).into_iter().flatten());
            core.handles.live(id).into_iter().for_each(|thing| self.remove_thing(core, thing, ending));
        }
    }

    fn remove_thing(&mut self, core: &mut Core, thing: Handle<Thing>, ending: Ending) {
        let Thing { owner, key, .. } = self.things.remove(thing);
        owner.and_then(|owner| self.belongings.by_owner.get_mut(&owner)).map(|owned| owned.remove(&thing.id));
        key.and_then(|key| self.belongings.parts.remove(&key));
        core.data.end(thing.id);
        core.handles.end(thing, ending);
    }
}
