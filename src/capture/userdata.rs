//! What the collector owns, counted by the line that made it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::place::{Frame, Moment, Site, index_type};
use super::store::{Item, Paged, Timeline};

index_type! {
    /// One kind of userdata made on one line.
    UserdataLineId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UserdataKind {
    Vector3Box,
    QuaternionBox,
    Matrix4x4Box,
    ActorBox,
    Raycast,
    World,
    PhysicsWorld,
    /// An Unreal value, or a reference to one.
    Value,
    Iterator,
    StreamableHandle,
    /// These two stand for things with lifetimes of their own, and are not counted.
    Object,
    StructType,
}

impl UserdataKind {
    /// Those that are counted.
    pub const ALL: [Self; 10] = [
        Self::Vector3Box,
        Self::QuaternionBox,
        Self::Matrix4x4Box,
        Self::ActorBox,
        Self::Raycast,
        Self::World,
        Self::PhysicsWorld,
        Self::Value,
        Self::Iterator,
        Self::StreamableHandle,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vector3Box => "Vector3Box",
            Self::QuaternionBox => "QuaternionBox",
            Self::Matrix4x4Box => "Matrix4x4Box",
            Self::ActorBox => "ActorBox",
            Self::Raycast => "Raycast",
            Self::World => "World",
            Self::PhysicsWorld => "PhysicsWorld",
            Self::Value => "UE value",
            Self::Iterator => "iterator",
            Self::StreamableHandle => "FStreamableHandle",
            Self::Object => "object",
            Self::StructType => "struct type",
        }
    }
}

/// Running totals since the run began. For handles, `collected` counts those that have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub made: u64,
    pub collected: u64,
}

impl Tally {
    pub fn live(self) -> u64 {
        self.made.saturating_sub(self.collected)
    }

    pub fn since(self, earlier: Self) -> Self {
        Self {
            made: self.made.saturating_sub(earlier.made),
            collected: self.collected.saturating_sub(earlier.collected),
        }
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { made: self.made + other.made, collected: self.collected + other.collected }
    }
}

#[derive(Clone, Debug)]
pub struct UserdataLine {
    pub kind: UserdataKind,
    /// The kind's name, or an Unreal value's type.
    pub type_name: Arc<str>,
    pub site: Site,
    /// What one of them takes on the Lua heap.
    pub bytes_each: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Collection {
    /// Has a line if a script asked for it.
    pub moment: Moment,
    pub collected: u64,
    pub took_ms: f64,
}

impl Item for Collection {
    fn key(&self) -> u64 {
        self.moment.frame.0.into()
    }
}

#[derive(Default)]
pub struct UserdataChanges {
    pub lines: Vec<UserdataLine>,
    pub counts: Vec<(UserdataLineId, Tally)>,
    pub collections: Vec<Collection>,
}

#[derive(Default)]
pub struct Userdata {
    pub lines: Vec<UserdataLine>,
    pub collections: Paged<Collection>,
    pub(super) histories: Vec<Timeline<Tally>>,
}

impl Userdata {
    pub(super) fn apply(&mut self, frame: Frame, changes: UserdataChanges) {
        self.lines.extend(changes.lines);
        self.histories.resize_with(self.lines.len(), Timeline::default);
        for (line, tally) in changes.counts {
            self.histories[line.index()].push(frame, tally);
        }
        self.collections.extend(changes.collections);
    }

    /// A line's totals at the end of `frame`.
    pub fn tally(&self, line: UserdataLineId, frame: Frame) -> Tally {
        self.histories[line.index()].at(frame).copied().unwrap_or_default()
    }

    /// What a line made and lost within `frame`.
    pub fn change_in(&self, line: UserdataLineId, frame: Frame) -> Tally {
        self.tally(line, frame).since(self.histories[line.index()].before(frame).copied().unwrap_or_default())
    }
}
