//! Loads assets on the simulated clock, one read at a time. Time is counted in frames.

use std::collections::VecDeque;

use crate::capture::*;

/// How long a package takes when its size is unknown.
const ASSUMED_FRAMES: f64 = 30.0;

struct Asset {
    bytes: u64,
    read_frames: f64,
    parts: Vec<AssetId>,
    state: Option<LoadState>,
    /// How many requests want it in memory.
    holds: u32,
}

#[derive(Default)]
pub struct Streamer {
    latency_ms: f64,
    bytes_per_ms: f64,
    assets: Vec<Asset>,
    queue: VecDeque<AssetId>,
    /// The read under way, and the time it has left.
    reading: Option<(AssetId, f64)>,
    /// Read themselves, each with how many of its parts are known to be resident.
    awaiting_parts: Vec<(AssetId, usize)>,
    frame: Frame,
    resident_bytes: u64,
    changes: AssetChanges,
}

impl Streamer {
    pub fn new(latency_ms: f64, mb_per_second: f64) -> Self {
        Self { latency_ms, bytes_per_ms: mb_per_second * 1000.0, ..Self::default() }
    }

    /// A package is one bundle on disk, so it pays the latency and its parts only their bytes.
    pub fn define(&mut self, record: AssetRecord) -> AssetId {
        let latency_ms = if record.kind == "package" { self.latency_ms } else { 0.0 };
        let read_frames = match record.size_source {
            SizeSource::Unknown => ASSUMED_FRAMES,
            _ => (latency_ms + record.bytes as f64 / self.bytes_per_ms) / MS_PER_FRAME,
        };
        self.assets.push(Asset {
            bytes: record.bytes,
            read_frames,
            parts: record.parts.clone(),
            state: None,
            holds: 0,
        });
        self.changes.defined.push(record);
        AssetId(self.assets.len() as u32 - 1)
    }

    fn with_parts(&self, id: AssetId) -> Vec<AssetId> {
        [id].into_iter().chain(self.assets[id.index()].parts.iter().copied()).collect()
    }

    pub fn is_resident(&self, id: AssetId) -> bool {
        self.assets[id.index()].state == Some(LoadState::Resident)
    }

    pub fn resident_bytes(&self) -> u64 {
        self.resident_bytes
    }

    /// Asks for an asset and its parts. What is in memory or on its way is shared.
    pub fn request(&mut self, id: AssetId, now: Moment) {
        for id in self.with_parts(id) {
            self.assets[id.index()].holds += 1;
            if self.assets[id.index()].holds == 1 {
                self.set_state(id, LoadState::Queued, self.now(), now);
                self.queue.push_back(id);
            }
        }
        self.start_next(self.now());
    }

    /// Undoes one request. What nothing else wants is freed, or never finishes loading.
    pub fn release(&mut self, id: AssetId, now: Moment) {
        for id in self.with_parts(id) {
            self.assets[id.index()].holds -= 1;
            if self.assets[id.index()].holds == 0 {
                self.set_state(id, LoadState::Freed, self.now(), now);
            }
        }
        let wanted = |id: AssetId| self.assets[id.index()].holds > 0;
        self.queue.retain(|id| wanted(*id));
        self.awaiting_parts.retain(|(id, _)| wanted(*id));
        self.reading.take_if(|(id, _)| !wanted(*id));
        self.start_next(self.now());
    }

    /// Lets the time up to the start of `frame` pass.
    pub fn advance(&mut self, frame: Frame) {
        let mut time = self.now();
        self.frame = frame;
        // Rounding must not put a read that ends on a frame's start into the frame after.
        while let Some((id, left)) = self.reading.take_if(|(_, left)| time + *left <= f64::from(frame.0) + 1e-9) {
            time += left;
            self.finish(id, time);
            self.start_next(time);
        }
        if let Some((_, left)) = &mut self.reading {
            *left -= f64::from(frame.0) - time;
        }
    }

    /// Blocks until an asset is resident, and gives the wait in ms. The read under way ends
    /// first, and then this asset's own jump the queue. The frame's clock stands still meanwhile.
    pub fn wait_for(&mut self, id: AssetId) -> f64 {
        if self.is_resident(id) {
            return 0.0;
        }
        let wanted: rustc_hash::FxHashSet<AssetId> = self.with_parts(id).into_iter().collect();
        self.queue.make_contiguous().sort_by_key(|queued| !wanted.contains(queued));
        let mut waited_frames = 0.0;
        while !self.is_resident(id)
            && let Some((read, left)) = self.reading.take()
        {
            waited_frames += left;
            self.finish(read, self.now());
            self.start_next(self.now());
        }
        waited_frames * MS_PER_FRAME
    }

