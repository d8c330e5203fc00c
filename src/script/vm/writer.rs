//! Pushes results. Any of this may run a finaliser or raise a Lua error.

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use super::light::Light;
use super::registry;
use super::slots::{self, StackSlot};
use crate::capture::LuaRef;

pub trait Push {
    /// A binding's results are all that it pushes.
    fn push(self, out: &Writer);
}

/// Its public methods only add to the stack, so no order of calls can take from it what is not there.
pub struct Writer {
    pub(super) state: *mut ffi::lua_State,
}

// SAFETY, for every block below: `state` is live and no Rust state is borrowed (see `new`), pushes
// grow LuaJIT's stack by themselves, and each table operation follows the push of its table.
impl Writer {
    /// # Safety
    /// `state` must be live, with the context not borrowed and no panic guard above the caller.
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state }
    }

    #[inline]
    pub fn nil(&self) {
        unsafe { ffi::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn boolean(&self, value: bool) {
        unsafe { ffi::lua_pushboolean(self.state, value.into()) }
    }

    #[inline]
    pub fn number(&self, value: f64) {
        // Some NaNs would pass for other types.
        if value.is_nan() || !unsafe { slots::push(self.state, StackSlot(value.to_bits())) } {
            unsafe { ffi::lua_pushnumber(self.state, value) }
        }
    }

    pub fn bytes(&self, text: &[u8]) {
        unsafe { ffi::lua_pushlstring(self.state, text.as_ptr().cast(), text.len()) };
    }

    #[inline]
    pub fn light(&self, light: Light) {
        if !unsafe { slots::push(self.state, StackSlot::of_light(light)) } {
            unsafe { ffi::lua_pushlightuserdata(self.state, light.bits() as *mut c_void) }
        }
    }

    /// Leaves just `count` of the values that `push` adds, the first ones, with nil for any that it lacks.
    fn exactly(&self, count: c_int, push: impl FnOnce()) {
        let top = unsafe { ffi::lua_gettop(self.state) };
        push();
        unsafe { ffi::lua_settop(self.state, top + count) };
    }

    /// Each callback pushes one value; those of `fields` a key and then a value.
    pub fn table<I, F>(&self, items: Vec<I>, push_item: impl Fn(I), fields: Vec<F>, push_field: impl Fn(F)) {
        let room = |length: usize| length.min(1 << 20) as c_int;
        unsafe { ffi::lua_createtable(self.state, room(items.len()), room(fields.len())) };
        for (index, item) in (1..).zip(items) {
            self.exactly(1, || push_item(item));
            unsafe { ffi::lua_rawseti_(self.state, -2, index) };
        }
        for field in fields {
            self.exactly(2, || push_field(field));
            unsafe { ffi::lua_rawset(self.state, -3) };
        }
    }

    /// Pushes the argument at a position, or nil if there is none.
    pub fn copy(&self, position: c_int) {
        if position > 0 { unsafe { ffi::lua_pushvalue(self.state, position) } } else { self.nil() }
    }

    /// Pushes the value on top once more.
    pub(super) fn duplicate(&self) {
        self.copy(unsafe { ffi::lua_gettop(self.state) });
    }

    pub fn reference(&self, reference: LuaRef) {
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::REFS) };
        self.number(reference.0 as f64);
        unsafe {
            ffi::lua_rawget_(self.state, -2);
            ffi::lua_remove(self.state, -2);
        }
    }

    /// Keeps the value that `push` gives under `reference`, and leaves nothing. Nil lets go of what was kept.
    pub fn keep(&self, reference: LuaRef, push: impl FnOnce()) {
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::REFS) };
        self.number(reference.0 as f64);
        self.exactly(1, push);
        unsafe {
            ffi::lua_rawset(self.state, -3);
            ffi::lua_pop(self.state, 1);
        }
    }

    /// Looks the second argument up in the binding's own table.
    pub fn own_table_field(&self) {
        self.copy(2);
        unsafe { ffi::lua_gettable_(self.state, ffi::lua_upvalueindex(2)) }
    }

    /// Looks the second argument up in the engine's table of this name, if there is one.
    pub fn engine_field(&self, table: &str) {
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ENGINE) };
        self.bytes(table.as_bytes());
        unsafe {
            if ffi::lua_rawget(self.state, -2) == ffi::LUA_TTABLE {
                self.copy(2);
                ffi::lua_rawget_(self.state, -2);
                ffi::lua_remove(self.state, -2);
            }
            ffi::lua_remove(self.state, -2);
        }
    }

    /// Calls one of our Lua functions with a text, and pushes its result.
    fn ask(&self, entry_point: &CStr, text: &str) {
        unsafe {
            ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, registry::ENTRY_POINTS);
            ffi::lua_getfield_(self.state, -1, entry_point.as_ptr());
            ffi::lua_remove(self.state, -2);
            self.bytes(text.as_bytes());
            ffi::lua_call(self.state, 1, 1);
        }
    }

    pub fn stand_in(&self, name: &str) {
        self.ask(c"stand_in", name);
    }

    /// Replaces an argument with a value of that type, if the stock game has one.
    pub(super) fn substitute(&self, position: c_int, of: &str) -> bool {
        self.ask(c"substitute", of);
        let has_one = unsafe { ffi::lua_isnil(self.state, -1) } == 0;
        unsafe { if has_one { ffi::lua_replace(self.state, position) } else { ffi::lua_pop(self.state, 1) } };
        has_one
    }

    pub(super) fn raise(&self, message: String) -> ! {
        self.bytes(message.as_bytes());
        drop(message);
        unsafe { ffi::lua_error(self.state) }
    }
}
