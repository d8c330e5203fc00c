//! Pushes results. Any of this may run a finaliser or raise a Lua error.

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi;

use super::current::is_54;
use super::light::Light;
use super::reader::Reader;
use super::{api, lua54, luajit, registry};
use crate::capture::LuaRef;

pub trait Push {
    /// A binding's results are all that it pushes.
    fn push(self, out: &Writer);
}

/// Its public methods only add to the stack, so no order of calls can take from it what is not there.
pub struct Writer {
    pub(super) state: *mut ffi::lua_State,
    /// As a reader's.
    is_54: bool,
}

// SAFETY, for every block below: `state` is live and no Rust state is borrowed (see `new`), room
// is made before each few pushes, and each table operation follows the push of its table.
impl Writer {
    /// # Safety
    /// `state` must be live, with the context not borrowed and no panic guard above the caller.
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state, is_54: is_54() }
    }

    /// # Safety
    /// As for `new`, and `is_54` must say which Lua this thread has.
    #[inline(always)]
    pub(super) unsafe fn of_lua(state: *mut ffi::lua_State, is_54: bool) -> Self {
        Self { state, is_54 }
    }

    /// Whatever it gives is good until the next push.
    #[inline(always)]
    pub(super) fn stack(&self) -> Reader<'_> {
        unsafe { Reader::of_lua(self.state, self.is_54) }
    }

    /// For a few pushes. Those of LuaJIT grow its stack by themselves.
    #[inline]
    pub(super) fn make_room(&self) {
        const ROOM: c_int = 8;
        if self.is_54 && unsafe { lua54::slots::room(self.state) } < ROOM as isize {
            unsafe { api::make_room(self.state, 2 * ROOM) }
        }
    }

    #[inline]
    fn lay(&self, slot: lua54::slots::Slot) {
        self.make_room();
        unsafe { lua54::slots::lay(self.state, slot) }
    }

    /// Pushes one of our values in the registry.
    #[inline]
    pub(super) fn registered(&self, key: c_int) {
        self.make_room();
        unsafe { api::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, key) }
    }

    #[inline]
    pub fn nil(&self) {
        self.make_room();
        unsafe { api::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn boolean(&self, value: bool) {
        self.make_room();
        unsafe { api::lua_pushboolean(self.state, value.into()) }
    }

    #[inline]
    pub fn number(&self, value: f64) {
        // In LuaJIT some NaNs would pass for other types.
        if self.is_54 {
            self.lay(lua54::slots::Slot::of_number(value));
        } else if value.is_nan() || !unsafe { luajit::slots::push(self.state, luajit::slots::Slot(value.to_bits())) } {
            unsafe { api::lua_pushnumber(self.state, value) }
        }
    }

    #[inline]
    pub fn integer(&self, value: i64) {
        if self.is_54 { self.lay(lua54::slots::Slot::of_integer(value)) } else { self.number(value as f64) }
    }

    pub fn bytes(&self, text: &[u8]) {
        self.make_room();
        // An empty slice may start anywhere.
        let start = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
        unsafe { api::lua_pushlstring_(self.state, start, text.len()) };
    }

    #[inline]
    pub fn light(&self, light: Light) {
        if self.is_54 {
            self.lay(lua54::slots::Slot::of_light(light));
        } else if !unsafe { luajit::slots::push(self.state, luajit::slots::Slot::of_light(light)) } {
            unsafe { api::lua_pushlightuserdata(self.state, light.address() as *mut c_void) }
        }
    }

    /// Pushes a C function that calls the argument at `position`. Lua 5.4 keeps the caller's line even in a tail call
    /// of that, and LuaJIT never does, so there it is the argument itself.
    pub fn in_c_function(&self, position: c_int) {
        self.copy(position);
        if self.is_54 {
            unsafe { api::lua_pushcclosure(self.state, api::tenure_call_upvalue, 1) }
        }
    }

    /// Leaves just `count` of the values that `push` adds, the first ones, with nil for any that it lacks.
    fn exactly(&self, count: c_int, push: impl FnOnce()) {
        let top = unsafe { api::lua_gettop(self.state) };
        push();
        self.make_room();
        unsafe { api::lua_settop(self.state, top + count) };
    }

    /// Each callback pushes one value; those of `fields` a key and then a value.
    pub fn table<I, F>(&self, items: Vec<I>, push_item: impl Fn(I), fields: Vec<F>, push_field: impl Fn(F)) {
        let room = |length: usize| length.min(1 << 20) as c_int;
        self.make_room();
        unsafe { api::lua_createtable(self.state, room(items.len()), room(fields.len())) };
        for (index, item) in (1..).zip(items) {
            self.exactly(1, || push_item(item));
            unsafe { api::lua_rawseti_(self.state, -2, index) };
        }
        for field in fields {
            self.exactly(2, || push_field(field));
            unsafe { api::lua_rawset(self.state, -3) };
        }
    }

    /// Pushes the argument at a position, or nil if there is none.
    pub fn copy(&self, position: c_int) {
        self.make_room();
        if position > 0 { unsafe { api::lua_pushvalue(self.state, position) } } else { self.nil() }
    }

    /// Pushes the value on top once more.
    pub(super) fn duplicate(&self) {
        self.copy(unsafe { api::lua_gettop(self.state) });
    }

    pub fn reference(&self, reference: LuaRef) {
        self.registered(registry::REFS);
        self.number(reference.0 as f64);
        unsafe {
            api::lua_rawget_(self.state, -2);
            api::lua_remove(self.state, -2);
        }
    }

    /// Keeps the value that `push` gives under `reference`, and leaves nothing. Nil lets go of what was kept.
    pub fn keep(&self, reference: LuaRef, push: impl FnOnce()) {
        self.registered(registry::REFS);
        self.number(reference.0 as f64);
        self.exactly(1, push);
        unsafe {
            api::lua_rawset(self.state, -3);
            api::lua_pop(self.state, 1);
        }
    }

    /// Looks the second argument up in the binding's own table.
    pub fn own_table_field(&self) {
        self.copy(2);
        unsafe { api::lua_gettable_(self.state, ffi::lua_upvalueindex(2)) }
    }

    /// Looks the second argument up in the engine's table of this name, if there is one.
    pub fn engine_field(&self, table: &str) {
        self.registered(registry::ENGINE);
        self.bytes(table.as_bytes());
        unsafe {
            api::lua_rawget_(self.state, -2);
            if api::lua_type(self.state, -1) == ffi::LUA_TTABLE {
                self.copy(2);
                api::lua_rawget_(self.state, -2);
                api::lua_remove(self.state, -2);
            }
            api::lua_remove(self.state, -2);
        }
    }

    /// Calls one of our Lua functions with a text, and pushes its result.
    fn ask(&self, entry_point: &CStr, text: &str) {
        unsafe {
            self.registered(registry::ENTRY_POINTS);
            api::lua_getfield_(self.state, -1, entry_point.as_ptr());
            api::lua_remove(self.state, -2);
            self.bytes(text.as_bytes());
            api::lua_call(self.state, 1, 1);
        }
    }

    pub fn stand_in(&self, name: &str) {
        self.ask(c"stand_in", name);
    }

    /// Replaces an argument with a value of that type, if the stock game has one.
    pub(super) fn substitute(&self, position: c_int, of: &str) -> bool {
        self.ask(c"substitute", of);
        let has_one = unsafe { api::lua_type(self.state, -1) } != ffi::LUA_TNIL;
        unsafe { if has_one { api::lua_replace(self.state, position) } else { api::lua_pop(self.state, 1) } };
        has_one
    }

    pub(super) fn raise(&self, message: String) -> ! {
        self.bytes(message.as_bytes());
        drop(message);
        unsafe { api::lua_error(self.state) };
        unreachable!("an error does not return")
    }
}
