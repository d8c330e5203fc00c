//! Loads assets on the simulated clock, one read at a time. Time is counted in frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::charge::Charge;
use crate::capture::{
    AssetChange, AssetChanges, AssetEvent, AssetId, AssetOrigin, AssetRecord, Catalog, Frame, LoadState, MS_PER_FRAME,
    Moment, Presence, ReadSpeed, Site,
};
use crate::project::{Stress, normalize};

/// The highest priority first, and then the earliest request.
type Turn = (Reverse<i32>, u64);

/// The priority of what a script asks for and waits on in one call.
pub const BLOCKING: i32 = i32::MAX;

#[derive(Default)]
struct Asset {
    state: Option<LoadState>,
    /// How many want it in memory.
    holds: u32,
    turn: Option<Turn>,
    /// Its place among all the reads that have ended.
    read_as: Option<u64>,
    /// It is not resident until these have been read too.
    parts: Arc<[AssetId]>,
    /// The line that asked for it.
    wanted_at: Site,
    /// Under stress: its read does not begin before this, unless something blocks on it.
    not_before: Frame,
    is_doomed: bool,
    was_asked_for_by_name: bool,
}

#[derive(Default)]
pub struct Streamer {
    catalog: Arc<Catalog>,
    extra: Vec<AssetRecord>,
    /// For those, which the capture keeps too.
    charge: Charge,
    speed: ReadSpeed,
    /// By their ids, as far as any has been named.
    assets: Vec<Asset>,
    queue: BTreeMap<Turn, AssetId>,
    /// The read under way, and the time it has left.
    reading: Option<(AssetId, f64)>,
    /// Read themselves, each with how many of its parts are known to be read.
    awaiting_parts: Vec<(AssetId, usize)>,
    /// The names of those that are not read unless something blocks on them.
    held_back: FxHashSet<String>,
    stress: Option<(Stress, fastrand::Rng)>,
    /// The line that asked for what last became resident.
    last_arrival: Site,
    is_watched: bool,
    tickets: u64,
    frame: Frame,
    resident_bytes: u64,
    /// Those that have come into memory or failed, since this was last emptied.
    pub arrivals: Vec<AssetId>,
    pub changes: AssetChanges,
}

impl Streamer {
    pub fn new(catalog: Arc<Catalog>, latency_ms: f64, mb_per_second: f64) -> Self {
        Self { catalog, speed: ReadSpeed { latency_ms, bytes_per_ms: mb_per_second * 1000.0 }, ..Self::default() }
    }

    /// From now on it tells the capture of each change, which only a window or a file needs.
    pub fn watch(&mut self) {
        self.is_watched = true;
        self.changes.speed = Some(self.speed);
    }

    pub fn stress(&mut self, stress: Stress, seed: u32) {
        self.stress = Some((stress, fastrand::Rng::with_seed(seed.into())));
    }

    pub fn last_arrival(&self) -> Site {
        self.last_arrival
    }

    /// Delays what was asked for by name, so that loads end in any order. Only Unreal's can fail.
    fn draw_luck(&mut self, id: AssetId) {
        let is_unreal = self.stress.is_some() && self.record(id).origin == AssetOrigin::Unreal;
        let Some((stress, random)) = self.stress.as_mut().filter(|_| self.assets[id.index()].was_asked_for_by_name)
        else {
            return;
        };
        // Squared, so that short delays, which change the order by a little, are as common as long ones.
        let delay = (random.f64().powi(2) * f64::from(stress.longest_delay_frames + 1)) as u32;
        let asset = &mut self.assets[id.index()];
        (asset.not_before, asset.is_doomed) =
            (Frame(self.frame.0 + delay + 1), is_unreal && random.f64() < stress.failed_loads);
    }

    /// Adds an asset that the catalog lacks.
    pub fn define(&mut self, record: AssetRecord) -> AssetId {
        self.charge.add(600 + 3 * record.name.len());
        self.changes.defined.push(record.clone());
        self.extra.push(record);
        AssetId((self.catalog.records.len() + self.extra.len() - 1) as u32)
    }

    #[inline]
    pub fn record(&self, id: AssetId) -> &AssetRecord {
        self.catalog.records.get(id.index()).unwrap_or_else(|| &self.extra[id.index() - self.catalog.records.len()])
    }

    #[inline]
    fn asset(&mut self, id: AssetId) -> &mut Asset {
        if id.index() >= self.assets.len() {
            self.make_room_for(id);
        }
        &mut self.assets[id.index()]
    }

