//! Packages and assets on their way into and out of memory, and what holds them there.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::catalog::{AssetId, AssetRecord, Catalog};
use super::place::{Frame, MS_PER_FRAME, Moment, Site};
use super::reads::{LoadTime, ReadSpeed, Reads};
use crate::text::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadState {
    Queued,
    Loading,
    Resident,
    /// In memory until the next collection, since nothing holds it.
    Unreferenced,
    Freed,
    Failed,
}

impl LoadState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Loading => "loading",
            Self::Resident => "resident",
            Self::Unreferenced => "unreferenced",
            Self::Freed => "freed",
            Self::Failed => "failed",
        }
    }

    pub fn is_in_memory(self) -> bool {
        matches!(self, Self::Resident | Self::Unreferenced)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AssetChange {
    Became(LoadState),
    /// From here on scripts may use what the package holds.
    Flushed,
    CalledBack,
    /// A handle to it was released or cancelled.
    Released,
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

/// One link in a chain of holders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    /// Who holds: `UBody_0.Mesh`, `a Lua variable`.
    pub holder: String,
    /// How: `hard object reference`.
    pub how: Name,
    /// The line that obtained or asked for it.
    pub site: Site,
    /// The holder, if it is an asset. Its own chain comes before.
    pub asset: Option<AssetId>,
}

#[derive(Clone, Copy, Debug)]
pub struct AssetCollection {
    pub frame: Frame,
    pub assets: u64,
    pub bytes: u64,
}

#[derive(Default)]
pub struct AssetChanges {
    /// In the first batch of a run that will be looked at.
    pub speed: Option<ReadSpeed>,
    /// Those that the catalog lacks. Their ids follow its.
    pub defined: Vec<AssetRecord>,
    /// What was asked for by name for the first time, with all that it brings.
    pub groups: Vec<(AssetId, Arc<[AssetId]>)>,
    pub events: Vec<AssetEvent>,
    /// From the outermost holder inward, as far as the nearest other asset. Empty if nothing holds it.
    pub holds: Vec<(AssetId, Vec<Hold>)>,
    pub collections: Vec<AssetCollection>,
}

impl AssetChanges {
    /// An estimate of the memory that it takes in a capture.
    fn bytes(&self) -> usize {
        // With each event's share of the reads, and the spare room of its list.
        self.holds.len() * 256 + 2 * size_of_val(self.events.as_slice())
    }
}

#[derive(Default)]
pub struct Assets {
    pub catalog: Arc<Catalog>,
    pub groups: IndexMap<AssetId, Arc<[AssetId]>>,
    pub collections: Vec<AssetCollection>,
    /// What came into memory without being asked for.
    pub autoloaded: Vec<AssetId>,
    pub reads: Reads,
    /// The times of the first event and the last, in frames.
    pub extent: Option<(f64, f64)>,
    extra: Vec<AssetRecord>,
    events: FxHashMap<AssetId, Vec<AssetEvent>>,
    holds: FxHashMap<AssetId, Vec<(Frame, Vec<Hold>)>>,
    /// Of earlier frames it has only how each asset came to its state.
    pub remembered_from: Frame,
    /// What each batch added, and their sum.
    added: VecDeque<(Frame, usize)>,
    history_bytes: usize,
}

impl Assets {
    pub(super) fn apply(&mut self, frame: Frame, changes: AssetChanges, limit_bytes: Option<usize>) {
        if changes.bytes() > 0 {
            if let Some(limit_bytes) = limit_bytes.filter(|limit| self.history_bytes > *limit) {
                self.forget(frame, limit_bytes / 2);
            }
            self.added.push_back((frame, changes.bytes()));
            self.history_bytes += changes.bytes();
        }
        self.extra.extend(changes.defined);
        self.groups.extend(changes.groups);
        self.collections.extend(changes.collections);
        self.reads.speed = changes.speed.or(self.reads.speed);
        for event in changes.events {
            self.time(&event);
            let events = self.events.entry(event.asset).or_default();
            if events.is_empty() && event.change == AssetChange::Became(LoadState::Resident) {
                self.autoloaded.push(event.asset);
            }
            events.push(event);
        }
        for (asset, holds) in changes.holds {
            self.holds.entry(asset).or_default().push((frame, holds));
        }
    }

    pub(super) fn history_bytes(&self) -> usize {
        self.history_bytes
    }

    fn forget(&mut self, now: Frame, goal_bytes: usize) {
        let before = self.remembered_from;
        while let Some((frame, bytes)) =
            self.added.pop_front_if(|(frame, _)| self.history_bytes > goal_bytes && *frame < now)
        {
            (self.remembered_from, self.history_bytes) = (frame.next(), self.history_bytes - bytes);
        }
        let since = self.remembered_from;
        if since == before {
            return;
        }
        for events in self.events.values_mut() {
            let old = &events[..events.partition_point(|event| event.moment.frame < since)];
            let request = old.iter().rposition(|event| event.change == AssetChange::Became(LoadState::Queued));
            let state = old.iter().rposition(|event| matches!(event.change, AssetChange::Became(_)));
            let kept =
                Vec::from_iter([request.filter(|_| request != state), state].into_iter().flatten().map(|at| old[at]));
            events.splice(..old.len(), kept);
            events.shrink_to(2 * events.len());
        }
        for holds in self.holds.values_mut() {
            holds.drain(..holds.partition_point(|(frame, _)| *frame < since).saturating_sub(1));
        }
        self.collections.retain(|collection| collection.frame >= since);
        self.reads.forget(since);
        self.extent = self.extent.map(|(from, to)| (from.max(f64::from(since.0)).min(to), to));
    }

    fn time(&mut self, &AssetEvent { asset, change, time, moment }: &AssetEvent) {
        let end = if let AssetChange::Stalled { ms } = change { time + ms / MS_PER_FRAME } else { time };
        self.extent = Some(self.extent.map_or((time, end), |(from, to)| (from.min(time), to.max(end))));
        let known = self.catalog.records.len();
        let record = self.catalog.records.get(asset.index()).unwrap_or_else(|| &self.extra[asset.index() - known]);
        match change {
            AssetChange::Became(LoadState::Queued) => self.reads.request(asset, time, moment),
            AssetChange::Became(LoadState::Loading) => self.reads.begin(asset, record, time),
            AssetChange::Became(state) => self.reads.end(asset, time, state == LoadState::Freed),
            _ => {}
        }
    }

    /// Of its latest load by that frame, or else of its first.
    pub fn load_time(&self, asset: AssetId, frame: Frame) -> Option<LoadTime> {
        let parts = self.groups.get(&asset).map_or(&[][..], |parts| parts);
        Some(self.reads.time_of(asset, parts, self.reads.load_at(asset, frame)?))
    }

    pub fn count(&self) -> usize {
        self.catalog.records.len() + self.extra.len()
    }

    pub fn get(&self, asset: AssetId) -> Option<&AssetRecord> {
        self.catalog.records.get(asset.index()).or_else(|| self.extra.get(asset.index() - self.catalog.records.len()))
    }

    pub fn events(&self, asset: AssetId) -> &[AssetEvent] {
        self.events.get(&asset).map_or(&[], Vec::as_slice)
    }

    pub fn events_until(&self, asset: AssetId, frame: Frame) -> &[AssetEvent] {
        let events = self.events(asset);
        &events[..events.partition_point(|event| event.moment.frame <= frame)]
    }

    /// Its state at the end of `frame`, and the frame in which it got there.
    pub fn state_at(&self, asset: AssetId, frame: Frame) -> Option<(LoadState, Frame)> {
        self.events_until(asset, frame).iter().rev().find_map(|event| match event.change {
            AssetChange::Became(state) => Some((state, event.moment.frame)),
            _ => None,
        })
    }

    /// Each asset that was in memory as `frame` ended: the line that last asked for it, and its bytes.
    pub fn resident_at(&self, frame: Frame) -> impl Iterator<Item = (Site, u64)> {
        let ids =
            self.events.keys().filter(move |id| self.state_at(**id, frame).is_some_and(|(it, _)| it.is_in_memory()));
        ids.map(move |id| {
            let request =
                self.events_until(*id, frame).iter().rfind(|it| it.change == AssetChange::Became(LoadState::Queued));
            (request.map_or(Site::ENGINE, |event| event.moment.site), self[*id].memory_bytes)
        })
    }

    /// Why it was in memory as `frame` ended, from the outermost holder inward.
    pub fn chain(&self, asset: AssetId, frame: Frame) -> Vec<&Hold> {
        const LONGEST: usize = 200;
        let own = |asset: AssetId| {
            let holds = self.holds.get(&asset)?;
            Some(&holds[..holds.partition_point(|(since, _)| *since <= frame)].last()?.1)
        };
        let stretches = std::iter::successors(own(asset), |holds| own(holds.first()?.asset?));
        stretches.take(LONGEST).collect::<Vec<_>>().into_iter().rev().flatten().collect()
    }
}

impl std::ops::Index<AssetId> for Assets {
    type Output = AssetRecord;

    fn index(&self, asset: AssetId) -> &AssetRecord {
        self.catalog
            .records
            .get(asset.index())
            .unwrap_or_else(|| &self.extra[asset.index() - self.catalog.records.len()])
    }
}
