//! The only unsafe code in the project: LuaJIT's C API, behind safe types.
//!
//! One rule keeps it sound. Any Lua call that allocates can run a finaliser, which can call a
//! binding, or can raise an error that unwinds through Rust. So while the [`Context`] is borrowed,
//! only a [`reader::Reader`] touches Lua, and it never allocates; a [`writer::Writer`] is used only
//! once the borrow and the panic guard have both been left.
//!
//! [`Context`]: super::context::Context

#![allow(unsafe_code)]

mod constants;
mod entry;
mod frames;
mod heap;
mod hook;
mod install;
mod memory;
mod reader;
mod slots;
mod state;
mod unreal;
mod userdata;
mod watchdog;
mod writer;

pub use entry::{CFunction, c_function};
pub use frames::{Callee, Level};
pub use heap::{Activation, HeapValue};
pub use reader::{LuaType, MainThread, Reader};
pub use state::{Outcome, Vm};
pub use userdata::{Full, Payload};
pub use watchdog::{Alarm, Watch, Watchdog};
pub use writer::Writer;

/// Tables that we keep in the registry, under these integer keys.
mod registry {
    use std::ffi::c_int;

    use crate::capture::UserdataKind;
    use crate::script::bind::Family;

    /// The Lua values that the engine holds, by `LuaRef`.
    pub const REFS: c_int = 1;
    /// The functions through which the runner enters Lua.
    pub const ENTRY_POINTS: c_int = 2;
    pub const ERROR_HANDLER: c_int = 3;
    /// The userdata of Unreal's objects by `HandleId`, held weakly.
    pub const OBJECTS: c_int = 4;
    /// What `require` has loaded, by name.
    pub const MODULES: c_int = 5;
    /// The engine's tables, by name.
    pub const ENGINE: c_int = 6;
    /// What the mod framework holds, by the name that a path to it starts with.
    pub const ROOTS: c_int = 7;

    /// The tables that are among functions' constants, as keys.
    pub const PLANTED: c_int = 8;

    pub fn metatable(kind: UserdataKind) -> c_int {
        9 + kind as c_int
    }

    pub fn methods(family: Family) -> c_int {
        32 + family as c_int
    }
}