    #[cold]
    fn make_room_for(&mut self, id: AssetId) {
        self.assets.resize_with(id.index() + 1, Asset::default);
    }

    #[inline]
    pub fn state(&self, id: AssetId) -> Option<LoadState> {
        self.assets.get(id.index())?.state
    }

    pub fn is_resident(&self, id: AssetId) -> bool {
        self.state(id).is_some_and(LoadState::is_in_memory)
    }

    #[inline]
    pub fn is_under_way(&self, id: AssetId) -> bool {
        matches!(self.state(id), Some(LoadState::Queued | LoadState::Loading))
    }

    /// Orders the reads that have ended.
    pub fn read_as(&self, id: AssetId) -> Option<u64> {
        self.assets.get(id.index())?.read_as
    }

    pub fn is_idle(&self) -> bool {
        self.reading.is_none() && self.next_turn().is_none()
    }

    pub fn resident_bytes(&self) -> u64 {
        self.resident_bytes
    }

    /// Says what an asset that was asked for by name brings with it.
    pub fn group(&mut self, id: AssetId, parts: &Arc<[AssetId]>) {
        if !std::mem::replace(&mut self.asset(id).was_asked_for_by_name, true) {
            self.changes.groups.push((id, parts.clone()));
        }
        if !Arc::ptr_eq(&self.asset(id).parts, parts) {
            self.asset(id).parts = parts.clone();
        }
    }

    /// Asks for an asset. What is in memory or on its way is shared. Reads begin as the frame
    /// ends, so that all its requests are weighed together.
    pub fn hold(&mut self, id: AssetId, priority: i32, now: Moment) {
        self.asset(id).holds += 1;
        if self.asset(id).holds == 1 {
            self.set_state(id, LoadState::Queued, self.now(), now);
            self.enqueue(id, priority);
            self.asset(id).wanted_at = now.site;
            self.draw_luck(id);
        } else {
            self.promote(id, priority);
        }
    }

    pub fn promote(&mut self, id: AssetId, priority: i32) {
        if let Some(turn) = self.asset(id).turn.filter(|(Reverse(current), _)| *current < priority) {
            self.queue.remove(&turn);
            self.enqueue(id, priority);
        }
    }

    #[inline]
    fn enqueue(&mut self, id: AssetId, priority: i32) {
        self.tickets += 1;
        let turn = (Reverse(priority), self.tickets);
        self.asset(id).turn = Some(turn);
        self.queue.insert(turn, id);
    }

    /// Undoes one hold. What nothing else wants is freed, or never finishes loading.
    pub fn release(&mut self, id: AssetId, now: Moment) {
        self.asset(id).holds -= 1;
        if self.asset(id).holds > 0 {
            return;
        }
        self.asset(id).read_as = None;
        self.asset(id).turn.take().and_then(|turn| self.queue.remove(&turn));
        self.awaiting_parts.retain(|(waiting, _)| *waiting != id);
        self.reading.take_if(|(read, _)| *read == id);
        if self.state(id) != Some(LoadState::Failed) {
            self.set_state(id, LoadState::Freed, self.now(), now);
        }
    }

    /// Lets the time up to the start of `frame` pass.
    pub fn advance(&mut self, frame: Frame) {
        let mut time = self.now();
        self.frame = frame;
        while let Some((id, left)) = self.next_read(time) {
            // Rounding must not put a read that ends on a frame's start into the frame after.
            if time + left > self.now() + 1e-9 {
                self.reading = Some((id, left - (self.now() - time)));
                break;
            }
            time += left;
            self.finish(id, time);
        }
    }

    /// Blocks until an asset is there, and gives the wait in ms. The read under way ends first,
    /// and then this asset's own jump the queue. The frame's clock stands still meanwhile.
    pub fn wait_for(&mut self, id: AssetId) -> f64 {
        let (parts, mut waited_frames) = (self.asset(id).parts.clone(), 0.0);
        let mut needed = parts.iter().copied().chain([id]);
        while self.is_under_way(id) {
            let read = self.reading.take().or_else(|| {
                let blocking =
                    self.queue.first_key_value().map(|(turn, _)| *turn).filter(|turn| turn.0 == Reverse(BLOCKING));
                let own = || needed.find_map(|part| self.assets.get(part.index())?.turn);
                self.start_read(blocking.or_else(own).or_else(|| self.next_turn())?, self.now())
            });
            let Some((read, left)) = read else { break };
            waited_frames += left;
            self.finish(read, self.now());
        }
        waited_frames * MS_PER_FRAME
    }

