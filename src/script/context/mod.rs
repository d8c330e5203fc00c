//! What bindings work on, and what becomes of errors and alarms.

mod state;
pub mod uncaught;

pub use state::{Context, panic_message};
pub use uncaught::describe;
