//! Values, which are too large to keep for every frame: the oldest go when the budget is spent.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Frame, HandleId, Picture, ScriptData, TempValues};

#[derive(Default)]
pub struct FrameValues {
    pub temps: Option<Arc<TempValues>>,
    /// The script data that changed in the frame, as the frame left it.
    pub data: Vec<(HandleId, ScriptData)>,
    /// Present if it changed.
    pub picture: Option<Arc<Picture>>,
}

/// The answer for what was let go.
#[derive(Debug, PartialEq, Eq)]
pub struct NotKept;

/// The versions of something, each with its frame and its size. The oldest go first.
struct Versions<T> {
    first_written: Option<Frame>,
    kept: VecDeque<(Frame, T, usize)>,
}

impl<T> Default for Versions<T> {
    fn default() -> Self {
        Self { first_written: None, kept: VecDeque::new() }
    }
}

impl<T> Versions<T> {
    /// Gives whether it replaces an earlier one.
    fn push(&mut self, frame: Frame, version: T, bytes: usize) -> bool {
        self.first_written.get_or_insert(frame);
        self.kept.push_back((frame, version, bytes));
        self.kept.len() > 1
    }

    /// Gives the bytes freed.
    fn drop_oldest(&mut self) -> usize {
        self.kept.pop_front().map_or(0, |(_, _, bytes)| bytes)
    }

    /// Gives nothing for a frame before the first version.
    fn at(&self, frame: Frame) -> Result<Option<&T>, NotKept> {
        match self.kept.partition_point(|(since, ..)| *since <= frame).checked_sub(1) {
            Some(latest) => Ok(Some(&self.kept[latest].1)),
            None if self.first_written.is_some_and(|first| first <= frame) => Err(NotKept),
            None => Ok(None),
        }
    }
}

/// What goes when the frames up to one are let go.
struct Expiry {
    frame: Frame,
    /// Handles whose oldest version of data was replaced in that frame.
    replaced: Vec<HandleId>,
    replaced_picture: bool,
}

#[derive(Default)]
pub struct Kept {
    temps: BTreeMap<Frame, Arc<TempValues>>,
    data: FxHashMap<HandleId, Versions<ScriptData>>,
    pictures: Versions<Arc<Picture>>,
    expiries: VecDeque<Expiry>,
    pinned: BTreeSet<Frame>,
    bytes: usize,
}

/// Findings past this many no longer keep their frames' values, or they could undo the budget.
const MOST_PINNED_FRAMES: usize = 64;

impl Kept {
    /// Keeps the temporaries of a finding's frame, and of the frame before, for good.
    pub(super) fn pin(&mut self, frame: Frame) {
        if self.pinned.len() < MOST_PINNED_FRAMES {
            self.pinned.extend([Frame(frame.0.saturating_sub(1)), frame]);
        }
    }

    pub(super) fn apply(&mut self, frame: Frame, values: FrameValues, budget_bytes: usize) {
        if let Some(temps) = values.temps {
            self.bytes += temp_bytes(&temps);
            let earlier = self.temps.insert(frame, temps);
            self.bytes -= earlier.map_or(0, |earlier| temp_bytes(&earlier));
        }
        let mut replaced = Vec::new();
        for (id, data) in values.data {
            let bytes = data.bytes();
            self.bytes += bytes;
            replaced.extend(self.data.entry(id).or_default().push(frame, data, bytes).then_some(id));
        }
        let replaced_picture = values.picture.is_some_and(|picture| {
            let bytes = picture.bytes_beyond(self.pictures.kept.back().map(|(_, last, _)| &**last));
            self.bytes += bytes;
            self.pictures.push(frame, picture, bytes)
        });
        self.expiries.push_back(Expiry { frame, replaced, replaced_picture });
        while self.bytes > budget_bytes && self.expiries.len() > 2 {
            self.drop_oldest();
        }
    }

    fn drop_oldest(&mut self) {
        let Some(expiry) = self.expiries.pop_front() else { return };
        if !self.pinned.contains(&expiry.frame) {
            self.bytes -= self.temps.remove(&expiry.frame).map_or(0, |temps| temp_bytes(&temps));
        }
        for id in expiry.replaced {
            self.bytes -= self.data.get_mut(&id).map_or(0, Versions::drop_oldest);
        }
        if expiry.replaced_picture {
            self.bytes -= self.pictures.drop_oldest();
        }
    }

    pub fn temps(&self, frame: Frame) -> Option<&TempValues> {
        self.temps.get(&frame).map(Arc::as_ref)
    }

    /// A handle's script data at the end of `frame`.
    pub fn data(&self, id: HandleId, frame: Frame) -> Result<ScriptData, NotKept> {
        Ok(self.data.get(&id).map_or(Ok(None), |versions| versions.at(frame))?.cloned().unwrap_or_default())
    }

    pub fn picture(&self, frame: Frame) -> Result<Option<&Picture>, NotKept> {
        Ok(self.pictures.at(frame)?.map(Arc::as_ref))
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}

fn temp_bytes(temps: &TempValues) -> usize {
    size_of::<TempValues>() + size_of_val(temps.at_end.as_slice()) + size_of_val(temps.rewound.as_slice())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::{DataKey, DataValue};

    fn values(health: Option<f64>) -> FrameValues {
        let data = health.map(|health| {
            let mut data = ScriptData::default();
            data.set(&[DataKey::Name("health".into())], DataValue::Number(health));
            (HandleId(0), data)
        });
        let temps = TempValues { at_end: vec![[0.0; 4]; 1000], rewound: Vec::new() };
        FrameValues { temps: Some(Arc::new(temps)), data: data.into_iter().collect(), picture: None }
    }

    #[test]
    fn old_values_go_but_those_around_a_finding_and_current_data_stay() {
        let mut kept = Kept::default();
        for frame in 0..100 {
            if frame == 10 {
                kept.pin(Frame(10));
            }
            kept.apply(Frame(frame), values([5, 20].contains(&frame).then_some(f64::from(frame))), 100_000);
        }
        assert!(kept.bytes() <= 100_000);
        let frames: Vec<u32> = (0..100).filter(|&frame| kept.temps(Frame(frame)).is_some()).collect();
        assert_eq!(frames, [9, 10, 96, 97, 98, 99]);
        assert!(kept.data(HandleId(0), Frame(4)).unwrap().is_empty());
        assert_eq!(kept.data(HandleId(0), Frame(19)), Err(NotKept));
        assert_eq!(kept.data(HandleId(0), Frame(99)).unwrap().leaves()[0].1.to_string(), "20");
    }
}
