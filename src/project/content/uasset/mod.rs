//! The editor's `.uasset` and `.umap` files.

mod cursor;
mod header;

pub use header::{Header, read};
