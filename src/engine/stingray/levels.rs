//! Levels, which spawn the units that their file places and destroy them again.

use glam::{Quat, Vec3};

use super::math::Transform;
use super::model::Stingray;
use super::objects::{Level, Unit, World};
use super::units::Spawn;
use crate::capture::{Ending, HandleKind, Moment, ScriptData};
use crate::engine::core::{Core, Handle, Result, Within};
use crate::project::add_script_data;

impl Stingray {
    pub fn load_level(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        name: &str,
        at: Transform,
        now: Moment,
    ) -> Result<Handle<Level>> {
        core.handles.check_room()?;
        let resource = self.resource(core, "level", name);
        self.require(core, resource, None, now)?;
        let described =
            core.clock.reading(self.resources.begin_reading(resource), || core.project.describe_level(name));
        let description = described.map_err(|error| core.recorder.broken_file(&error))?;

        let mut spawns = Vec::new();
        for placed in &description.units {
            let resource = self.resource(core, "unit", &placed.resource);
            self.require(core, resource, Some(name), now)?;
            let (position, scale) = (Vec3::from(placed.position), Vec3::from(placed.scale));
            let mut root = Transform { position, rotation: Quat::from_array(placed.rotation), scale };
            if at != Transform::IDENTITY {
                root = Transform::of(at.pose() * root.pose());
            }
            spawns.push(Spawn { resource, description: self.unit_description(core, resource)?, root, level: None });
        }

        let within = Within { world: Some(world.id), owner: None };
        let level = core.handles.make(self.resources[resource].name.clone(), within, now);
        let mut data = ScriptData::default();
        add_script_data(&mut data, description.data.as_ref(), self.index_base);
        core.data.start(level.id, data);
        let mut units = Vec::new();
        for (spawn, placed) in spawns.into_iter().zip(description.units) {
            let unit = self.make_unit(core, world, Spawn { level: Some(level), ..spawn }, placed.data.as_ref(), now);
            self.units[unit].level_id = placed.id;
            if let Some(name) = placed.name {
                self.name_unit(core, unit, name);
            }
            units.push(unit.id);
        }
        self.resources.get_mut(resource).users.add(level.id, &core.handles);
        self.levels.insert(level, Level { world, resource, pose: at.pose(), units });
        Ok(level)
    }

    pub fn level_units(&self, core: &Core, level: Handle<Level>) -> Vec<Handle<Unit>> {
        self.levels[level].units.iter().filter_map(|id| core.handles.live(*id)).collect()
    }

    pub fn destroy_level(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        level: Handle<Level>,
        now: Moment,
    ) -> Result<()> {
        self.check_world(core, world, level, self.levels[level].world)?;
        self.end_level(core, level, Ending::at(now));
        Ok(())
    }

    pub fn end_level(&mut self, core: &mut Core, level: Handle<Level>, ending: Ending) {
        for unit in self.level_units(core, level) {
            self.end_unit(core, unit, ending.through(HandleKind::Level));
        }
        self.end_belongings(core, level.id, ending);
        self.resources.get_mut(self.levels.remove(level).resource).users.remove_one();
        core.data.end(level.id);
        core.handles.end(level, ending);
    }
}
