//! Levels, which spawn the units that their file places and destroy them again.

use glam::{Mat4, Quat, Vec3};

use super::math::Transform;
use super::resources::ResourceId;
use super::units::{Spawn, Unit};
use super::worlds::World;
use crate::capture::{Ending, HandleId, HandleKind, Moment, ScriptData};
use crate::engine::Engine;
use crate::engine::core::{Handle, Object, Result, Within};
use crate::project::add_script_data;

pub struct Level {
    pub world: Handle<World>,
    pub resource: ResourceId,
    pub pose: Mat4,
    /// In the file's order. Scripts may have destroyed some.
    pub units: Vec<HandleId>,
}

impl Object for Level {
    const KIND: HandleKind = HandleKind::Level;
}

impl Engine {
    pub fn load_level(
        &mut self,
        world: Handle<World>,
        name: &str,
        at: Transform,
        now: Moment,
    ) -> Result<Handle<Level>> {
        self.handles.check_room()?;
        let resource = self.resource("level", name);
        self.require(resource, None, now)?;
        let description = self.project.describe_level(name).map_err(|error| self.recorder.broken_file(&error))?;

        let mut spawns = Vec::new();
        for placed in &description.units {
            let resource = self.resource("unit", &placed.resource);
            self.require(resource, Some(name), now)?;
            let (position, scale) = (Vec3::from(placed.position), Vec3::from(placed.scale));
            let mut root = Transform { position, rotation: Quat::from_array(placed.rotation), scale };
            if at != Transform::IDENTITY {
                root = Transform::of(at.pose() * root.pose());
            }
            spawns.push(Spawn { resource, description: self.unit_description(resource)?, root, level: None });
        }

        let within = Within { world: Some(world.id), owner: None };
        let level = self.handles.make(self.resources[resource].name.clone(), within, now);
        let mut data = ScriptData::default();
        add_script_data(&mut data, description.data.as_ref(), self.index_base);
        self.data.start(level.id, data);
        let mut units = Vec::new();
        for (spawn, placed) in spawns.into_iter().zip(description.units) {
            let unit = self.make_unit(world, Spawn { level: Some(level), ..spawn }, placed.data.as_ref(), now);
            self.units[unit].level_id = placed.id;
            if let Some(name) = placed.name {
                self.name_unit(unit, name);
            }
            units.push(unit.id);
        }
        self.levels.insert(level, Level { world, resource, pose: at.pose(), units });
        Ok(level)
    }

    pub fn level_units(&self, level: Handle<Level>) -> Vec<Handle<Unit>> {
        self.levels[level].units.iter().filter_map(|id| self.handles.live(*id)).collect()
    }

    pub fn destroy_level(&mut self, world: Handle<World>, level: Handle<Level>, now: Moment) -> Result<()> {
        self.check_world(world, level, self.levels[level].world)?;
        self.end_level(level, Ending::at(now));
        Ok(())
    }

    pub fn end_level(&mut self, level: Handle<Level>, ending: Ending) {
        for unit in self.level_units(level) {
            self.end_unit(unit, ending.through(HandleKind::Level));
        }
        self.end_belongings(level.id, ending);
        self.levels.remove(level);
        self.data.end(level.id);
        self.handles.end(level, ending);
    }
}
