//! The Lua VM, and the engine's API as scripts see it.
//!
//! `raw/` holds everything unsafe. Above it, a binding is a plain function of a [`call::Call`].

mod args;
mod bindings;
mod call;
mod context;
mod heap;
mod light;
mod probes;
mod raw;
mod returns;
mod sites;
mod table;
mod uncaught;
mod watchdog;

pub use context::panic_message;
pub use raw::vm::{Outcome, Vm};
pub use returns::Value;
pub use watchdog::{Watch, Watchdog};
