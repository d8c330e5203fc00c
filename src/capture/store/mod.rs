//! How a long recording is kept within a budget: in pages that can go to disk.

mod budget;
mod disk;
mod paged;
mod timeline;

pub use budget::Budget;
pub use disk::{Disk, Segment};
pub use paged::{Item, Paged, Pages};
pub use timeline::{Timeline, Toward};
