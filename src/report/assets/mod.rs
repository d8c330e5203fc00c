//! What `tenure assets` prints.

mod dot;
mod growth;
mod json;
mod scope;
mod text;

pub use dot::write_dot;
pub use growth::Growth;
pub use json::write_json;
pub use scope::Scope;
pub use text::{LEGEND, memory, place, totals, write_text};
