//! What the collector owns, counted by the line that made it.

use super::place::index_type;
use super::{Frame, Moment, Site};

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
}

impl UserdataKind {
    pub const ALL: [Self; 7] = [
        Self::Vector3Box,
        Self::QuaternionBox,
        Self::Matrix4x4Box,
        Self::ActorBox,
        Self::Raycast,
        Self::World,
        Self::PhysicsWorld,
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
        }
    }
}

/// Running totals since the run began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub made: u64,
    pub collected: u64,
}

impl Tally {
    pub fn live(self) -> u64 {
        self.made - self.collected
    }

    pub fn since(self, earlier: Self) -> Self {
        Self { made: self.made - earlier.made, collected: self.collected - earlier.collected }
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { made: self.made + other.made, collected: self.collected + other.collected }
    }
}

/// The tally of each [`UserdataKind`].
pub type UserdataTotals = [Tally; UserdataKind::ALL.len()];

#[derive(Clone, Debug)]
pub struct UserdataLine {
    pub kind: UserdataKind,
    pub site: Site,
    /// What one of them takes on the Lua heap.
    pub bytes_each: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Collection {
    /// Has a line if a script asked for it.
    pub moment: Moment,
    pub collected: u64,
    pub took_ms: f64,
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
    pub collections: Vec<Collection>,
    histories: Vec<Vec<(Frame, Tally)>>,
}

impl Userdata {
    pub(super) fn apply(&mut self, frame: Frame, changes: UserdataChanges) {
        self.lines.extend(changes.lines);
        self.histories.resize_with(self.lines.len(), Vec::new);
        for (line, tally) in changes.counts {
            self.histories[line.index()].push((frame, tally));
        }
        self.collections.extend(changes.collections);
    }

    /// A line's totals at the end of `frame`.
    pub fn tally(&self, line: UserdataLineId, frame: Frame) -> Tally {
        self.last_tally(line, |since| since <= frame)
    }

    /// What a line made and lost within `frame`.
    pub fn change_in(&self, line: UserdataLineId, frame: Frame) -> Tally {
        self.tally(line, frame).since(self.last_tally(line, |since| since < frame))
    }

    fn last_tally(&self, line: UserdataLineId, counts: impl Fn(Frame) -> bool) -> Tally {
        let history = self.histories.get(line.index()).map_or(&[][..], Vec::as_slice);
        let past = &history[..history.partition_point(|(since, _)| counts(*since))];
        past.last().map(|(_, tally)| *tally).unwrap_or_default()
    }
}
