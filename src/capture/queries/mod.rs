//! Questions that need several parts of a capture.

mod changes;
mod findings;
mod hooks;
mod parting;
mod tested;

pub use changes::Made;
pub use hooks::HookState;
pub use parting::Parting;
pub use tested::{Share, Skipped, Tested, Unrun};
