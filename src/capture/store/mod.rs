//! How a long recording is kept within a budget: in pages that can go to disk.

mod budget;
mod paged;
mod timeline;

pub use budget::Budget;
pub use paged::{Disk, Item, Paged, Pages};
pub use timeline::{Timeline, Toward};
