//! The Lua VM, and the engine's API as scripts see it.
//!
//! `raw/` holds everything unsafe. Above it, a binding is a plain function of a [`call::Call`].

mod args;
mod bindings;
mod call;
mod context;
mod doubts;
mod heap;
mod light;
mod misspelling;
mod raw;
mod returns;
mod sites;
mod stand_ins;
mod table;
mod uncaught;
mod watchdog;

pub use bindings::modelled_functions;
pub use context::panic_message;
pub use raw::{Outcome, Vm};
pub use returns::Value;
pub use watchdog::{Watch, Watchdog};
