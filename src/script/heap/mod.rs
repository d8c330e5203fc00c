//! Finds out who holds what, by walking the Lua heap and the engine's references into it.

mod leftovers;
mod paths;
mod questions;
mod targets;
mod walk;
mod wording;

pub use questions::Heap;
pub use wording::describe;
