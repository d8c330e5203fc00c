//! The files of a catalog that could not be read, grouped by why.

use std::collections::BTreeMap;

use super::catalog::{AssetRecord, Presence};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Newer,
    Older,
    Cooked,
    LfsPointer,
    Damaged,
}

impl Flaw {
    /// Captures keep only the reason, which is the file's path and then one of these beginnings.
    pub fn of(reason: &str) -> Self {
        let beginnings = [
            (": too new", Self::Newer),
            (": too old", Self::Older),
            (": cooked", Self::Cooked),
            (": a Git LFS pointer", Self::LfsPointer),
        ];
        beginnings.into_iter().find(|(words, _)| reason.contains(words)).map_or(Self::Damaged, |(_, flaw)| flaw)
    }

    /// Its key in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Newer => "newer",
            Self::Older => "older",
            Self::Cooked => "cooked",
            Self::LfsPointer => "lfs_pointer",
            Self::Damaged => "damaged",
        }
    }

    /// What such files are, and what to do about them.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Newer => ("newer than Unreal 5.8", "a later Tenure may read them"),
            Self::Older => ("older than Unreal 4.5", "save them again in the editor"),
            Self::Cooked => ("cooked", "open the editor's own files"),
            Self::LfsPointer => ("left in Git LFS", "run git lfs pull"),
            Self::Damaged => ("damaged", "restore them"),
        }
    }

    pub fn group<'a>(records: impl IntoIterator<Item = &'a AssetRecord>) -> BTreeMap<Self, Vec<&'a AssetRecord>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for record in records {
            if let Presence::Unreadable(reason) = &record.presence {
                groups.entry(Self::of(reason)).or_default().push(record);
            }
        }
        groups
    }
}
