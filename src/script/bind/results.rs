//! The types that a binding can return.
//!
//! Returning has two steps: `ready` does all that needs the engine and can fail, and `push` then
//! does all that needs Lua's allocator.

use glam::{Mat4, Quat, Vec3, Vec3A};

use super::call::Call;
use crate::capture::{HandleId, LuaRef, Moment, TempValue, UserdataLineId};
use crate::engine::core::{Handle, Object, Result};
use crate::engine::stingray::{Actor, Instance, Level, NodeIndex, Package, Temporary, Unit, World};
use crate::script::value::{Compact, Value, push_value};
use crate::script::vm::{Light, Payload, Push, Writer};

pub trait Return {
    type Ready: Push;
    fn ready(self, call: &mut Call) -> Result<Self::Ready>;
}

/// Any number of results.
pub struct Many(pub Vec<Value>);

/// Results that a binding pushes by itself, once the engine is no longer borrowed.
pub struct Later<F>(F);

pub fn later<F: FnOnce(&Writer)>(push: F) -> Later<F> {
    Later(push)
}

impl<F: FnOnce(&Writer)> Push for Later<F> {
    #[inline]
    fn push(self, out: &Writer) {
        self.0(out)
    }
}

impl<F: FnOnce(&Writer)> Return for Later<F> {
    type Ready = Self;

    #[inline]
    fn ready(self, _: &mut Call) -> Result<Self> {
        Ok(self)
    }
}

/// A userdata whose birth has been recorded.
pub struct Born<T>(T, UserdataLineId);

impl<T> Born<T> {
    /// For a kind that has no finaliser.
    pub fn uncounted(value: T) -> Self {
        Self(value, UserdataLineId::default())
    }
}

impl<T: Payload> Born<T> {
    /// The userdata then owns the argument at `position`.
    pub fn push_owning(self, out: &Writer, position: i32) {
        out.userdata_owning(self.0, self.1, position);
    }
}

impl<T: Payload> Push for Born<T> {
    #[inline]
    fn push(self, out: &Writer) {
        out.userdata(self.0, self.1);
    }
}

impl<T: Payload> Return for Born<T> {
    type Ready = Self;

    #[inline]
    fn ready(self, _: &mut Call) -> Result<Self> {
        Ok(self)
    }
}

impl Call<'_> {
    #[inline(always)]
    pub fn temp<T: Temporary>(&mut self, value: T) -> Result<Light> {
        let site = self.site();
        let serial = self
            .engine
            .stingray
            .temps
            .allocate(value, site)
            .ok_or_else(|| self.engine.stingray.temp_overflow(&self.engine.core, T::KIND))?;
        Ok(Light::temp(T::KIND, serial))
    }

    pub fn temp_of(&mut self, value: TempValue) -> Result<Light> {
        match value {
            TempValue::Vector3(floats) => self.temp(Vec3::from(floats)),
            TempValue::Quaternion(floats) => self.temp(Quat::from_array(floats)),
            TempValue::Matrix4x4(rows) => self.temp(Mat4::from_cols_array_2d(&rows)),
        }
    }

    #[inline(always)]
    pub fn new_userdata<T: Payload>(&mut self, value: T) -> Born<T> {
        Born(value, self.note_birth::<T>())
    }

    /// The userdata must then be pushed.
    #[inline(always)]
    pub fn note_birth<T: Payload>(&mut self) -> UserdataLineId {
        let now = Moment::new(self.engine.core.frame(), self.site());
        self.engine.core.userdata.born(T::KIND, None, T::HEAP_BYTES, now)
    }
}

/// Types that are ready as they are. Each pushes one value.
macro_rules! plain {
    ($($type:ty: |$value:ident, $out:ident| $push:expr;)*) => {$(
        impl Push for $type {
            #[inline(always)]
            fn push(self, $out: &Writer) {
                let $value = self;
                $push;
            }
        }

        impl Return for $type {
            type Ready = Self;

            #[inline]
            fn ready(self, _: &mut Call) -> Result<Self> {
                Ok(self)
            }
        }
    )*};
}

plain! {
    bool: |value, out| out.boolean(value);
    f32: |value, out| out.number(value.into());
    f64: |value, out| out.number(value);
    u32: |value, out| out.integer(value.into());
    HandleId: |id, out| out.integer(id.0 as i64);
    usize: |value, out| out.integer(value as i64);
    &'static str: |value, out| out.bytes(value.as_bytes());
    String: |value, out| out.bytes(value.as_bytes());
    Light: |value, out| out.light(value);
    LuaRef: |value, out| out.reference(value);
    Value: |value, out| push_value(value, out);
    Compact: |value, out| match value {
        Compact::Number(number) => out.number(number),
        Compact::Integer(integer) => out.integer(integer),
        Compact::Other(value) => push_value(*value, out),
    };
}

impl Push for Many {
    fn push(self, out: &Writer) {
        for value in self.0 {
            value.push(out);
        }
    }
}

/// Types that become another on the way.
macro_rules! converted {
    ($($type:ty => $ready:ty: |$value:ident, $call:ident| $convert:expr;)*) => {$(
        impl Return for $type {
            type Ready = $ready;

            #[inline(always)]
            fn ready(self, $call: &mut Call) -> Result<$ready> {
                let $value = self;
                $convert
            }
        }
    )*};
}

converted! {
    Many => Many: |values, _call| Ok(values);
    Vec3 => Light: |value, call| call.temp(value);
    Vec3A => Light: |value, call| call.temp(value);
    Quat => Light: |value, call| call.temp(value);
    Mat4 => Light: |value, call| call.temp(value);
    Handle<Unit> => Light: |unit, _call| Ok(Light::handle(Unit::KIND, unit.id));
    Handle<Actor> => Light: |actor, _call| Ok(Light::handle(Actor::KIND, actor.id));
    Handle<Level> => Light: |level, _call| Ok(Light::handle(Level::KIND, level.id));
    Handle<Package> => Light: |package, _call| Ok(Light::handle(Package::KIND, package.id));
    Handle<Instance> => Light: |instance, _call| Ok(Light::handle(Instance::KIND, instance.id));
    Handle<World> => LuaRef: |world, call| Ok(call.engine.stingray.worlds[world].userdata);
    NodeIndex => u32: |node, call| Ok(node.0 + call.engine.stingray.index_base);
}

impl<T: Push> Push for Option<T> {
    #[inline]
    fn push(self, out: &Writer) {
        match self {
            Some(value) => value.push(out),
            None => out.nil(),
        }
    }
}

impl<T: Return> Return for Option<T> {
    type Ready = Option<T::Ready>;

    #[inline]
    fn ready(self, call: &mut Call) -> Result<Self::Ready> {
        self.map(|value| value.ready(call)).transpose()
    }
}

/// Each number is a result of its own.
impl<const N: usize> Push for [f32; N] {
    #[inline]
    fn push(self, out: &Writer) {
        for number in self {
            number.push(out);
        }
    }
}

impl<const N: usize> Return for [f32; N] {
    type Ready = Self;

    #[inline]
    fn ready(self, _: &mut Call) -> Result<Self> {
        Ok(self)
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Push),*> Push for ($($part,)*) {
            #[inline]
            fn push(self, _out: &Writer) {
                $(self.$index.push(_out);)*
            }
        }

        impl<$($part: Return),*> Return for ($($part,)*) {
            type Ready = ($($part::Ready,)*);

            #[inline]
            fn ready(self, _call: &mut Call) -> Result<Self::Ready> {
                Ok(($(self.$index.ready(_call)?,)*))
            }
        }
    )*};
}
tuples!(() (A 0, B 1) (A 0, B 1, C 2));
