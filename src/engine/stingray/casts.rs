//! What a script may ask of a physics world, and what it gets.

use glam::{Quat, Vec3};

use super::objects::Actor;
use crate::capture::{HandleId, LuaRef, Moment};
use crate::engine::core::Handle;
use crate::project::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryMode {
    Any,
    Closest,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub mode: QueryMode,
    pub statics: bool,
    pub dynamics: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: Vec3,
    pub direction: Vec3,
    pub length: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Volume {
    pub shape: Shape,
    pub position: Vec3,
    pub rotation: Quat,
    pub half: Vec3,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub position: Vec3,
    pub distance: f32,
    pub normal: Vec3,
    pub actor: Handle<Actor>,
}

#[derive(Clone, Copy)]
pub enum Probe {
    Ray(Ray),
    Overlap(Volume),
}

pub struct PendingCast {
    pub world: HandleId,
    pub probe: Probe,
    pub query: Query,
    pub callback: LuaRef,
    pub requested: Moment,
}
