//! The contents of each kind of full userdata.

use glam::{Mat4, Quat, Vec3};

use super::vm::{Holds, Kind, Payload};
use crate::capture::{HandleId, UserdataKind};
use crate::engine::stingray::Query;
use crate::engine::unreal::values::ValueSlot;

/// The contents of a World userdata.
#[derive(Clone, Copy)]
pub struct WorldRef(pub HandleId);

/// The contents of a PhysicsWorld userdata: its world.
#[derive(Clone, Copy)]
pub struct PhysicsRef(pub HandleId);

#[derive(Clone, Copy)]
pub struct BoxedActor(pub Option<HandleId>);

#[derive(Clone, Copy)]
pub struct Raycast {
    pub world: HandleId,
    pub query: Query,
    pub has_callback: bool,
}

/// The contents of a value's userdata, whether it owns the value or refers to it.
#[derive(Clone, Copy)]
pub struct Held(pub ValueSlot);

/// The contents of an object's userdata. There is one for each object, for as long as Lua holds it.
#[derive(Clone, Copy)]
pub struct ObjectRef(pub HandleId);

/// The contents of the constructor that `UE.Struct` gives.
#[derive(Clone, Copy)]
pub struct StructType(pub usize);

#[derive(Clone, Copy)]
pub struct Streamable(pub u32);

#[derive(Clone, Copy)]
pub struct Iteration(pub ValueSlot);

macro_rules! payloads {
    ($($kind:ident holds $type:ty;)*) => {$(
        impl Holds for Kind<{ UserdataKind::$kind as u8 }> {
            type Payload = $type;
        }

        impl Payload for $type {
            type Kind = Kind<{ UserdataKind::$kind as u8 }>;
            const KIND: UserdataKind = UserdataKind::$kind;
        }
    )*};
}

payloads! {
    Vector3Box holds Vec3;
    QuaternionBox holds Quat;
    Matrix4x4Box holds Mat4;
    World holds WorldRef;
    PhysicsWorld holds PhysicsRef;
    ActorBox holds BoxedActor;
    Raycast holds Raycast;
    Value holds Held;
    Object holds ObjectRef;
    StructType holds StructType;
    StreamableHandle holds Streamable;
    Iterator holds Iteration;
}
