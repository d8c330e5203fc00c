//! Finds out who holds what, by walking the Lua heap and the engine's references into it.

mod census;
mod leftovers;
mod paths;
mod questions;
mod reached;
mod roots;
mod scope;
mod steps;
mod targets;
mod variables;
mod walk;
mod wording;

pub use census::{Census, Headcount, Population};
pub use paths::HoldingSlot;
pub use questions::Heap;
pub use scope::Scope;
pub use targets::{Node, Target, targets_of};
pub use variables::{Trail, Unfolder, Variable, entries};
pub use wording::describe;
