//! The Lua VM, and the engine's API as scripts see it.
//!
//! `raw/` holds everything unsafe. Above it, a binding is a plain function of a [`call::Call`].

mod bind;
mod bindings;
mod blame;
mod context;
mod heap;
mod light;
mod payloads;
mod sites;
mod vm;

pub use bind::Value;
pub use bindings::modelled_functions;
pub use context::panic_message;
pub use vm::{Outcome, Vm, Watch, Watchdog};
