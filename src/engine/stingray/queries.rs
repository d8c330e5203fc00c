//! Rays, overlaps and sweeps against the shapes of actors.

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::{self, ShapeCastOptions};
use parry3d::shape::{Ball, Capsule, Cuboid, Shape as Solid};

use super::casts::{Hit, Query, QueryMode, Ray, Volume};
use super::math;
use super::model::Stingray;
use super::objects::{Actor, World};
use crate::engine::core::Handle;
use crate::project::{Motion, Shape};

impl Volume {
    fn with_solid<T>(self, test: impl FnOnce(&Pose, &dyn Solid) -> Option<T>) -> Option<T> {
        let (pose, half) = (Pose::from_parts(self.position, math::normalize(self.rotation)), self.half.abs());
        match self.shape {
            _ if !(self.position + half).is_finite() => None,
            Shape::Box => test(&pose, &Cuboid::new(half)),
            Shape::Sphere => test(&pose, &Ball::new(half.max_element())),
            Shape::Capsule => test(&pose, &Capsule::new_z(half.z, half.x.max(half.y))),
        }
    }
}

impl Stingray {
    /// Each shape of each actor that the query can meet.
    fn shapes(&self, world: Handle<World>, query: Query) -> impl Iterator<Item = (Handle<Actor>, Volume)> {
        let wanted = move |actor: &Actor| {
            let of_type = if actor.motion == Motion::Static { query.statics } else { query.dynamics };
            of_type && actor.answers_queries && self.units[actor.unit].world == world
        };
        self.actors.iter().filter(move |(_, actor)| wanted(actor)).flat_map(|(handle, actor)| {
            let (at, shapes) =
                (self.actor_transform(handle), &self.units[actor.unit].description.actors[actor.index].shapes);
            shapes.iter().map(move |&shape| {
                (handle, Volume { shape, position: at.position, rotation: at.rotation, half: at.scale / 2.0 })
            })
        })
    }

    /// The hits, nearest first: all of them, or just one, as the query's mode asks.
    pub fn raycast(&self, world: Handle<World>, ray: Ray, query: Query) -> Vec<Hit> {
        let Some(direction) = ray.direction.try_normalize().filter(|_| ray.from.is_finite()) else { return Vec::new() };
        let line = query::Ray::new(ray.from, direction);
        let hits = self.shapes(world, query).filter_map(|(actor, volume)| {
            let touch =
                volume.with_solid(|pose, solid| solid.cast_ray_and_get_normal(pose, &line, ray.length, true))?;
            let distance = touch.time_of_impact;
            // A ray that starts inside a shape meets no surface.
            let normal = touch.normal.try_normalize().filter(|_| distance > 0.0).unwrap_or(-direction);
            Some(Hit { position: line.point_at(distance), distance, normal, actor })
        });
        nearest_first(hits.collect(), if query.mode == QueryMode::All { usize::MAX } else { 1 })
    }

    /// Oldest first.
    pub fn overlap(&self, world: Handle<World>, volume: Volume, query: Query) -> Vec<Handle<Actor>> {
        let touches = |other: Volume| {
            volume.with_solid(|pose, solid| {
                other.with_solid(|at, theirs| query::intersection_test(pose, solid, at, theirs).ok())
            })
        };
        let met = self.shapes(world, query).filter(|(_, other)| touches(*other).is_some_and(|test| test.intersecting));
        let mut actors: Vec<_> = met.map(|(actor, _)| actor).collect();
        actors.sort_by_key(|actor| actor.id);
        actors.dedup();
        actors
    }

    /// Moves the volume in a straight line to `to`.
    pub fn sweep(&self, world: Handle<World>, volume: Volume, to: Vec3, query: Query, most: usize) -> Vec<Hit> {
        let (path, options) = (to - volume.position, ShapeCastOptions::with_max_time_of_impact(1.0));
        let hits = self.shapes(world, query).filter(|_| path.is_finite()).filter_map(|(actor, other)| {
            let cast = |pose: &Pose, solid: &dyn Solid| {
                other.with_solid(|at, theirs| {
                    query::cast_shapes(pose, path, solid, at, Vec3::ZERO, theirs, options).ok()?
                })
            };
            let (touch, turn) = (volume.with_solid(cast)?, math::normalize(other.rotation));
            let (position, distance) = (other.position + turn * touch.witness2, touch.time_of_impact * path.length());
            Some(Hit { position, distance, normal: turn * touch.normal2, actor })
        });
        nearest_first(hits.collect(), most)
    }
}

/// One for each actor.
fn nearest_first(mut hits: Vec<Hit>, most: usize) -> Vec<Hit> {
    hits.sort_by(|a, b| a.actor.id.cmp(&b.actor.id).then(a.distance.total_cmp(&b.distance)));
    hits.dedup_by_key(|hit| hit.actor);
    hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    hits.truncate(most);
    hits
}
