//! What `tenure assets` prints.

mod json;
mod scope;
mod text;

pub use json::write_json;
pub use text::{place, totals, write_text};
