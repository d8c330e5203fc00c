//! Values, which are too large to keep for every frame: the oldest go when the budget is spent.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::handles::HandleId;
use super::place::Frame;
use super::places::Place;
use super::script_data::ScriptData;
use super::temps::TempValues;
use super::values::{Picture, StorageId};

/// Past this many, findings no longer keep their frames' values.
const MOST_SNAPSHOTS: usize = 64;

#[derive(Default)]
pub struct FrameValues {
    pub temps: Option<Arc<TempValues>>,
    /// The script data that changed in the frame, as the frame left it.
    pub data: Vec<(HandleId, ScriptData)>,
    /// These two are present if they changed.
    pub picture: Option<Arc<Picture>>,
    pub places: Option<Arc<[Place]>>,
}

/// All the values of one frame, kept for good and saved with the capture.
#[derive(Default)]
pub struct Snapshot {
    pub frame: Frame,
    pub temps: Arc<TempValues>,
    pub data: BTreeMap<HandleId, ScriptData>,
    pub picture: Option<Arc<Picture>>,
    pub places: Option<Arc<[Place]>>,
}

impl Snapshot {
    fn bytes(&self) -> usize {
        let picture = self.picture.as_ref().map_or(0, |picture| picture.bytes_beyond(None));
        temp_bytes(&self.temps)
            + self.data.values().map(ScriptData::bytes).sum::<usize>()
            + picture
            + self.places.as_deref().map_or(0, size_of_val)
    }
}

/// The answer for what was let go.
#[derive(Debug, PartialEq, Eq)]
pub struct NotKept;

/// The versions of something, oldest first, each with its frame and its size.
type Versions<T> = VecDeque<(Frame, T, usize)>;

fn version_at<T>(versions: &Versions<T>, frame: Frame) -> Option<&T> {
    Some(&versions[versions.partition_point(|(since, ..)| *since <= frame).checked_sub(1)?].1)
}

/// Gives the bytes freed.
fn drop_oldest<T>(versions: &mut Versions<T>) -> usize {
    versions.pop_front().map_or(0, |(_, _, bytes)| bytes)
}

/// What goes when the frames up to one are let go.
struct Expiry {
    frame: Frame,
    /// Handles whose oldest version of data was replaced in that frame, or that died in it.
    replaced: Vec<HandleId>,
    replaced_picture: bool,
    replaced_places: bool,
}

/// What a frame takes in the tables here, whatever its values.
const BYTES_PER_FRAME: usize = 192;
/// Small values lie scattered over the allocator's pages and keep those from going, so each frame takes this much of the
/// budget at least.
const LEAST_SHARE_BYTES: usize = 4096;

#[derive(Default)]
pub struct Kept {
    temps: BTreeMap<Frame, Arc<TempValues>>,
    data: FxHashMap<HandleId, Versions<ScriptData>>,
    pictures: Versions<Arc<Picture>>,
    places: Versions<Arc<[Place]>>,
    expiries: VecDeque<Expiry>,
    recent_bytes: usize,
    snapshots: BTreeMap<Frame, Arc<Snapshot>>,
    snapshot_bytes: usize,
}

impl Kept {
    /// The frame and the one before it stay, whatever the budget.
    pub fn apply(&mut self, frame: Frame, values: FrameValues, died: &[HandleId], budget_bytes: usize) {
        let Some(temps) = values.temps else { return };
        self.recent_bytes += BYTES_PER_FRAME + temp_bytes(&temps);
        self.recent_bytes -= self.temps.insert(frame, temps).map_or(0, |earlier| temp_bytes(&earlier));

        let mut replaced = Vec::new();
        for (id, data) in values.data {
            let (bytes, versions) = (data.bytes(), self.data.entry(id).or_default());
            self.recent_bytes += bytes;
            if !versions.is_empty() {
                replaced.push(id);
            }
            versions.push_back((frame, data, bytes));
        }
        replaced.extend(died.iter().filter(|id| self.data.contains_key(id)));
        let replaced_picture = values.picture.is_some() && !self.pictures.is_empty();
        if let Some(picture) = values.picture {
            let bytes = picture.bytes_beyond(self.pictures.back().map(|(_, last, _)| &**last));
            self.recent_bytes += bytes;
            self.pictures.push_back((frame, picture, bytes));
        }
        let replaced_places = values.places.is_some() && !self.places.is_empty();
        if let Some(places) = values.places {
            let bytes = size_of_val(&*places);
            self.recent_bytes += bytes;
            self.places.push_back((frame, places, bytes));
        }
        self.expiries.push_back(Expiry { frame, replaced, replaced_picture, replaced_places });
        while self.bytes().max(self.expiries.len() * LEAST_SHARE_BYTES) > budget_bytes
            && let Some(expiry) = self.expiries.pop_front_if(|oldest| oldest.frame.next() < frame)
        {
            self.expire(expiry);
        }
    }

    fn expire(&mut self, expiry: Expiry) {
        self.recent_bytes -= BYTES_PER_FRAME + self.temps.remove(&expiry.frame).map_or(0, |temps| temp_bytes(&temps));
        for id in expiry.replaced {
            self.recent_bytes -= self.data.get_mut(&id).map_or(0, drop_oldest);
            if self.data.get(&id).is_some_and(VecDeque::is_empty) {
                self.data.remove(&id);
            }
        }
        if expiry.replaced_picture {
            self.recent_bytes -= drop_oldest(&mut self.pictures);
        }
        if expiry.replaced_places {
            self.recent_bytes -= drop_oldest(&mut self.places);
        }
    }

