//! What bindings work on, and what becomes of errors and alarms.

mod host;
mod standing;
mod state;
mod uncaught;

pub use host::{Outcome, panic_message};
pub use state::{ApiNames, Context};
