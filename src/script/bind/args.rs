//! The types that a binding can ask for, each with its checks.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::rc::Rc;

use glam::{Mat4, Quat, Vec3, Vec3A};

use super::call::{Arg, Call};
use crate::capture::HandleId;
use crate::engine::core::{Handle, Object, Result};
use crate::engine::stingray::{Actor, Instance, Level, NodeIndex, Package, Temporary, Unit, World};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::Ref;
use crate::rules;
use crate::script::payloads::{Held, ObjectRef, PhysicsRef, WorldRef};
use crate::script::vm::{Full, LuaType, Payload};

pub type Text<'a> = Cow<'a, str>;

impl Arg<'_> for f64 {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        call.lua.number(call.advance()).ok_or_else(|| call.wrong_type("number"))
    }
}

impl Arg<'_> for f32 {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        Ok(f64::read(call)? as f32)
    }
}

/// A count or an id. Like Lua's own functions, it drops a fraction.
impl Arg<'_> for usize {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        match f64::read(call)? {
            number @ 0.0..=1e9 => Ok(number as usize),
            _ => Err(call.wrong_value("a number from 0 up", "check how it was worked out")),
        }
    }
}

/// As a number, which need not be any handle's.
impl Arg<'_> for HandleId {
    fn read(call: &mut Call) -> Result<Self> {
        Ok(Self(f64::read(call)? as i64 as u64))
    }
}

/// Nil is false, as scripts often pass a field that was never set.
impl Arg<'_> for bool {
    fn read(call: &mut Call) -> Result<Self> {
        let position = call.advance();
        match call.lua.type_of(position) {
            LuaType::Boolean | LuaType::Nil => Ok(call.lua.is_true(position)),
            _ => Err(call.wrong_type("boolean")),
        }
    }
}

impl<'a> Arg<'a> for &'a [u8] {
    #[inline(always)]
    fn read(call: &mut Call<'a>) -> Result<Self> {
        call.lua.bytes(call.advance()).ok_or_else(|| call.wrong_type("string"))
    }
}

impl<'a> Arg<'a> for Text<'a> {
    #[inline(always)]
    fn read(call: &mut Call<'a>) -> Result<Self> {
        // The strict check is several times as fast.
        call.args().map(|bytes| str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed))
    }
}

impl<'a, T: Arg<'a>> Arg<'a> for Option<T> {
    #[inline(always)]
    fn read(call: &mut Call<'a>) -> Result<Self> {
        if call.next_type() == LuaType::Nil {
            call.advance();
            return Ok(None);
        }
        T::read(call).map(Some)
    }
}

/// Whatever is neither stale nor dead.
pub struct Anything;

impl Arg<'_> for Anything {
    fn read(call: &mut Call) -> Result<Self> {
        call.check_any().map(|_| Self)
    }
}

/// A live temporary, for changing in place.
#[derive(Clone, Copy)]
pub struct Temp<T> {
    pub slot: usize,
    of: PhantomData<T>,
}

impl<T: Temporary> Arg<'_> for Temp<T> {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        let light = call.lua.light(call.advance());
        let serial = light.as_temp(T::KIND).ok_or_else(|| call.wrong_type(T::KIND.name()))?;
        let slot = call.engine.stingray.temps.slot_of(serial).ok_or_else(|| call.engine.stingray.stale_temp(serial))?;
        Ok(Self { slot, of: PhantomData })
    }
}

macro_rules! temporary_args {
    ($($value:ty),*) => {$(
        impl Arg<'_> for $value {
            #[inline(always)]
            fn read(call: &mut Call) -> Result<Self> {
                let temp: Temp<Self> = call.args()?;
                Ok(call.engine.stingray.temps.load(temp.slot))
            }
        }
    )*};
}
temporary_args!(Vec3, Vec3A, Quat, Mat4);

