//! Questions that need several parts of a capture.

mod changes;
mod hooks;
mod outdated;
mod unrun;

pub use changes::Made;
pub use hooks::HookState;
pub use unrun::{Share, Unrun};
