//! Notes where the units are, for the window.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use super::scans::Scans;
use crate::capture::{HandleId, HandleKind, Place};
use crate::engine::core::Core;
use crate::engine::stingray::{NodeIndex, State, Stingray, Unit};

/// With more units than this, frames are passed over, so that each costs the same.
const UNITS_PER_FRAME: u32 = 500;
/// Only a later scan tells whether a script holds a dead unit, so this many wait for one.
const MOST_DEAD: usize = 4096;

#[derive(Default)]
pub struct Places {
    live: Vec<Place>,
    dead: VecDeque<Place>,
    told: Option<Arc<[Place]>>,
}

impl Places {
    /// Gives nothing if they are as before, or the frame is passed over.
    pub fn take_changes(
        &mut self,
        core: &Core,
        stingray: &Stingray,
        scans: &Scans,
        is_at_rest: bool,
    ) -> Option<Arc<[Place]>> {
        let every = core.handles.live_counts()[HandleKind::Unit.index()].div_ceil(UNITS_PER_FRAME).max(1);
        if !is_at_rest && !core.frame().0.is_multiple_of(every) {
            return None;
        }
        let earlier = std::mem::replace(&mut self.live, live_places(stingray));
        if !earlier.iter().map(|place| place.unit).eq(self.live.iter().map(|place| place.unit)) {
            self.dead.extend(earlier.into_iter().filter(|place| core.handles.live::<Unit>(place.unit).is_none()));
        }
        if self.dead.len() > 2 * MOST_DEAD {
            let old: Vec<Place> = self.dead.drain(..MOST_DEAD).collect();
            self.dead.extend(old.into_iter().filter(|place| scans.is_held_dead(place.unit)).take(MOST_DEAD / 2));
        }
        let ghosts = self.dead.iter().filter(|place| scans.is_held_dead(place.unit));
        let ghosts: Vec<Place> = if scans.has_marks() { ghosts.copied().collect() } else { Vec::new() };
        let is_same = self.told.as_ref().is_some_and(|told| told.iter().eq(self.live.iter().chain(&ghosts)));
        (!is_same).then(|| self.told.insert(self.live.iter().chain(&ghosts).copied().collect()).clone())
    }
}

fn live_places(stingray: &Stingray) -> Vec<Place> {
    let cameras = stingray.instances.iter().filter_map(|(_, instance)| match &instance.state {
        State::Camera(camera) => Some(camera.unit.id),
        _ => None,
    });
    let cameras: Vec<HandleId> = cameras.collect();
    let place = |(unit, _)| {
        let root = stingray.world_transform(unit, NodeIndex::ROOT);
        let facing = cameras.contains(&unit.id).then(|| (root.rotation * Vec3::Y).to_array());
        Place { unit: unit.id, at: root.position.to_array(), facing }
    };
    stingray.units.iter().map(place).collect()
}
