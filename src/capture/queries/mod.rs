//! Questions that need several parts of a capture.

mod changes;
mod findings;
mod hooks;
mod tested;

pub use changes::Made;
pub use hooks::HookState;
pub use tested::{Share, Skipped, Tested, Unrun};
