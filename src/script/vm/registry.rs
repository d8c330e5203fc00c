//! Tables that we keep in the registry, under these integer keys. Lua 5.4 has the first three for itself.

use std::ffi::c_int;

use crate::capture::UserdataKind;

/// The Lua values that the engine holds, by `LuaRef`.
pub const REFS: c_int = 4;
/// The functions through which the runner enters Lua.
pub const ENTRY_POINTS: c_int = 5;
pub const ERROR_HANDLER: c_int = 6;
/// The userdata of Unreal's objects by `HandleId`, held weakly.
pub const OBJECTS: c_int = 7;
/// What `require` has loaded, by name.
pub const MODULES: c_int = 8;
/// The engine's tables, by name.
pub const ENGINE: c_int = 9;
/// What the mod framework holds, by the name that a path to it starts with.
pub const ROOTS: c_int = 10;
/// The tables that are among functions' constants, as keys.
pub const PLANTED: c_int = 11;
/// The main thread, and then each coroutine that the one before has resumed.
pub const THREADS: c_int = 12;
pub const ERRAND_THREAD: c_int = 13;

pub fn metatable(kind: UserdataKind) -> c_int {
    14 + kind as c_int
}

pub fn methods(family: u8) -> c_int {
    36 + c_int::from(family)
}
