//! What is known of each object in a world. They hold each other's handles, and so share a file.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::nodes::{NodeIndex, Nodes};
use super::resources::ResourceId;
use crate::capture::{HandleId, HandleKind, LuaRef, TypeName};
use crate::engine::core::{Charge, Handle, Object};
use crate::project::{Motion, UnitDescription};

pub struct World {
    pub time: f64,
    pub delta_time: f64,
    pub gravity: Vec3,
    /// Its userdata, which stays the same object for as long as the world lives.
    pub userdata: LuaRef,
    pub physics_userdata: Option<LuaRef>,
}

impl Object for World {
    const KIND: HandleKind = HandleKind::World;
}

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

pub struct Unit {
    pub world: Handle<World>,
    pub level: Option<Handle<Level>>,
    pub resource: ResourceId,
    pub description: Rc<UnitDescription>,
    pub name: Option<Arc<str>>,
    /// Its id in the level file that placed it.
    pub level_id: Option<String>,
    pub nodes: Nodes<Handle<Unit>>,
    pub mover: ActiveMover,
    /// One place for each described actor, empty while that actor does not exist.
    pub actors: SmallVec<[Option<Handle<Actor>>; 1]>,
}

impl Object for Unit {
    const KIND: HandleKind = HandleKind::Unit;
}

pub struct Actor {
    pub unit: Handle<Unit>,
    /// Its place among the unit's described actors.
    pub index: usize,
    pub node: NodeIndex,
    pub motion: Motion,
    pub mass: f32,
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
    pub has_gravity: bool,
    pub collides: bool,
    pub answers_queries: bool,
    pub asleep: bool,
    /// The height at which its unit was spawned or last placed.
    pub(super) floor: f32,
}

impl Object for Actor {
    const KIND: HandleKind = HandleKind::Actor;
}

pub struct Instance {
    /// Those that a gui was made with.
    pub(super) materials: Vec<ResourceId>,
    pub state: State,
    pub owner: Option<HandleId>,
    pub(super) key: Option<PartKey>,
    /// For its label, which may be any text that a script gave.
    pub(super) _charge: Charge,
}

impl Object for Instance {
    const KIND: HandleKind = HandleKind::OTHER;
}

pub enum State {
    /// A script made it, and must destroy it.
    Made,
    /// It comes with its owner.
    Part,
    Camera(Camera),
    Mover(Mover),
    Effect(Effect),
}

/// The owner, the type, and which of its parts of that type.
pub type PartKey = (Option<HandleId>, TypeName, Arc<str>);

#[derive(Default)]
pub struct Belongings {
    pub(super) by_owner: FxHashMap<HandleId, BTreeSet<HandleId>>,
    pub(super) parts: FxHashMap<PartKey, Handle<Instance>>,
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub unit: Handle<Unit>,
    pub vertical_fov: f32,
    pub near: f32,
    pub far: f32,
}

pub struct Mover {
    pub unit: Handle<Unit>,
    pub position: Vec3,
    pub radius: f32,
    pub(super) floor: f32,
    /// How many moves in a row have ended on the floor, or off it.
    pub standing: u32,
    pub flying: u32,
}

/// Which of its movers a unit has. Until a script chooses, that is the first, made when it is asked for.
#[derive(Clone, Copy)]
pub enum ActiveMover {
    First,
    Chosen(Option<Handle<Instance>>),
}

pub struct Effect {
    pub resource: ResourceId,
    /// Without one, it plays until it is stopped.
    pub last_frame: Option<u32>,
    pub(super) is_stopped: bool,
    pub link: Option<(HandleId, Orphaned)>,
}

/// What becomes of a linked effect when its unit is destroyed.
#[derive(Clone, Copy)]
pub enum Orphaned {
    Destroy,
    Stop,
    Unlink,
}