impl Call<'_> {
    /// Changes a temporary in place.
    #[inline(always)]
    pub fn edit<T: Temporary>(&mut self, temp: Temp<T>, change: impl FnOnce(&mut T)) {
        let mut value = self.engine.stingray.temps.load(temp.slot);
        change(&mut value);
        self.engine.stingray.temps.store(temp.slot, value);
    }

    /// The value at `position`, if it is one.
    #[inline(always)]
    pub fn usable(&self, position: i32) -> Result<Option<Ref>> {
        Ok(self.borrow_usable(position)?.map(|shared| Ref::clone(shared)))
    }

    #[inline(always)]
    pub fn borrow_usable(&self, position: i32) -> Result<Option<&Rc<Ref>>> {
        let Some(held) = self.lua.full::<Held>(position) else { return Ok(None) };
        let reference = self.engine.unreal.values.value(held.get().0).ok_or_else(|| {
            rules::wrong_type::value(
                "Collected value",
                "this value has already been collected".to_owned(),
                "do not use values from a __gc",
            )
        })?;
        reference.check_not_dangling()?;
        reference.root.is_printed.set(false);
        if let Some(owner) = reference.root.object {
            self.live::<UObject>(owner)?;
        }
        Ok(Some(reference))
    }

    #[inline(always)]
    pub fn live<T: Object>(&self, id: HandleId) -> Result<Handle<T>> {
        let handles = &self.engine.core.handles;
        handles.live(id).ok_or_else(|| {
            handles.death(id, self.engine.core.frame()).unwrap_or_else(|| self.wrong_type(T::KIND.name()))
        })
    }

    /// Reads an argument of any type, refusing only one that is stale or dead.
    pub fn check_any(&mut self) -> Result<i32> {
        let position = self.advance();
        let light = self.lua.light(position);
        if let Some((_, serial)) =
            light.any_temp().filter(|(_, serial)| self.engine.stingray.temps.slot_of(*serial).is_none())
        {
            return Err(self.engine.stingray.stale_temp(serial));
        }
        if let Some(value) = self.usable(position)? {
            value.note_read();
        }
        self.handle_at(position)
            .and_then(|id| self.engine.core.handles.death(id, self.engine.core.frame()))
            .map_or(Ok(position), Err)
    }

    pub fn check_rest(&mut self) -> Result<()> {
        (0..self.remaining()).try_for_each(|_| self.check_any().map(drop))
    }

    /// Of any kind, live or dead. A physics world counts as its world.
    pub fn handle_at(&self, position: i32) -> Option<HandleId> {
        let object = || self.lua.full::<ObjectRef>(position).map(|object| object.get().0);
        let world = || self.lua.full::<WorldRef>(position).map(|world| world.get().0);
        let physics = || self.lua.full::<PhysicsRef>(position).map(|physics| physics.get().0);
        self.lua.light(position).any_handle().map(|(_, id)| id).or_else(world).or_else(physics).or_else(object)
    }

    /// Reads a live handle of a declared type.
    pub fn instance(&mut self, of: &str) -> Result<Handle<Instance>> {
        let id = self.next_light().as_handle(Instance::KIND);
        self.advance();
        let fits = |id: &HandleId| self.engine.core.handles.find(*id).is_none_or(|entry| entry.kind.name() == of);
        self.live(id.filter(fits).ok_or_else(|| self.wrong_type(of))?)
    }
}

macro_rules! handle_args {
    ($($object:ty),*) => {$(
        impl Arg<'_> for Handle<$object> {
            #[inline(always)]
            fn read(call: &mut Call) -> Result<Self> {
                let (light, kind) = (call.lua.light(call.advance()), <$object>::KIND);
                call.live(light.as_handle(kind).ok_or_else(|| call.wrong_type(kind.name()))?)
            }
        }
    )*};
}
handle_args!(Unit, Actor, Level, Package);

impl<'a, T: Payload> Arg<'a> for Full<'a, T> {
    #[inline(always)]
    fn read(call: &mut Call<'a>) -> Result<Self> {
        call.lua.full(call.advance()).ok_or_else(|| call.wrong_type(T::KIND.name()))
    }
}

impl Arg<'_> for Handle<World> {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        let world: Full<WorldRef> = call.args()?;
        call.live(world.get().0)
    }
}

/// A live PhysicsWorld, as its world.
pub struct Physics(pub Handle<World>);

impl Arg<'_> for Physics {
    fn read(call: &mut Call) -> Result<Self> {
        let physics: Full<PhysicsRef> = call.args()?;
        call.live(physics.get().0).map(Self)
    }
}

/// Index 0 is the root under either base, since scripts written for base 0 may not have said so.
impl Arg<'_> for NodeIndex {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        Ok(Self((usize::read(call)? as u32).saturating_sub(call.engine.stingray.index_base)))
    }
}

/// A position from 1 to `N`, read as one from 0.
pub struct OneTo<const N: usize>(pub usize);

impl<const N: usize> Arg<'_> for OneTo<N> {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        let number = f64::read(call)?;
        match (1.0..=N as f64).contains(&number) && number.fract() == 0.0 {
            true => Ok(Self(number as usize - 1)),
            false => Err(call.wrong_value(&format!("a whole number from 1 to {N}"), "elements count from 1")),
        }
    }
}

impl<const N: usize> Arg<'_> for [f32; N] {
    #[inline(always)]
    fn read(call: &mut Call) -> Result<Self> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = call.args()?;
        }
        Ok(numbers)
    }
}

macro_rules! tuple_args {
    ($(($($part:ident),*))*) => {$(
        impl<'a, $($part: Arg<'a>),*> Arg<'a> for ($($part,)*) {
            #[inline(always)]
            fn read(_call: &mut Call<'a>) -> Result<Self> {
                Ok(($($part::read(_call)?,)*))
            }
        }
    )*};
}
tuple_args!(()(A, B)(A, B, C)(A, B, C, D));
