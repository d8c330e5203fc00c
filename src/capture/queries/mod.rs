//! Questions that need several parts of a capture.

mod changes;
mod findings;
mod hooks;
mod parting;
mod temp_lines;
mod tested;

pub use changes::{LineTally, Made};
pub use hooks::HookState;
pub use parting::Parting;
pub use temp_lines::{TempCounts, TempLines};
pub use tested::{Share, Skipped, Tested, Unrun};
