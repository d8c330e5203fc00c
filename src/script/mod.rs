//! The Lua VM, and the engine's API as scripts see it.
//!
//! `vm/` holds everything unsafe. Above it, a binding is a plain function of a [`call::Call`].

mod bind;
mod bindings;
mod blame;
mod context;
pub mod debugger;
mod family;
mod heap;
mod payloads;
mod runtime;
mod sites;
mod tags;
mod value;
mod vm;

pub use bindings::modelled_functions;
pub use context::{Outcome, panic_message};
pub use heap::{Census, Headcount, Population, Trail, Variable};
pub use runtime::Runtime;
pub use value::Value;
pub use vm::{Watch, Watchdog};
