//! The editor's `.uasset` and `.umap` files.

mod cursor;
mod header;
mod registry;
mod summary;
mod versions;

pub use header::{Header, read};
