//! Worlds, which take everything in them along when they are released.

use glam::Vec3;

use super::model::Stingray;
use super::objects::World;
use crate::capture::{Ending, HandleKind, Moment};
use crate::engine::core::{Core, Handle, Result, Within};

impl Stingray {
    pub fn new_world(&mut self, core: &mut Core, now: Moment) -> Result<Handle<World>> {
        core.handles.check_room()?;
        let world = core.handles.make("".into(), Within::default(), now);
        let (gravity, userdata) = (Vec3::new(0.0, 0.0, -9.82), core.data.new_ref());
        self.worlds.insert(world, World { time: 0.0, delta_time: 0.0, gravity, userdata, physics_userdata: None });
        Ok(world)
    }

    pub fn release_world(&mut self, core: &mut Core, world: Handle<World>, now: Moment) {
        let with_world = Ending::at(now).through(HandleKind::World);
        for level in self.levels.matching(|level| level.world == world) {
            self.end_level(core, level, with_world);
        }
        for unit in self.units.matching(|unit| unit.world == world) {
            self.end_unit(core, unit, with_world);
        }
        self.end_belongings(core, world.id, Ending::at(now));
        let released = self.worlds.remove(world);
        for kept in [released.userdata].into_iter().chain(released.physics_userdata) {
            core.data.release(kept);
        }
        core.data.end(world.id);
        core.handles.end(world, Ending::at(now));
    }

    /// The oldest that lives.
    pub fn main_world(&self) -> Option<Handle<World>> {
        self.worlds.iter().map(|(world, _)| world).min_by_key(|world| world.id)
    }

    pub fn update_world(&mut self, world: Handle<World>, dt: f64) {
        self.worlds[world].time += dt;
        self.worlds[world].delta_time = dt;
        self.simulate(world, dt as f32);
    }
}