    /// Gives nothing if the frame's values have gone.
    pub fn snapshot(&self, frame: Frame) -> Option<Arc<Snapshot>> {
        let temps = self.temps.get(&frame)?.clone();
        let data = self.data.iter().filter_map(|(id, versions)| Some((*id, version_at(versions, frame)?.clone())));
        Some(Arc::new(Snapshot {
            frame,
            temps,
            data: data.collect(),
            picture: version_at(&self.pictures, frame).cloned(),
            places: version_at(&self.places, frame).cloned(),
        }))
    }

    /// Keeps a frame's values for good, if they are still here and there is room.
    pub fn pin(&mut self, frame: Frame, room_bytes: usize) -> Option<Arc<Snapshot>> {
        let has_room = self.snapshots.len() < MOST_SNAPSHOTS && self.snapshot_bytes < room_bytes;
        let snapshot = (has_room || self.is_pinned(frame)).then(|| self.snapshot(frame))??;
        self.add(snapshot.clone());
        Some(snapshot)
    }

    pub fn is_pinned(&self, frame: Frame) -> bool {
        self.snapshots.contains_key(&frame)
    }

    pub fn add(&mut self, snapshot: Arc<Snapshot>) {
        self.snapshot_bytes += snapshot.bytes();
        self.snapshot_bytes -= self.snapshots.insert(snapshot.frame, snapshot).map_or(0, |earlier| earlier.bytes());
    }

    pub fn temps(&self, frame: Frame) -> Option<&TempValues> {
        self.temps.get(&frame).or_else(|| Some(&self.snapshots.get(&frame)?.temps)).map(Arc::as_ref)
    }

    pub fn data(&self, id: HandleId, frame: Frame) -> Option<&ScriptData> {
        let recent = self.data.get(&id).and_then(|versions| version_at(versions, frame));
        recent.or_else(|| self.snapshots.get(&frame)?.data.get(&id))
    }

    pub fn picture(&self, frame: Frame) -> Option<&Picture> {
        version_at(&self.pictures, frame).or_else(|| self.snapshots.get(&frame)?.picture.as_ref()).map(Arc::as_ref)
    }

    pub fn places(&self, frame: Frame) -> Option<&Arc<[Place]>> {
        version_at(&self.places, frame).or_else(|| self.snapshots.get(&frame)?.places.as_ref())
    }

    pub fn changes_of_data(&self, id: HandleId) -> impl Iterator<Item = Frame> {
        self.data.get(&id).into_iter().flatten().map(|(frame, ..)| *frame)
    }

    pub fn changes_of_storage(&self, id: StorageId) -> Vec<Frame> {
        let contents = |picture: &Picture| picture.holding(id).map(|storage| Arc::as_ptr(&storage.contents));
        let mut versions: Vec<_> =
            self.pictures.iter().map(|(frame, picture, _)| (*frame, contents(picture))).collect();
        versions.dedup_by_key(|(_, contents)| *contents);
        versions.into_iter().skip_while(|(_, contents)| contents.is_none()).map(|(frame, _)| frame).collect()
    }

    pub fn bytes(&self) -> usize {
        self.recent_bytes + self.snapshot_bytes
    }
}

fn temp_bytes(temps: &TempValues) -> usize {
    size_of::<TempValues>() + size_of_val(temps.at_end.as_slice()) + size_of_val(temps.rewound.as_slice())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::script_data::{DataKey, DataValue};

    fn values(health: Option<f64>) -> FrameValues {
        let data = health.map(|health| {
            let mut data = ScriptData::default();
            data.set(&[DataKey::Name("health".into())], DataValue::Number(health));
            (HandleId(0), data)
        });
        let temps = TempValues { at_end: vec![[0.0; 4]; 1000], rewound: Vec::new() };
        FrameValues { temps: Some(Arc::new(temps)), data: data.into_iter().collect(), ..FrameValues::default() }
    }

    #[test]
    fn old_values_go_but_pinned_ones_and_current_data_stay() {
        let mut kept = Kept::default();
        for frame in 0..100 {
            kept.apply(Frame(frame), values([5, 20].contains(&frame).then_some(f64::from(frame))), &[], 100_000);
            if frame == 10 {
                kept.pin(Frame(9), 100_000);
                kept.pin(Frame(10), 100_000);
            }
        }
        assert!(kept.bytes() <= 100_000);
        let frames: Vec<u32> = (0..100).filter(|&frame| kept.temps(Frame(frame)).is_some()).collect();
        assert_eq!(frames, [9, 10, 96, 97, 98, 99]);
        let health =
            |kept: &Kept, frame| kept.data(HandleId(0), Frame(frame)).map(|data| data.leaves()[0].1.to_string());
        assert_eq!([10, 19, 99].map(|frame| health(&kept, frame)), [Some("5".into()), None, Some("20".into())]);

        for frame in 100..110 {
            kept.apply(Frame(frame), values(None), &[HandleId(0)][..usize::from(frame == 100)], 0);
        }
        assert!(kept.data.is_empty());
    }
}
