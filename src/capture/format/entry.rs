//! What a file is a list of, in the working types.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::capture::batch::{Batch, End};
use crate::capture::catalog::{AssetRecord, Catalog};
use crate::capture::kept::Snapshot;
use crate::capture::place::Frame;

pub enum Entry {
    /// The first, and no other.
    Project(Heading),
    Batch(Box<Batch>),
    Snapshot(Arc<Snapshot>),
    /// All of them, in place of the earlier ones.
    Bookmarks(BTreeMap<Frame, String>),
    End(End),
}

#[derive(Default)]
pub struct Heading {
    pub name: String,
    pub has_script: bool,
    pub assets: Vec<AssetRecord>,
}

impl Heading {
    pub fn take_catalog(&mut self) -> Catalog {
        Catalog::of(std::mem::take(&mut self.assets))
    }
}
