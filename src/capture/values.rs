//! Copies of values and references to them: their traffic by line, and a picture of who shares what.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::place::{Frame, Moment, Site, index_type};
use super::store::Timeline;

index_type! {
    /// One way of obtaining one type, on one line.
    ValueLineId
}

/// A value's address, as `UE.DataPtr` gives it. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StorageId(pub u64);

impl fmt::Display for StorageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#06x}", self.0 * 16)
    }
}

/// How a line came by a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    New,
    Copy,
    Reference,
    ConstReference,
}

impl Access {
    pub const ALL: [Self; 4] = [Self::New, Self::Copy, Self::Reference, Self::ConstReference];

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Copy => "copy",
            Self::Reference => "reference",
            Self::ConstReference => "const ref",
        }
    }
}

#[derive(Clone, Debug)]
pub struct ValueLine {
    pub site: Site,
    pub type_name: Arc<str>,
    pub access: Access,
}

/// Only copies have bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traffic {
    pub count: u64,
    pub bytes: u64,
}

impl Traffic {
    pub fn since(self, earlier: Self) -> Self {
        Self { count: self.count.saturating_sub(earlier.count), bytes: self.bytes.saturating_sub(earlier.bytes) }
    }
}

#[derive(Default)]
pub struct ValueChanges {
    pub lines: Vec<ValueLine>,
    pub totals: Vec<(ValueLineId, Traffic)>,
}

#[derive(Default)]
pub struct Values {
    pub lines: Vec<(ValueLine, Timeline<Traffic>)>,
}

impl Values {
    pub(super) fn apply(&mut self, frame: Frame, changes: ValueChanges) {
        self.lines.extend(changes.lines.into_iter().map(|line| (line, Timeline::default())));
        for (line, total) in changes.totals {
            self.lines[line.index()].1.push(frame, total);
        }
    }
}

/// The last few values that each line obtained, as one frame left them.
#[derive(Debug, Default)]
pub struct Picture {
    pub storages: Vec<Storage>,
}

/// A value that is part of no other, with the names that lead to it or into it.
#[derive(Debug)]
pub struct Storage {
    pub id: StorageId,
    pub made: Moment,
    pub copy_of: Option<StorageId>,
    pub contents: Arc<Contents>,
    pub names: Vec<StorageName>,
}

#[derive(Debug)]
pub struct StorageName {
    pub moment: Moment,
    pub access: Access,
    /// The parameter that it is.
    pub label: Option<String>,
    /// The way from the storage to the part it names: `[2].Home`.
    pub path: String,
    pub target: StorageId,
    pub dangles: bool,
}

#[derive(Debug)]
pub struct Contents {
    pub type_name: Arc<str>,
    pub summary: String,
    /// How many fields or elements it has. Only the first few hundred have rows.
    pub length: usize,
    pub rows: Vec<ContentsRow>,
}

#[derive(Debug)]
pub struct ContentsRow {
    pub name: String,
    pub address: Option<StorageId>,
    pub text: String,
}

impl Picture {
    /// The storage with that address, or that has a part with it.
    pub fn holding(&self, address: StorageId) -> Option<&Storage> {
        let has_part = |storage: &&Storage| {
            storage.names.iter().any(|name| name.target == address)
                || storage.contents.rows.iter().any(|row| row.address == Some(address))
        };
        self.storages.iter().find(|storage| storage.id == address).or_else(|| self.storages.iter().find(has_part))
    }

    /// An estimate of the memory it takes, leaving out contents that an earlier picture shares.
    pub(super) fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let shared: rustc_hash::FxHashSet<_> =
            earlier.iter().flat_map(|earlier| &earlier.storages).map(|old| Arc::as_ptr(&old.contents)).collect();
        let own = |storage: &Storage| {
            let rows = storage.contents.rows.iter().filter(|_| !shared.contains(&Arc::as_ptr(&storage.contents)));
            256 + storage.names.len() * 128 + rows.map(|row| 96 + row.text.len()).sum::<usize>()
        };
        self.storages.iter().map(own).sum()
    }
}
