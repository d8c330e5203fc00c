//! What assets weigh with all that they load, and what each hard reference costs.

mod graph;
mod holding;
mod inclusive;
mod savings;
#[cfg(test)]
mod tests;

pub use graph::{Edge, HardGraph};
pub use holding::Holding;
pub use inclusive::inclusive_bytes;
pub use savings::{Saving, Weights};