    /// Puts an asset in memory for good and at once, past the queue.
    pub fn autoload(&mut self, id: AssetId, now: Moment) {
        self.asset(id).holds += 1;
        if self.asset(id).holds == 1 {
            self.asset(id).read_as = Some(self.tickets);
            self.set_state(id, LoadState::Resident, self.now(), now);
        }
    }

    /// Says whether anything holds an asset that is in memory.
    pub fn set_referenced(&mut self, id: AssetId, is_referenced: bool) {
        let state = if is_referenced { LoadState::Resident } else { LoadState::Unreferenced };
        if self.is_resident(id) && self.state(id) != Some(state) {
            self.set_state(id, state, self.now(), Moment::new(self.frame, Site::ENGINE));
        }
    }

    #[inline]
    pub fn mark(&mut self, asset: AssetId, change: AssetChange, moment: Moment) {
        self.tell(AssetEvent { asset, change, time: self.now(), moment });
    }

    #[inline]
    fn tell(&mut self, event: AssetEvent) {
        if self.is_watched {
            self.changes.events.push(event);
        }
    }

    fn now(&self) -> f64 {
        f64::from(self.frame.0)
    }

    fn is_held_back(&self, id: AssetId) -> bool {
        let is_delayed =
            self.stress.is_some() && self.assets.get(id.index()).is_some_and(|asset| asset.not_before > self.frame);
        is_delayed || !self.held_back.is_empty() && self.held_back.contains(&comparable(&self.record(id).name))
    }

    fn next_turn(&self) -> Option<Turn> {
        let is_free = |(Reverse(priority), _): Turn, id: AssetId| priority == BLOCKING || !self.is_held_back(id);
        self.queue.iter().find(|(turn, id)| is_free(**turn, **id)).map(|(turn, _)| *turn)
    }

    /// Keeps a package or an asset from finishing its load. What is let go of finishes at once.
    pub fn hold_back(&mut self, name: &str, is_held: bool) {
        let name = comparable(name);
        let under_way = self.queue.values().copied().chain(self.reading.map(|(id, _)| id));
        let named: Vec<AssetId> = under_way.filter(|id| comparable(&self.record(*id).name) == name).collect();
        if is_held {
            self.held_back.insert(name);
            if let Some((id, _)) = self.reading.take_if(|(id, _)| named.contains(id)) {
                self.enqueue(id, 0);
            }
        } else {
            self.held_back.remove(&name);
            for id in named {
                self.wait_for(id);
            }
        }
    }

    /// Takes the read under way, or else starts the next.
    fn next_read(&mut self, time: f64) -> Option<(AssetId, f64)> {
        self.reading.take().or_else(|| self.start_read(self.next_turn()?, time))
    }

    fn start_read(&mut self, turn: Turn, time: f64) -> Option<(AssetId, f64)> {
        let id = self.queue.remove(&turn)?;
        self.asset(id).turn = None;
        self.set_state(id, LoadState::Loading, time, Moment::new(self.frame, Site::ENGINE));
        Some((id, self.speed.frames_for(self.record(id))))
    }

    fn finish(&mut self, id: AssetId, time: f64) {
        self.tickets += 1;
        self.asset(id).read_as = Some(self.tickets);
        let (mut awaiting, mut own_parts_read) = (std::mem::take(&mut self.awaiting_parts), 0);
        let has_arrived = self.arrive(id, &mut own_parts_read, time);
        awaiting.retain_mut(|(id, read)| !self.arrive(*id, read, time));
        if !has_arrived {
            awaiting.insert(0, (id, own_parts_read));
        }
        self.awaiting_parts = awaiting;
    }

    /// Counts on through the parts that are read. If that is all of them, it puts the asset in memory and gives true.
    fn arrive(&mut self, id: AssetId, read: &mut usize, time: f64) -> bool {
        let (Asset { parts, is_doomed, .. }, record) = (&self.assets[id.index()], self.record(id));
        *read += parts[*read..].iter().take_while(|part| self.read_as(**part).is_some()).count();
        if *read < parts.len() {
            return false;
        }
        // A broken Stingray resource loads, and is reported where it is used.
        let has_failed = *is_doomed || record.presence == Presence::Missing || record.kind == "unreadable";
        let state = if has_failed { LoadState::Failed } else { LoadState::Resident };
        self.set_state(id, state, time, Moment::new(self.frame, Site::ENGINE));
        self.arrivals.push(id);
        true
    }

