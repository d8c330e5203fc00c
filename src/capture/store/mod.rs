//! How a long recording is kept: pages that go to disk, and values that are let go.

mod budget;
mod kept;
mod paged;
mod timeline;

pub use budget::Budget;
pub use kept::{FrameValues, Kept, NotKept, Snapshot};
pub use paged::{Disk, Item, Paged, Pages};
pub use timeline::{Timeline, Toward};
