//! The C API of whichever Lua this thread has, with LuaJIT's signatures. `lua54/exports.cpp` gives Lua 5.4 those.

use std::ffi::{c_char, c_int, c_void};

use mlua::ffi::{self, lua_Alloc, lua_CFunction, lua_State};

use super::current::is_54;
use super::lua54;

/// `lua_Debug`. The two agree as far as `source`.
#[repr(C)]
pub union Record {
    pub jit: std::mem::ManuallyDrop<ffi::lua_Debug>,
    pub lua54: lua54::layout::Debug,
}

// SAFETY, for every block in it: all zeros is a valid record of either kind, and so is any that Lua has filled.
impl Record {
    pub fn empty() -> Self {
        unsafe { std::mem::zeroed() }
    }

    pub fn head(&self) -> &ffi::lua_Debug {
        unsafe { &self.jit }
    }

    /// The current one, and the function's first and last.
    pub fn lines(&self) -> [c_int; 3] {
        let jit = self.head();
        if is_54() { unsafe { self.lua54.lines } } else { [jit.currentline, jit.linedefined, jit.lastlinedefined] }
    }
}

/// `$jit` names the module that has LuaJIT's function.
macro_rules! functions {
    ($($jit:ident::$name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        #[allow(non_snake_case)]
        pub unsafe fn $name(state: *mut lua_State $(, $parameter: $type)*) $(-> $result)? {
            unsafe extern "C-unwind" {
                #[link_name = concat!("tenure_", stringify!($name))]
                fn of_54(state: *mut lua_State $(, $parameter: $type)*) $(-> $result)?;
            }
            // SAFETY: the caller keeps the function's contract, and the state is of this thread's Lua.
            unsafe { if is_54() { of_54(state $(, $parameter)*) } else { $jit::$name(state $(, $parameter)*) } }
        }
    )*};
}

/// Those that mlua lacks, or declares with other types.
mod own {
    use std::ffi::{c_char, c_int, c_void};

    use mlua::ffi::{self, lua_State};

    use crate::script::vm::api::Record;

    unsafe extern "C-unwind" {
        /// As if it returned, so that it can be a tail call.
        pub fn lua_error(state: *mut lua_State) -> c_int;
        pub fn lua_upvalueid(state: *mut lua_State, function: c_int, index: c_int) -> *mut c_void;
        pub fn lua_getstack(state: *mut lua_State, level: c_int, record: *mut Record) -> c_int;
        pub fn lua_getinfo(state: *mut lua_State, what: *const c_char, record: *mut Record) -> c_int;
        pub fn lua_getlocal(state: *mut lua_State, record: *const Record, index: c_int) -> *const c_char;
    }

    pub unsafe fn push_globals(state: *mut lua_State) {
        // SAFETY: the caller promises a live state.
        unsafe { ffi::lua_pushvalue(state, ffi::LUA_GLOBALSINDEX) }
    }

    /// Its pushes grow the stack by themselves.
    pub unsafe fn make_room(_: *mut lua_State, _: c_int) {}
}

functions! {
    ffi::lua_close();
    ffi::luaL_openlibs();
    ffi::lua_getallocf(data: *mut *mut c_void) -> lua_Alloc;
    ffi::lua_setallocf(allocate: lua_Alloc, data: *mut c_void);
    ffi::lua_gc(what: c_int, data: c_int) -> c_int;
    ffi::lua_status() -> c_int;

    ffi::lua_gettop() -> c_int;
    ffi::lua_settop(index: c_int);
    ffi::lua_remove(index: c_int);
    ffi::lua_replace(index: c_int);
    own::make_room(slots: c_int);

    ffi::lua_type(index: c_int) -> c_int;
    ffi::lua_isnumber(index: c_int) -> c_int;
    ffi::lua_iscfunction(index: c_int) -> c_int;
    ffi::lua_rawequal(a: c_int, b: c_int) -> c_int;
    ffi::lua_tonumber(index: c_int) -> f64;
    ffi::lua_tolstring(index: c_int, length: *mut usize) -> *const c_char;
    ffi::lua_touserdata(index: c_int) -> *mut c_void;
    ffi::lua_tothread(index: c_int) -> *mut lua_State;
    ffi::lua_objlen(index: c_int) -> usize;

    ffi::lua_pushnil();
    ffi::lua_pushboolean(value: c_int);
    ffi::lua_pushnumber(value: f64);
    ffi::lua_pushlstring_(text: *const c_char, length: usize);
    ffi::lua_pushlightuserdata(bits: *mut c_void);
    ffi::lua_pushcclosure(body: lua_CFunction, upvalues: c_int);
    ffi::lua_pushvalue(index: c_int);
    ffi::lua_pushthread() -> c_int;
    own::push_globals();
    ffi::lua_createtable(items: c_int, fields: c_int);
    ffi::lua_newthread() -> *mut lua_State;
    ffi::lua_newuserdata(size: usize) -> *mut c_void;
    ffi::lua_getfenv(index: c_int);
    ffi::lua_setfenv(index: c_int) -> c_int;

    ffi::lua_gettable_(index: c_int);
    ffi::lua_getfield_(index: c_int, key: *const c_char);
    ffi::lua_rawget_(index: c_int);
    ffi::lua_rawgeti_(index: c_int, key: c_int);
    ffi::lua_rawset(index: c_int);
    ffi::lua_rawseti_(index: c_int, key: c_int);
    ffi::lua_next(index: c_int) -> c_int;
    ffi::lua_getmetatable(index: c_int) -> c_int;
    ffi::lua_setmetatable(index: c_int) -> c_int;

    ffi::lua_call(arguments: c_int, results: c_int);
    ffi::lua_pcall(arguments: c_int, results: c_int, handler: c_int) -> c_int;
    own::lua_error() -> c_int;
    ffi::luaL_callmeta(index: c_int, event: *const c_char) -> c_int;
    ffi::luaL_loadbuffer(source: *const c_char, length: usize, name: *const c_char) -> c_int;

    own::lua_getstack(level: c_int, record: *mut Record) -> c_int;
    own::lua_getinfo(what: *const c_char, record: *mut Record) -> c_int;
    own::lua_getlocal(record: *const Record, index: c_int) -> *const c_char;
    ffi::lua_getupvalue(function: c_int, index: c_int) -> *const c_char;
    own::lua_upvalueid(function: c_int, index: c_int) -> *mut c_void;
}

unsafe extern "C-unwind" {
    /// For Lua 5.4 alone: a C function that calls its upvalue.
    pub fn tenure_call_upvalue(state: *mut lua_State) -> c_int;
}

#[inline]
pub unsafe fn lua_pop(state: *mut lua_State, count: c_int) {
    // SAFETY: the caller promises that many values.
    unsafe { lua_settop(state, -count - 1) }
}

pub unsafe fn lua_tostring(state: *mut lua_State, index: c_int) -> *const c_char {
    // SAFETY: the caller promises a valid index.
    unsafe { lua_tolstring(state, index, std::ptr::null_mut()) }
}