    #[inline(always)]
    fn set_state(&mut self, id: AssetId, state: LoadState, time: f64, moment: Moment) {
        if self.asset(id).state.replace(state).is_some_and(LoadState::is_in_memory) {
            self.resident_bytes -= self.record(id).memory_bytes;
        }
        if state.is_in_memory() {
            self.resident_bytes += self.record(id).memory_bytes;
            self.last_arrival = self.asset(id).wanted_at;
        }
        self.tell(AssetEvent { asset: id, change: AssetChange::Became(state), time, moment });
    }
}

/// `/Game/Hat.Hat` and `zoo.package` name what `/Game/Hat` and `zoo` do.
fn comparable(name: &str) -> String {
    normalize(name.split('.').next().unwrap_or(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::{Batch, Capture, SizeSource};

    /// Gives the streamer, the packages and the second's own part.
    fn two_packages_sharing_a_part() -> (Streamer, [AssetId; 3]) {
        let mut streamer = Streamer::new(Arc::default(), 2.0, 200.0);
        streamer.watch();
        let sizes = [("unit", 8_000_000), ("unit", 2_000_000), ("package", 0), ("package", 0)];
        let [shared, own, first, second] = sizes.map(|(kind, bytes)| {
            streamer.define(AssetRecord::new(AssetOrigin::Stingray, "", kind, bytes, SizeSource::OnDisk))
        });
        streamer.group(first, &[shared].into());
        streamer.group(second, &[shared, own].into());
        for id in [first, shared, second, shared, own] {
            streamer.hold(id, 0, Moment::default());
        }
        (streamer, [first, second, own])
    }

    #[test]
    fn reads_take_their_turn_and_a_shared_part_is_read_and_counted_once() {
        let (mut streamer, [first, second, own]) = two_packages_sharing_a_part();
        let resident: Vec<_> = (1..=4)
            .map(|frame| {
                streamer.advance(Frame(frame));
                (streamer.is_resident(first), streamer.is_resident(second))
            })
            .collect();
        // 42 ms for the first, then 12 ms more.
        assert_eq!(resident, [(false, false), (false, false), (true, false), (true, true)]);
        assert_eq!(streamer.resident_bytes(), 10_000_000);
        streamer.release(own, Moment::default());
        assert_eq!(streamer.resident_bytes(), 8_000_000);
    }

    #[test]
    fn the_capture_tells_where_a_loads_time_went_whether_or_not_a_script_blocks() {
        for blocks in [false, true] {
            let (mut streamer, [first, second, _]) = two_packages_sharing_a_part();
            streamer.advance(Frame(1));
            let late = streamer.define(AssetRecord::new(AssetOrigin::Unreal, "", "", 200_000, SizeSource::OnDisk));
            streamer.hold(late, 0, Moment::new(Frame(1), Site::ENGINE));
            if blocks {
                streamer.wait_for(late);
            }
            streamer.advance(Frame(9));
            let mut capture = Capture::default();
            capture.apply(Batch { assets: streamer.changes, ..Batch::default() });
            let split = |asset| {
                let time = capture.assets.load_time(asset, Frame(9)).unwrap();
                [time.queued_ms, time.waiting_ms, time.reading_ms].map(f64::round)
            };
            // Reads take 2, 40, 2 and 10 ms. The last request comes after 16.7, and if it blocks it goes third.
            assert_eq!([split(first), split(second)], [[0.0, 0.0, 42.0], [2.0, if blocks { 3.0 } else { 0.0 }, 52.0]]);
            assert_eq!(split(late), [if blocks { 25.0 } else { 37.0 }, 0.0, 3.0]);
            assert_eq!(capture.assets.load_time(late, Frame(9)).unwrap().behind[0].longest.asset, AssetId(0));
        }
    }

    #[test]
    fn a_wait_lasts_as_long_as_what_is_left_to_read() {
        let (mut streamer, [first, second, _]) = two_packages_sharing_a_part();
        streamer.advance(Frame(1));
        assert!((streamer.wait_for(first) - (42.0 - MS_PER_FRAME)).abs() < 1e-6);
        assert!((streamer.wait_for(second) - 12.0).abs() < 1e-6);
        assert_eq!(streamer.wait_for(second), 0.0);
    }
}