    /// Puts an asset in memory for good and at once, past the queue.
    pub fn autoload(&mut self, id: AssetId, now: Moment) {
        let asset = &mut self.assets[id.index()];
        asset.holds += 1;
        if asset.holds == 1 {
            self.set_state(id, LoadState::Resident, self.now(), now);
        }
    }

    pub fn mark(&mut self, asset: AssetId, change: AssetChange, moment: Moment) {
        self.changes.events.push(AssetEvent { asset, change, time: self.now(), moment });
    }

    pub fn take_changes(&mut self) -> AssetChanges {
        std::mem::take(&mut self.changes)
    }

    fn now(&self) -> f64 {
        f64::from(self.frame.0)
    }

    fn start_next(&mut self, time: f64) {
        if self.reading.is_none()
            && let Some(id) = self.queue.pop_front()
        {
            self.reading = Some((id, self.assets[id.index()].read_frames));
            self.set_state(id, LoadState::Loading, time, Moment::new(self.frame, Site::ENGINE));
        }
    }

    fn finish(&mut self, id: AssetId, time: f64) {
        let mut awaiting = std::mem::take(&mut self.awaiting_parts);
        // First, so that a package that waits for it finds it resident.
        awaiting.insert(0, (id, 0));
        awaiting.retain_mut(|(id, resident)| {
            let parts = &self.assets[id.index()].parts;
            *resident += parts[*resident..].iter().take_while(|part| self.is_resident(**part)).count();
            let waits = *resident < parts.len();
            if !waits {
                self.set_state(*id, LoadState::Resident, time, Moment::new(self.frame, Site::ENGINE));
            }
            waits
        });
        self.awaiting_parts = awaiting;
    }

    fn set_state(&mut self, id: AssetId, state: LoadState, time: f64, moment: Moment) {
        let asset = &mut self.assets[id.index()];
        if asset.state.replace(state) == Some(LoadState::Resident) {
            self.resident_bytes -= asset.bytes;
        }
        if state == LoadState::Resident {
            self.resident_bytes += asset.bytes;
        }
        self.changes.events.push(AssetEvent { asset: id, change: AssetChange::Became(state), time, moment });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn define(streamer: &mut Streamer, kind: &str, bytes: u64, parts: &[AssetId]) -> AssetId {
        let (name, kind, parts) = (String::new(), kind.to_owned(), parts.to_vec());
        streamer.define(AssetRecord { name, kind, bytes, size_source: SizeSource::OnDisk, parts })
    }

    fn two_packages_sharing_a_part() -> (Streamer, AssetId, AssetId) {
        let mut streamer = Streamer::new(2.0, 200.0);
        let [shared, own] = [8_000_000, 2_000_000].map(|bytes| define(&mut streamer, "unit", bytes, &[]));
        let first = define(&mut streamer, "package", 0, &[shared]);
        let second = define(&mut streamer, "package", 0, &[shared, own]);
        streamer.request(first, Moment::default());
        streamer.request(second, Moment::default());
        (streamer, first, second)
    }

    #[test]
    fn reads_take_their_turn_and_a_shared_part_is_read_and_counted_once() {
        let (mut streamer, first, second) = two_packages_sharing_a_part();
        let resident: Vec<_> = (1..=4)
            .map(|frame| {
                streamer.advance(Frame(frame));
                (streamer.is_resident(first), streamer.is_resident(second))
            })
            .collect();
        // 42 ms for the first, then 12 ms more.
        assert_eq!(resident, [(false, false), (false, false), (true, false), (true, true)]);
        assert_eq!(streamer.resident_bytes(), 10_000_000);
        streamer.release(second, Moment::default());
        assert_eq!(streamer.resident_bytes(), 8_000_000);
    }

    #[test]
    fn a_wait_lasts_as_long_as_what_is_left_to_read() {
        let (mut streamer, first, second) = two_packages_sharing_a_part();
        streamer.advance(Frame(1));
        assert!((streamer.wait_for(first) - (42.0 - MS_PER_FRAME)).abs() < 1e-6);
        assert!((streamer.wait_for(second) - 12.0).abs() < 1e-6);
        assert_eq!(streamer.wait_for(second), 0.0);
    }
}
