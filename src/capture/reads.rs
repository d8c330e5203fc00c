//! The disk's reads in their order, and from those where the time of each load went.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::{AssetId, AssetOrigin, AssetRecord, SizeSource};
use super::place::{Frame, MS_PER_FRAME, Moment, Site};

/// How long a package takes when its size is unknown.
const ASSUMED_FRAMES: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadSpeed {
    pub latency_ms: f64,
    pub bytes_per_ms: f64,
}

impl ReadSpeed {
    /// A Stingray package is one bundle on disk, so it pays the latency and its resources only their bytes.
    pub fn frames_for(self, AssetRecord { origin, kind, bytes, size_source, .. }: &AssetRecord) -> f64 {
        let bytes_ms = *bytes as f64 / self.bytes_per_ms;
        match kind.as_str() {
            "package" if *size_source == SizeSource::Unknown => ASSUMED_FRAMES,
            kind if kind == "package" || *origin == AssetOrigin::Unreal => (self.latency_ms + bytes_ms) / MS_PER_FRAME,
            _ => bytes_ms / MS_PER_FRAME,
        }
    }
}

/// Times are in frames. The clock stands still while a script blocks, so then several reads have one start.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub asset: AssetId,
    pub start: f64,
    pub frames: f64,
    /// The line that asked for it.
    pub site: Site,
}

/// From one request for an asset until it is in memory, has failed or is given up.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub requested: f64,
    pub frame: Frame,
    site: Site,
    first_read: usize,
    /// Whether that one had begun before the request.
    came_late: bool,
    /// The count of reads by then.
    end: Option<usize>,
}

impl Load {
    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }
}

/// The reads of one line's other loads.
#[derive(Clone, Debug)]
pub struct Blocker {
    pub site: Site,
    pub assets: u64,
    pub ms: f64,
    pub longest: Read,
}

#[derive(Clone, Debug, Default)]
pub struct LoadTime {
    /// Until the first of its own reads.
    pub queued_ms: f64,
    /// Between its own reads.
    pub waiting_ms: f64,
    pub reading_ms: f64,
    /// The part of the first two in which the disk was idle, as stress or a scenario held the load back.
    pub held_back_ms: f64,
    pub is_over: bool,
    pub own: Vec<Read>,
    /// The longest first.
    pub behind: Vec<Blocker>,
}

impl LoadTime {
    pub fn ms(&self) -> f64 {
        self.queued_ms + self.waiting_ms + self.reading_ms
    }

    /// What the reading would be shorter by with only these assets.
    pub fn ms_saved(&self, still_loads: impl Fn(AssetId) -> bool) -> f64 {
        self.own.iter().filter(|read| !still_loads(read.asset)).map(|read| read.frames * MS_PER_FRAME).sum()
    }
}

#[derive(Default)]
pub struct Reads {
    /// Without it nothing is kept here, as for a capture of version 1.
    pub speed: Option<ReadSpeed>,
    all: Vec<Read>,
    is_reading: bool,
    loads: FxHashMap<AssetId, Vec<Load>>,
}

impl Reads {
    pub(super) fn request(&mut self, asset: AssetId, requested: f64, Moment { frame, site, .. }: Moment) {
        if self.speed.is_some() {
            let (first_read, came_late) = (self.all.len() - usize::from(self.is_reading), self.is_reading);
            self.loads.entry(asset).or_default().push(Load {
                requested,
                frame,
                site,
                first_read,
                came_late,
                end: None,
            });
        }
    }

    pub(super) fn begin(&mut self, asset: AssetId, record: &AssetRecord, start: f64) {
        if let Some((speed, load)) = self.speed.zip(self.loads.get(&asset).and_then(|loads| loads.last())) {
            self.all.push(Read { asset, start, frames: speed.frames_for(record), site: load.site });
            self.is_reading = true;
        }
    }

    pub(super) fn end(&mut self, asset: AssetId, time: f64, was_given_up: bool) {
        let Some(load) = self.loads.get_mut(&asset).and_then(|loads| loads.last_mut()).filter(|it| it.end.is_none())
        else {
            return;
        };
        load.end = Some(self.all.len());
        if let Some(read) = self.all.last_mut().filter(|read| self.is_reading && read.asset == asset) {
            self.is_reading = false;
            read.frames = if was_given_up { read.frames.min(time - read.start) } else { read.frames };
        }
    }

    /// Lets go of the loads that were asked for before that frame, and of the reads that only they need.
    pub(super) fn forget(&mut self, since: Frame) {
        for loads in self.loads.values_mut() {
            loads.retain(|load| load.frame >= since || !load.is_over());
            loads.shrink_to(2 * loads.len());
        }
        let needed = self.loads.values().filter_map(|loads| Some(loads.first()?.first_read)).min();
        let count = needed.unwrap_or(self.all.len()).min(self.all.len() - usize::from(self.is_reading));
        self.all.drain(..count);
        for load in self.loads.values_mut().flatten() {
            (load.first_read, load.end) = (load.first_read - count, load.end.map(|end| end - count));
        }
    }

    /// The latest by that frame, or else the first.
    pub fn load_at(&self, asset: AssetId, frame: Frame) -> Option<&Load> {
        let loads = self.loads.get(&asset)?;
        loads.get(loads.partition_point(|load| load.frame <= frame).saturating_sub(1))
    }

    pub fn under_way_at(&self, time: f64) -> Option<&Read> {
        let begun = &self.all[..self.all.partition_point(|read| read.start <= time)];
        begun.last().filter(|read| time < read.start + read.frames)
    }

    /// Its place among the reads. It grows while the load is under way.
    pub fn span(&self, load: &Load) -> Range<usize> {
        load.first_read..load.end.unwrap_or(self.all.len())
    }

    /// `parts` are what loads with the asset.
    pub fn time_of(&self, asset: AssetId, parts: &[AssetId], load: &Load) -> LoadTime {
        let (own, mut clock) = (FxHashSet::from_iter(parts.iter().chain([&asset])), load.requested);
        let mut time = LoadTime { is_over: load.is_over(), ..LoadTime::default() };
        let mut behind = IndexMap::<Site, Blocker>::new();
        for (place, read) in self.all[self.span(load)].iter().enumerate() {
            let done_before = if place == 0 && load.came_late { (load.requested - read.start).max(0.0) } else { 0.0 };
            let (idle_ms, ms) =
                ((read.start - clock).max(0.0) * MS_PER_FRAME, (read.frames - done_before).max(0.0) * MS_PER_FRAME);
            let is_own = own.contains(&read.asset);
            *if time.own.is_empty() { &mut time.queued_ms } else { &mut time.waiting_ms } +=
                idle_ms + if is_own { 0.0 } else { ms };
            (time.held_back_ms, clock) = (time.held_back_ms + idle_ms, (read.start + read.frames).max(load.requested));
            if is_own {
                time.reading_ms += ms;
                time.own.push(*read);
            } else if ms > 0.0 {
                let blocker =
                    behind.entry(read.site).or_insert(Blocker { site: read.site, assets: 0, ms: 0.0, longest: *read });
                (blocker.assets, blocker.ms) = (blocker.assets + 1, blocker.ms + ms);
                blocker.longest = if read.frames > blocker.longest.frames { *read } else { blocker.longest };
            }
        }
        time.behind = behind.into_values().collect();
        time.behind.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        time
    }
}
