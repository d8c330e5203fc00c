//! The engine's other objects: guis, cameras, movers, particle effects and whatever is declared.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cameras::Camera;
use super::movers::Mover;
use super::particles::Effect;
use super::units::Unit;
use crate::capture::{Ending, HandleId, HandleKind, Moment};
use crate::engine::Engine;
use crate::engine::core::{Handle, Object, Result, Within};
use crate::text::Name;

pub enum State {
    /// A script made it, and must destroy it.
    Made,
    /// It comes with its owner.
    Part,
    Camera(Camera),
    Mover(Mover),
    Effect(Effect),
}

pub struct Thing {
    pub state: State,
    pub owner: Option<HandleId>,
    key: Option<PartKey>,
}

impl Object for Thing {
    const KIND: HandleKind = HandleKind::OTHER;
}

/// The owner, the type, and which of its parts of that type.
type PartKey = (Option<HandleId>, Name, Arc<str>);

#[derive(Default)]
pub struct Belongings {
    by_owner: FxHashMap<HandleId, BTreeSet<HandleId>>,
    parts: FxHashMap<PartKey, Handle<Thing>>,
}

impl Engine {
    /// It ends with its owner, which must be alive.
    pub fn make_thing(
        &mut self,
        of: Name,
        label: Arc<str>,
        owner: Option<HandleId>,
        state: State,
        now: Moment,
    ) -> Result<Handle<Thing>> {
        self.handles.check_room()?;
        let is_world = |id: &HandleId| self.handles.entry(*id).kind == HandleKind::World;
        let of_unit = owner.and_then(|id| self.handles.live::<Unit>(id)).map(|unit| self.units[unit].world.id);
        let within = Within { world: owner.filter(is_world).or(of_unit), owner: owner.filter(|id| !is_world(id)) };
        let thing = self.handles.make_as(HandleKind::Other(of), label, within, now);
        self.things.insert(thing, Thing { state, owner, key: None });
        owner.into_iter().for_each(|owner| _ = self.belongings.by_owner.entry(owner).or_default().insert(thing.id));
        Ok(thing)
    }

    /// The same one each time, for as long as it lives.
    pub fn part(
        &mut self,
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
        let part = self.make_thing(of, label, owner, state, now)?;
        self.things[part].key = Some(key.clone());
        self.belongings.parts.insert(key, part);
        Ok(part)
    }

    /// A unit or a thing, if it still lives.
    pub fn destroy(&mut self, id: HandleId, now: Moment) {
        self.handles.live(id).into_iter().for_each(|unit| self.end_unit(unit, Ending::at(now)));
        self.handles.live(id).into_iter().for_each(|thing| self.end_thing(thing, Ending::at(now)));
    }

    pub fn end_thing(&mut self, thing: Handle<Thing>, ending: Ending) {
        self.remove_thing(thing, ending);
        self.end_belongings(thing.id, ending);
    }

    /// What belongs to those goes too, however deep.
    pub fn end_belongings(&mut self, owner: HandleId, ending: Ending) {
        let Some(owned) = self.belongings.by_owner.remove(&owner) else { return };
        let (mut pending, ending) = (Vec::from_iter(owned), ending.through(self.handles.entry(owner).kind));
        while let Some(id) = pending.pop() {
            pending.extend(self.belongings.by_owner.remove(&id).into_iter().flatten());
            self.handles.live(id).into_iter().for_each(|thing| self.remove_thing(thing, ending));
        }
    }

    fn remove_thing(&mut self, thing: Handle<Thing>, ending: Ending) {
        let Thing { owner, key, .. } = self.things.remove(thing);
        owner.and_then(|owner| self.belongings.by_owner.get_mut(&owner)).map(|owned| owned.remove(&thing.id));
        key.and_then(|key| self.belongings.parts.remove(&key));
        self.data.end(thing.id);
        self.handles.end(thing, ending);
    }
}
