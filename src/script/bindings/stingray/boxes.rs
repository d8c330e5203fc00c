//! The boxes: full userdata that keep a temporary's value, or an actor, from frame to frame.

use glam::{Mat4, Quat, Vec3, Vec3A};

use super::operators::{axis_of_key, no_such_field};
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::Actor;
use crate::script::bind::{Born, Call, Return, Table, later};
use crate::script::payloads::BoxedActor;
use crate::script::vm::{Full, Light, LuaType, Payload};
use crate::text::words;

trait Boxable: Payload + Return {
    const EMPTY: Self;
    /// Reads a temporary, or its numbers one by one.
    fn read_contents(call: &mut Call) -> Result<Self>;
}

impl Boxable for Vec3 {
    const EMPTY: Self = Self::ZERO;

    #[inline(always)]
    fn read_contents(call: &mut Call) -> Result<Self> {
        if call.next_type() == LuaType::Number { call.args().map(Self::from_array) } else { call.args() }
    }
}

impl Boxable for Quat {
    const EMPTY: Self = Self::IDENTITY;

    fn read_contents(call: &mut Call) -> Result<Self> {
        if call.next_type() == LuaType::Number { call.args().map(Self::from_array) } else { call.args() }
    }
}

impl Boxable for Mat4 {
    const EMPTY: Self = Self::IDENTITY;

    fn read_contents(call: &mut Call) -> Result<Self> {
        call.args()
    }
}

impl Boxable for BoxedActor {
    const EMPTY: Self = Self(None);

    fn read_contents(call: &mut Call) -> Result<Self> {
        Ok(Self(call.args::<Option<Handle<Actor>>>()?.map(|actor| actor.id)))
    }
}

/// Nil once the actor is destroyed.
impl Return for BoxedActor {
    type Ready = Option<Light>;

    fn ready(self, call: &mut Call) -> Result<Self::Ready> {
        self.0.and_then(|id| call.engine.core.handles.live::<Actor>(id)).ready(call)
    }
}

fn table<T: Boxable>() -> Table {
    Table::of_userdata(T::KIND).constructor(new::<T>).add("store", store::<T>).add("unbox", unbox::<T>)
}

#[inline(always)]
fn new<T: Boxable>(call: &mut Call) -> Result<Born<T>> {
    let value = if call.next_type() == LuaType::Nil { T::EMPTY } else { T::read_contents(call)? };
    Ok(call.new_userdata(value))
}

/// As `new`, in one register. Three floats would go through memory, and a box then takes a tenth longer.
#[inline(always)]
fn new_vector3(call: &mut Call) -> Result<impl Return + use<>> {
    let value = match call.next_type() {
        LuaType::Number => Vec3A::new(call.args()?, call.args()?, call.args()?),
        LuaType::Nil => Vec3A::ZERO,
        _ => call.args()?,
    };
    let line = call.note_birth::<Vec3>();
    Ok(later(move |out| out.userdata(Vec3::from(value), line)))
}

fn store<T: Boxable>(call: &mut Call) -> Result<()> {
    let boxed: Full<T> = call.args()?;
    boxed.set(T::read_contents(call)?);
    Ok(())
}

fn unbox<T: Boxable>(call: &mut Call) -> Result<T> {
    Ok(call.args::<Full<T>>()?.get())
}

pub fn vector3() -> Table {
    table::<Vec3>()
        .constructor(new_vector3)
        .metamethod("__index", get_field)
        .metamethod("__newindex", set_field)
        .metamethod("__tostring", |call| Ok(format!("Vector3Box({})", words::floats(&unbox::<Vec3>(call)?.to_array()))))
}

pub fn quaternion() -> Table {
    table::<Quat>()
}

pub fn matrix4x4() -> Table {
    table::<Mat4>()
}

pub fn actor() -> Table {
    table::<BoxedActor>()
}

/// A coordinate, or else a method.
fn get_field(call: &mut Call) -> Result<impl Return + use<>> {
    let coordinate = axis_of_key(call).map(|axis| unbox::<Vec3>(call).map(|v| v[axis])).transpose()?;
    Ok(later(move |out| {
        coordinate.map_or_else(|| out.own_table_field(), |coordinate| out.number(coordinate.into()));
    }))
}

fn set_field(call: &mut Call) -> Result<()> {
    let axis = axis_of_key(call).ok_or_else(|| no_such_field(call))?;
    let boxed: Full<Vec3> = call.args()?;
    call.advance();
    let mut v = boxed.get();
    v[axis] = call.args()?;
    boxed.set(v);
    Ok(())
}
