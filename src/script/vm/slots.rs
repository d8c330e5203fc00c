//! A slot of the stack of whichever Lua this thread has.

use mlua::ffi::lua_State;

use super::current::is_54;
use super::light::Light;
use super::lua_type::LuaType;
use super::{lua54, luajit};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum StackSlot {
    Jit(luajit::slots::Slot),
    Lua54(lua54::slots::Slot),
}

/// Calls the function of that name for the Lua that the first argument, a slot, is from.
macro_rules! on_slot {
    ($($path:ident)::+($slot:expr $(, $more:expr)*)) => {
        match $slot {
            $crate::script::vm::slots::StackSlot::Jit(slot) => luajit::$($path)::+(slot $(, $more)*),
            $crate::script::vm::slots::StackSlot::Lua54(slot) => lua54::$($path)::+(slot $(, $more)*),
        }
    };
}
pub(super) use on_slot;

impl StackSlot {
    #[inline]
    pub fn id(self) -> u64 {
        on_slot!(slots::Slot::id(self))
    }

    #[inline]
    pub fn type_of(self) -> LuaType {
        on_slot!(slots::Slot::type_of(self))
    }

    #[inline]
    pub fn is_true(self) -> bool {
        on_slot!(slots::Slot::is_true(self))
    }

    #[inline]
    pub fn is_light(self) -> bool {
        on_slot!(slots::Slot::is_light(self))
    }

    #[inline]
    pub fn double(self) -> Option<f64> {
        on_slot!(slots::Slot::double(self))
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        on_slot!(slots::Slot::integer(self))
    }

    #[inline]
    pub fn light(self) -> Light {
        on_slot!(slots::Slot::light(self))
    }

    /// # Safety
    /// Something must keep the slot's value alive. So too for those below.
    #[inline]
    pub unsafe fn string(self) -> Option<*mut [u8]> {
        unsafe { on_slot!(slots::Slot::string(self)) }
    }

    #[inline]
    pub unsafe fn is_c_function(self) -> bool {
        unsafe { on_slot!(slots::Slot::is_c_function(self)) }
    }

    #[inline]
    pub unsafe fn userdata(self) -> Option<*mut [u8]> {
        unsafe { on_slot!(slots::Slot::userdata(self)) }
    }

    pub unsafe fn bytes(self) -> u64 {
        unsafe { on_slot!(slots::Slot::bytes(self)) }
    }
}

// SAFETY, for every block below: the caller promises a live state, of this thread's Lua.

#[inline]
pub unsafe fn running_function(state: *mut lua_State) -> StackSlot {
    match is_54() {
        true => StackSlot::Lua54(unsafe { lua54::slots::running_function(state) }),
        false => StackSlot::Jit(unsafe { luajit::slots::running_function(state) }),
    }
}

/// Puts it on top, within [`above_top`].
#[inline]
pub unsafe fn lay(state: *mut lua_State, slot: StackSlot) {
    match slot {
        StackSlot::Jit(slot) => unsafe { luajit::slots::lay(state, slot) },
        StackSlot::Lua54(slot) => unsafe { lua54::slots::lay(state, slot) },
    }
}

/// Lets `read` push up to three values without the stack growing, and then drops them, after a panic too.
#[inline]
pub unsafe fn above_top<T>(state: *mut lua_State, read: impl FnOnce() -> T) -> T {
    const ROOM: usize = 3;
    let _scratch = match is_54() {
        true => (None, Some(unsafe { lua54::slots::Scratch::open(state, ROOM) })),
        false => (Some(unsafe { luajit::slots::Scratch::open(state, ROOM) }), None),
    };
    read()
}

/// `table` must be the id of a live table.
#[inline(always)]
pub unsafe fn under_name(table: u64, key: StackSlot) -> Option<StackSlot> {
    match key {
        StackSlot::Jit(key) => {
            unsafe { luajit::tables::under_name(luajit::slots::Slot(table), key) }.map(StackSlot::Jit)
        }
        StackSlot::Lua54(key) => {
            unsafe { lua54::tables::under_name(lua54::slots::Slot::of_table(table), key) }.map(StackSlot::Lua54)
        }
    }
}
