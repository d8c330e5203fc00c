//! Actors, and simple motion for the dynamic ones.

use glam::{Quat, Vec3};

use super::math::{self, Transform};
use super::model::Stingray;
use super::nodes::NodeIndex;
use super::objects::{Actor, Unit, World};
use crate::capture::{Ending, Moment};
use crate::engine::core::{Core, Handle, Store, Within};
use crate::project::Motion;

/// How fast the floor slows what slides on it, in m/s².
const FRICTION: f32 = 4.0;
/// The share of its spin that a body loses each second.
const ANGULAR_DAMPING: f32 = 0.5;

impl Actor {
    /// Applies a force's effect, which only a physical actor feels.
    pub fn nudge(&mut self, change: impl FnOnce(&mut Self)) {
        if self.motion == Motion::Dynamic {
            self.asleep = false;
            change(self);
        }
    }

    fn advance(&mut self, root: &mut Transform, gravity: Vec3, dt: f32) {
        if self.has_gravity {
            self.velocity += gravity * dt;
        }
        root.position += self.velocity * dt;
        if root.position.z <= self.floor && self.collides && self.has_gravity {
            root.position.z = self.floor;
            self.velocity = self.velocity.with_z(0.0).move_towards(Vec3::ZERO, FRICTION * dt);
        }
        root.rotation = math::normalize(Quat::from_scaled_axis(self.angular_velocity * dt) * root.rotation);
        self.angular_velocity *= (1.0 - ANGULAR_DAMPING * dt).max(0.0);
    }
}

/// The unit is yet to be told of it.
#[inline(always)]
pub(super) fn make_actor(
    actors: &mut Store<Actor>,
    core: &mut Core,
    (unit, owner): (Handle<Unit>, &mut Unit),
    index: usize,
    now: Moment,
) -> Handle<Actor> {
    let described = &owner.description.actors[index];
    let node = described.node.as_ref().map_or(NodeIndex::ROOT, |name| owner.nodes.named(name));
    let within = Within { world: Some(owner.world.id), owner: Some(unit.id) };
    let handle = core.handles.make(described.name.clone(), within, now);
    let actor = Actor {
        unit,
        index,
        node,
        motion: described.motion,
        mass: described.mass,
        velocity: Vec3::ZERO,
        angular_velocity: Vec3::ZERO,
        has_gravity: true,
        collides: true,
        answers_queries: true,
        asleep: false,
        floor: owner.nodes.local(NodeIndex::ROOT).position.z,
    };
    actors.insert(handle, actor);
    handle
}

impl Stingray {
    /// Gives the actor that is there already, if there is one.
    pub fn create_actor(&mut self, core: &mut Core, unit: Handle<Unit>, index: usize, now: Moment) -> Handle<Actor> {
        let owner = &mut self.units[unit];
        let actor =
            owner.actors[index].unwrap_or_else(|| make_actor(&mut self.actors, core, (unit, owner), index, now));
        *owner.actors[index].insert(actor)
    }

    pub fn destroy_actor(&mut self, core: &mut Core, actor: Handle<Actor>, now: Moment) {
        let Actor { unit, index, .. } = self.actors.remove(actor);
        self.units[unit].actors[index] = None;
        core.handles.end(actor, Ending::at(now));
    }

    pub fn actor_transform(&self, actor: Handle<Actor>) -> Transform {
        self.world_transform(self.actors[actor].unit, self.actors[actor].node)
    }

    /// Moves the actor's whole unit.
    pub fn teleport_actor(&mut self, actor: Handle<Actor>, change: impl FnOnce(&mut Transform)) {
        self.place(self.actors[actor].unit, NodeIndex::ROOT, change);
    }

    /// A unit follows the first of its actors that is dynamic.
    pub fn simulate(&mut self, world: Handle<World>, dt: f32) {
        let gravity = self.worlds[world].gravity;
        for handle in self.actors.matching(|actor| actor.motion == Motion::Dynamic && !actor.asleep) {
            let unit = &mut self.units[self.actors[handle].unit];
            let leader = unit.actors.iter().flatten().find(|actor| self.actors[**actor].motion == Motion::Dynamic);
            if unit.world == world && leader == Some(&handle) && !unit.nodes.root_is_linked() {
                self.actors[handle].advance(unit.nodes.local_mut(NodeIndex::ROOT), gravity, dt);
            }
        }
    }
}
