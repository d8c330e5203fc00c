//! The only unsafe code in the project: the C API of LuaJIT and of Lua 5.4, behind safe types. Of the rest it knows only
//! a [`Host`].
//!
//! One rule keeps it sound. Any Lua call that allocates can run a finaliser, which can call a
//! binding, or can raise an error that unwinds through Rust. So while the host is borrowed,
//! only a [`Reader`] touches Lua, and it never allocates; a [`Writer`] is used only
//! once the borrow and the panic guard have both been left.

#![allow(unsafe_code)]

mod allocator;
mod api;
mod current;
mod entry;
mod errand;
mod frames;
mod guard;
mod heap;
mod hook;
mod host;
mod install;
mod key_order;
mod library;
mod light;
mod lua54;
mod lua_type;
mod luajit;
mod memory;
mod planting;
mod reader;
mod registry;
mod slots;
mod state;
#[cfg(test)]
mod tests;
mod threads;
mod trigger;
mod unreal;
mod userdata;
mod watchdog;
mod writer;

pub use entry::Function;
pub use frames::{Callee, Footprint, Level, OWN_FOLDER};
pub use heap::{Activation, HeapValue};
pub use hook::update_hooks;
pub use host::{Event, Host};
pub use library::{Functions, Library, LuaTable, Scalar};
pub use light::{Light, PAYLOAD_BITS, TAGS};
pub use lua_type::LuaType;
pub use lua54::hooks::instructions_run;
pub use reader::Reader;
pub use state::Vm;
pub use userdata::{Full, Holds, Kind, Payload};
pub use watchdog::{Alarm, Watch, Watchdog};
pub use writer::{Push, Writer};
