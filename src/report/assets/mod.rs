//! What `tenure assets` prints.

mod json;
mod scope;
mod text;

pub use json::write_json;
pub use scope::Scope;
pub use text::{memory, place, totals, write_text};
