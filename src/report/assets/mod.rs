//! What `tenure assets` prints.

mod dot;
mod json;
mod scope;
mod text;

pub use dot::write_dot;
pub use json::write_json;
pub use scope::Scope;
pub use text::{memory, place, totals, write_text};
