//! The contents of each kind of full userdata.

use glam::{Mat4, Quat, Vec3};

use super::vm::Payload;
use crate::capture::{HandleId, UserdataKind};
use crate::engine::stingray::Query;
use crate::engine::unreal::values::ValueSlot;

impl Payload for Vec3 {
    const KIND: UserdataKind = UserdataKind::Vector3Box;
}

impl Payload for Quat {
    const KIND: UserdataKind = UserdataKind::QuaternionBox;
}

impl Payload for Mat4 {
    const KIND: UserdataKind = UserdataKind::Matrix4x4Box;
}

/// The contents of a World userdata.
#[derive(Clone, Copy)]
pub struct WorldRef(pub HandleId);

impl Payload for WorldRef {
    const KIND: UserdataKind = UserdataKind::World;
}

/// The contents of a PhysicsWorld userdata: its world.
#[derive(Clone, Copy)]
pub struct PhysicsRef(pub HandleId);

impl Payload for PhysicsRef {
    const KIND: UserdataKind = UserdataKind::PhysicsWorld;
}

#[derive(Clone, Copy)]
pub struct BoxedActor(pub Option<HandleId>);

impl Payload for BoxedActor {
    const KIND: UserdataKind = UserdataKind::ActorBox;
}

#[derive(Clone, Copy)]
pub struct Raycast {
    pub world: HandleId,
    pub query: Query,
    pub has_callback: bool,
}

impl Payload for Raycast {
    const KIND: UserdataKind = UserdataKind::Raycast;
}

/// The contents of a value's userdata, whether it owns the value or refers to it.
#[derive(Clone, Copy)]
pub struct Held(pub ValueSlot);

impl Payload for Held {
    const KIND: UserdataKind = UserdataKind::Value;
}

/// The contents of an object's userdata. There is one for each object, for as long as Lua holds it.
#[derive(Clone, Copy)]
pub struct ObjectRef(pub HandleId);

impl Payload for ObjectRef {
    const KIND: UserdataKind = UserdataKind::Object;
}

/// The contents of the constructor that `UE.Struct` gives.
#[derive(Clone, Copy)]
pub struct StructType(pub usize);

impl Payload for StructType {
    const KIND: UserdataKind = UserdataKind::StructType;
}

#[derive(Clone, Copy)]
pub struct Streamable(pub u32);

impl Payload for Streamable {
    const KIND: UserdataKind = UserdataKind::StreamableHandle;
}

#[derive(Clone, Copy)]
pub struct Iteration(pub ValueSlot);

impl Payload for Iteration {
    const KIND: UserdataKind = UserdataKind::Iterator;
}
