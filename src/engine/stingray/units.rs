//! Units: spawned from a resource into a world, and destroyed with their actors.

use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;

use super::math::Transform;
use super::model::Stingray;
use super::nodes::Nodes;
use super::objects::{ActiveMover, Level, Unit, World};
use super::physics::make_actor;
use super::resources::ResourceId;
use crate::capture::{Ending, HandleId, HandleKind, Moment, ScriptData};
use crate::engine::core::{Core, Handle, Result, Within};
use crate::project::{Node, UnitDescription, add_script_data, normalize};

/// What is known of a unit that passed every check and is about to be made.
pub struct Spawn {
    pub resource: ResourceId,
    pub description: Rc<UnitDescription>,
    pub root: Transform,
    pub level: Option<Handle<Level>>,
}

impl Stingray {
    #[inline(always)]
    pub fn spawn_unit(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        name: &[u8],
        root: Transform,
        now: Moment,
    ) -> Result<Handle<Unit>> {
        core.handles.check_room()?;
        let resource = self.unit_resource(core, name);
        self.require(core, resource, None, now)?;
        let description = self.unit_description(core, resource)?;
        Ok(self.make_unit(core, world, Spawn { resource, description, root, level: None }, None, now))
    }

    /// One that no resource describes, for a function that is declared to make it.
    pub fn make_up_unit(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        name: &str,
        now: Moment,
    ) -> Result<Handle<Unit>> {
        core.handles.check_room()?;
        let resource = self.resource(core, "unit", name);
        let spawn = Spawn {
            resource,
            description: self.unit_description(core, resource)?,
            root: Transform::IDENTITY,
            level: None,
        };
        Ok(self.make_unit(core, world, spawn, None, now))
    }

    /// `overrides` is the script data that a level gives this one unit.
    #[inline(always)]
    pub fn make_unit(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        spawn: Spawn,
        overrides: Option<&Node>,
        now: Moment,
    ) -> Handle<Unit> {
        let Spawn { resource, description, root, level } = spawn;
        let within = Within { world: Some(world.id), owner: level.map(|level| level.id) };
        let unit = core.handles.make(self.resources[resource].name.clone(), within, now);
        self.resources.get_mut(resource).users.add(unit.id, &core.handles);

        if description.data.is_some() || overrides.is_some() {
            let mut data = ScriptData::default();
            add_script_data(&mut data, description.data.as_ref(), self.index_base);
            add_script_data(&mut data, overrides, self.index_base);
            core.data.start(unit.id, data);
        }

        let build = || Unit {
            world,
            level,
            resource,
            description,
            name: None,
            level_id: None,
            nodes: Nodes::new(root),
            mover: ActiveMover::First,
            actors: SmallVec::new(),
        };
        let made = self.units.insert_with(unit, build);
        for index in 0..made.description.actors.len() {
            let is_enabled = made.description.actors[index].enabled;
            let actor = is_enabled.then(|| make_actor(&mut self.actors, core, (unit, made), index, now));
            made.actors.push(actor);
        }
        unit
    }

    pub fn name_unit(&mut self, core: &mut Core, unit: Handle<Unit>, name: Arc<str>) {
        if self.units[unit].name.as_ref() != Some(&name) {
            core.handles.rename(unit.id, name.clone());
            self.units[unit].name = Some(name);
        }
    }

    /// A unit or an instance, if it still lives.
    pub fn destroy(&mut self, core: &mut Core, id: HandleId, now: Moment) {
        if let Some(unit) = core.handles.live(id) {
            self.end_unit(core, unit, Ending::at(now));
        }
        if let Some(instance) = core.handles.live(id) {
            self.end_instance(core, instance, Ending::at(now));
        }
    }

    #[inline(always)]
    pub fn destroy_unit(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        unit: Handle<Unit>,
        now: Moment,
    ) -> Result<()> {
        self.check_world(core, world, unit, self.units[unit].world)?;
        self.end_unit(core, unit, Ending::at(now));
        Ok(())
    }

    #[inline]
    pub fn end_unit(&mut self, core: &mut Core, unit: Handle<Unit>, ending: Ending) {
        if self.units[unit].nodes.may_be_linked() {
            self.cut_links(unit);
        }
        self.end_belongings(core, unit.id, ending);
        self.resources.get_mut(self.units[unit].resource).users.remove_one();
        for actor in self.units[unit].actors.iter().flatten() {
            self.actors.discard(*actor);
            core.handles.end(*actor, ending.through(HandleKind::Unit));
        }
        self.units.discard(unit);
        core.data.end(unit.id);
        core.handles.end(unit, ending);
    }

    /// Whether the unit was made from the resource of this name.
    pub fn unit_is_a(&self, unit: &Unit, name: &str) -> bool {
        self.resources[unit.resource].key.name == normalize(name)
    }
}
