//! How a long recording is kept within a budget: in pages that can go to disk.

mod budget;
mod disk;
mod paged;
mod timeline;

pub use budget::Budget;
pub use disk::{Disk, Item, Pages, Segment};
pub use paged::Paged;
pub use timeline::{Timeline, Toward};
