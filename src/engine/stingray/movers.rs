//! Movers: character controllers, which stand on a floor at the height where they were last placed.

use glam::Vec3;

use super::model::Stingray;
use super::nodes::NodeIndex;
use super::objects::{ActiveMover, Instance, Mover, State, Unit};
use crate::capture::{Ending, Moment, TypeName};
use crate::engine::core::{Core, Handle, Result};

impl Mover {
    pub fn place(&mut self, position: Vec3) {
        (self.position, self.floor) = (position, position.z);
    }

    pub fn step(&mut self, offset: Vec3) {
        self.position += offset;
        self.position.z = self.position.z.max(self.floor);
        (self.standing, self.flying) = if self.is_on_floor() { (self.standing + 1, 0) } else { (0, self.flying + 1) };
    }

    pub fn is_on_floor(&self) -> bool {
        self.position.z <= self.floor
    }
}

impl Stingray {
    pub fn mover(&mut self, core: &mut Core, unit: Handle<Unit>, now: Moment) -> Result<Option<Handle<Instance>>> {
        match self.units[unit].mover {
            ActiveMover::First => self.set_mover(core, unit, Some(0), now),
            ActiveMover::Chosen(mover) => Ok(mover.and_then(|mover| core.handles.live(mover.id))),
        }
    }

    /// The one that it had is destroyed.
    pub fn set_mover(
        &mut self,
        core: &mut Core,
        unit: Handle<Unit>,
        index: Option<usize>,
        now: Moment,
    ) -> Result<Option<Handle<Instance>>> {
        let description = self.units[unit].description.clone();
        let made_up = || (!description.from_file).then(|| ("mover".to_owned(), 0.5));
        let position = self.world_transform(unit, NodeIndex::ROOT).position;
        let make = |(name, radius): (String, f32)| {
            let mover = Mover { unit, position, radius, floor: position.z, standing: 0, flying: 0 };
            self.make_instance(core, TypeName::MOVER, name.into(), Some(unit.id), State::Mover(mover), now)
        };
        let new =
            index.and_then(|index| description.movers.get(index).cloned().or_else(made_up)).map(make).transpose()?;
        if let ActiveMover::Chosen(Some(old)) = std::mem::replace(&mut self.units[unit].mover, ActiveMover::Chosen(new))
            && let Some(old) = core.handles.live(old.id)
        {
            self.end_instance(core, old, Ending::at(now));
        }
        Ok(new)
    }
}
