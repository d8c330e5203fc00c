//! Packages and resources on their way into and out of memory.

use super::place::index_type;
use super::{Frame, Moment};

index_type!(AssetId);

/// Where a size comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeSource {
    OnDisk,
    /// Stated in `tenure.toml`.
    Declared,
    /// The file is not at hand, so its load time is assumed.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct AssetRecord {
    pub name: String,
    /// The resource type: `package`, `unit`, `texture`.
    pub kind: String,
    /// Its own bytes, without its parts'.
    pub bytes: u64,
    pub size_source: SizeSource,
    /// What a package holds. It is resident once all of them are.
    pub parts: Vec<AssetId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadState {
    Queued,
    Loading,
    Resident,
    Freed,
}

impl LoadState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Loading => "loading",
            Self::Resident => "resident",
            Self::Freed => "freed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AssetChange {
    Became(LoadState),
    /// From here on scripts may use what the package holds.
    Flushed,
    /// A script waited for it.
    Stalled {
        ms: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct AssetEvent {
    pub asset: AssetId,
    pub change: AssetChange,
    /// The simulated time in frames. Reads end between frames, so it can precede `moment.frame`.
    pub time: f64,
    pub moment: Moment,
}

#[derive(Default)]
pub struct AssetChanges {
    pub defined: Vec<AssetRecord>,
    pub events: Vec<AssetEvent>,
}

#[derive(Default)]
pub struct Assets {
    pub records: Vec<AssetRecord>,
    events: Vec<Vec<AssetEvent>>,
}

impl Assets {
    pub(super) fn apply(&mut self, changes: AssetChanges) {
        self.records.extend(changes.defined);
        self.events.resize_with(self.records.len(), Vec::new);
        for event in changes.events {
            self.events[event.asset.index()].push(event);
        }
    }

    pub fn events(&self, asset: AssetId) -> &[AssetEvent] {
        self.events.get(asset.index()).map_or(&[], Vec::as_slice)
    }

    pub fn events_until(&self, asset: AssetId, frame: Frame) -> &[AssetEvent] {
        let events = self.events(asset);
        &events[..events.partition_point(|event| event.moment.frame <= frame)]
    }

    /// Its state at the end of `frame`, and the frame in which it got there.
    pub fn state_at(&self, asset: AssetId, frame: Frame) -> Option<(LoadState, Frame)> {
        self.events_until(asset, frame).iter().rev().find_map(|event| match event.change {
            AssetChange::Became(state) => Some((state, event.moment.frame)),
            AssetChange::Flushed | AssetChange::Stalled { .. } => None,
        })
    }

    /// Its bytes with those of its parts.
    pub fn total_bytes(&self, asset: AssetId) -> u64 {
        let record = &self.records[asset.index()];
        record.bytes + record.parts.iter().map(|part| self.records[part.index()].bytes).sum::<u64>()
    }
}
