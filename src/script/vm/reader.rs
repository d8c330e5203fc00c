//! Reads the running call's arguments without allocating.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;

use mlua::ffi;

use super::current::{MAIN_THREAD, either, is_54};
use super::light::Light;
use super::lua_type::LuaType;
use super::slots::{self, StackSlot};
use super::{api, lua54, luajit};
use crate::text::words;

/// Positions count from 1. Any other, or one past the last argument, reads as nil.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(super) state: *mut ffi::lua_State,
    /// In a binding it is a constant, so that no read has to ask.
    pub(super) is_54: bool,
    call: PhantomData<&'a ()>,
}

/// Every binding closes over its name, its table, and the name of that.
const NAME: c_int = ffi::lua_upvalueindex(1);
const OWNER: c_int = ffi::lua_upvalueindex(2);
const OWNERS_NAME: c_int = ffi::lua_upvalueindex(3);

// SAFETY, for every block below: `state` is live (see `new`), Lua is asked only about a position that has a value,
// and none of these calls allocates or raises.
impl<'a> Reader<'a> {
    /// # Safety
    /// `state` must be live, and keep what is on its stack for `'a`.
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        unsafe { Self::of_lua(state, is_54()) }
    }

    /// # Safety
    /// As for `new`, and `is_54` must say which Lua this thread has.
    #[inline(always)]
    pub(super) unsafe fn of_lua(state: *mut ffi::lua_State, is_54: bool) -> Self {
        Self { state, is_54, call: PhantomData }
    }

    #[inline(always)]
    pub fn is_54(self) -> bool {
        self.is_54
    }

    #[inline(always)]
    pub fn count(self) -> c_int {
        unsafe { either!(self.is_54 => slots::count(self.state)) as c_int }
    }

    #[inline(always)]
    pub(super) fn slot(self, position: c_int) -> StackSlot {
        match self.is_54 {
            true => StackSlot::Lua54(unsafe { lua54::slots::read(self.state, position) }),
            false => StackSlot::Jit(unsafe { luajit::slots::read(self.state, position) }),
        }
    }

    /// Lets `read` push up to three values without the stack growing, and then drops them.
    #[inline]
    pub(super) fn above_top<T>(self, read: impl FnOnce() -> T) -> T {
        unsafe { slots::above_top(self.state, read) }
    }

    /// Whether the running function has upvalues that the API can read. In a hook or between calls it has none.
    #[inline]
    fn is_in_c_function(self) -> bool {
        unsafe { slots::running_function(self.state).is_c_function() }
    }

    #[inline(always)]
    pub fn type_of(self, position: c_int) -> LuaType {
        self.slot(position).type_of()
    }

    pub fn is_true(self, position: c_int) -> bool {
        self.slot(position).is_true()
    }

    /// As in Lua, a string that spells a number is one.
    #[inline(always)]
    pub fn number(self, position: c_int) -> Option<f64> {
        self.slot(position).double().or_else(|| self.other_number(position))
    }

    #[inline(always)]
    pub fn plain_number(self, position: c_int) -> Option<f64> {
        self.slot(position).double()
    }

    /// In Lua 5.4 a number of that subtype, and in LuaJIT any whole one.
    #[inline]
    pub fn integer(self, position: c_int) -> Option<i64> {
        self.slot(position).integer()
    }

    #[cold]
    fn other_number(self, position: c_int) -> Option<f64> {
        let may_be_one = matches!(self.type_of(position), LuaType::Number | LuaType::String);
        unsafe {
            (may_be_one && api::lua_isnumber(self.state, position) != 0)
                .then(|| api::lua_tonumber(self.state, position))
        }
    }

    /// The bits of one of our light userdata, or else 0.
    #[inline(always)]
    pub fn light(self, position: c_int) -> Light {
        let light = self.slot(position).light();
        debug_assert!(
            light.bits() == 0 || light.address() == unsafe { api::lua_touserdata(self.state, position) } as u64
        );
        light
    }

    #[inline(always)]
    pub fn bytes(self, position: c_int) -> Option<&'a [u8]> {
        // The string stays on the stack, and so alive, until the call returns.
        let bytes = unsafe { &*self.slot(position).string()? };
        debug_assert!(bytes.len() == unsafe { api::lua_objlen(self.state, position) });
        Some(bytes)
    }

    /// The thread that the VM began with. It stands as still as any that is being read.
    pub fn main_thread(self) -> Self {
        Self { state: MAIN_THREAD.get(), ..self }
    }

    /// The text of the error value at `position`.
    pub fn error_text(self, position: c_int) -> String {
        const LONGEST: usize = 2000;
        match (self.bytes(position), self.number(position)) {
            (Some(text), _) => String::from_utf8_lossy(&text[..text.len().min(LONGEST)]).into_owned(),
            (None, Some(number)) => words::number(number, 14),
            (None, None) => format!("an error that is {} value", words::with_article(self.type_of(position).name())),
        }
    }

    pub fn is_main_thread(self) -> bool {
        self.state == MAIN_THREAD.get()
    }

    /// `Unit.alive`, or `Vector3` for a constructor, or `__add`.
    pub fn binding_name(self) -> String {
        match self.binding() {
            (Some(table), name) => [table, name].join("."),
            (None, name) => name.to_owned(),
        }
    }

    /// The same, in its parts.
    pub fn binding(self) -> (Option<&'a str>, &'a str) {
        let text = |upvalue| {
            let is_text = self.is_in_c_function() && unsafe { api::lua_type(self.state, upvalue) } == ffi::LUA_TSTRING;
            if is_text { unsafe { c_text(api::lua_tostring(self.state, upvalue)) } } else { "" }
        };
        (Some(text(OWNERS_NAME)).filter(|table| !table.is_empty()), text(NAME))
    }

    /// Whether the first argument is the table that the binding is in, as after `Mouse:pressed()`.
    #[inline(always)]
    pub fn first_is_own_table(self) -> bool {
        self.type_of(1) == LuaType::Table
            && self.is_in_c_function()
            && unsafe { api::lua_rawequal(self.state, 1, OWNER) != 0 }
    }
}

/// # Safety
/// `text` must be null, or a C string that outlives `'a`.
pub(super) unsafe fn c_text<'a>(text: *const std::ffi::c_char) -> &'a str {
    // SAFETY: as the caller promised.
    if text.is_null() { "" } else { unsafe { CStr::from_ptr(text) }.to_str().unwrap_or_default() }
}
