//! Every frame's totals, with summaries from which a chart of any length is drawn in the same time.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::finding::Severity;
use super::handles::HandleKind;
use super::place::Frame;
use super::store::{Item, Paged, Pages};
use super::temps::{TempFrame, TempKind};
use super::userdata::{Tally, UserdataKind};

/// How many entries of one level make one of the next.
const FAN: usize = 16;

#[derive(Clone, Default)]
pub struct FrameRecord {
    pub is_shutdown: bool,
    pub temps: Arc<TempFrame>,
    pub totals: Totals,
}

/// The figures of one frame, or the highest of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub live_userdata: ByKind<{ UserdataKind::ALL.len() }>,
    pub userdata_in_frame: Tally,
    pub live_handles: ByKind<{ HandleKind::ALL.len() }>,
    pub resident_bytes: u64,
    pub lua_bytes: u64,
}

/// A count for each kind. A file may have fewer kinds than there are now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<u32>", into = "Vec<u32>")]
pub struct ByKind<const N: usize>(pub [u32; N]);

impl<const N: usize> ByKind<N> {
    pub fn of(&self, kind: usize) -> u64 {
        self.0[kind].into()
    }

    pub fn sum(&self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }
}

impl<const N: usize> Default for ByKind<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> From<Vec<u32>> for ByKind<N> {
    fn from(counts: Vec<u32>) -> Self {
        Self(std::array::from_fn(|kind| counts.get(kind).copied().unwrap_or(0)))
    }
}

impl<const N: usize> From<ByKind<N>> for Vec<u32> {
    fn from(counts: ByKind<N>) -> Self {
        counts.0.into()
    }
}

/// What charts show of a stretch of frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub totals: Totals,
    /// The bytes of each [`TempKind`] when the buffer was fullest, and the first frame in which it was.
    pub temp_bytes: ByKind<{ TempKind::ALL.len() }>,
    pub fullest: Frame,
    /// The worst finding that occurred.
    pub worst: Option<Severity>,
}

impl Item for Summary {}

impl Summary {
    /// What is drawn stacked comes whole from the fuller of the two.
    fn merge(mut self, later: &Self) -> Self {
        let (own, other) = (&mut self.totals, &later.totals);
        if later.temp_bytes.sum() > self.temp_bytes.sum() {
            (self.temp_bytes, self.fullest) = (later.temp_bytes, later.fullest);
        }
        own.live_userdata = std::cmp::max_by_key(own.live_userdata, other.live_userdata, ByKind::sum);
        own.userdata_in_frame = std::cmp::max_by_key(own.userdata_in_frame, other.userdata_in_frame, |tally| {
            tally.made.saturating_add(tally.collected)
        });
        own.live_handles.0 = std::array::from_fn(|kind| own.live_handles.0[kind].max(other.live_handles.0[kind]));
        own.resident_bytes = own.resident_bytes.max(other.resident_bytes);
        own.lua_bytes = own.lua_bytes.max(other.lua_bytes);
        self.worst = self.worst.max(later.worst);
        self
    }
}

impl Item for Arc<TempFrame> {
    fn heap_bytes(&self) -> usize {
        self.bytes()
    }
}

#[derive(Default)]
pub struct Frames {
    temps: Paged<Arc<TempFrame>, 32>,
    /// Level n has an entry for every `FAN` to the n frames. Above level 0 they leave out the
    /// latest frame, which can still change.
    levels: [Paged<Summary>; 6],
    has_shut_down: bool,
}

impl Frames {
    /// What the user does between frames counts toward the frame before, which then comes again.
    pub(super) fn apply(&mut self, frame: Frame, record: FrameRecord, worst: Option<Severity>) {
        let FrameRecord { is_shutdown, temps, totals } = record;
        let summary = Summary { totals, temp_bytes: ByKind(temps.peak_bytes), fullest: frame, worst };
        self.has_shut_down = is_shutdown;
        if frame.index() < self.len() {
            self.temps.change(frame.index(), |earlier| *earlier = temps);
            let amended = Summary { worst: worst.max(self.of(frame).worst), ..summary };
            self.levels[0].change(frame.index(), |earlier| *earlier = amended);
            return;
        }
        for level in 1..self.levels.len() {
            let (below, start) = (&self.levels[level - 1], self.levels[level].len() * FAN);
            if below.len() == start + FAN {
                let merged = below.range(start + 1..start + FAN).fold(below[start], Summary::merge);
                self.levels[level].push(merged);
            }
        }
        self.temps.push(temps);
        self.levels[0].push(summary);
    }

    pub fn len(&self) -> usize {
        self.temps.len()
    }

    pub fn is_empty(&self) -> bool {
        self.temps.is_empty()
    }

    pub fn has_shut_down(&self) -> bool {
        self.has_shut_down
    }

    pub fn temps(&self, frame: Frame) -> Option<&Arc<TempFrame>> {
        self.temps.get(frame.index())
    }

    pub fn of(&self, frame: Frame) -> Summary {
        self.levels[0].get(frame.index()).copied().unwrap_or_default()
    }

    /// It leaves out what is forgotten, and is quickest for a range that starts at a multiple of its length, a power of two.
    pub fn over(&self, frames: Range<usize>) -> Summary {
        let (mut merged, mut at, end) =
            (None::<Summary>, frames.start.max(self.levels[0].first()), frames.end.min(self.len()));
        while at < end {
            let fits = |level: &usize| {
                let span = FAN.pow(*level as u32);
                at % span == 0
                    && at + span <= end
                    && (self.levels[*level].first()..self.levels[*level].len()).contains(&(at / span))
            };
            let level = (1..self.levels.len()).take_while(fits).count();
            let span = FAN.pow(level as u32);
            let next = &self.levels[level][at / span];
            merged = Some(merged.map_or(*next, |merged| merged.merge(next)));
            at += span;
        }
        merged.unwrap_or_default()
    }

    pub(super) fn pages(&mut self) -> impl Iterator<Item = &mut dyn Pages> {
        let levels = self.levels.iter_mut().map(|level| level as &mut dyn Pages);
        [&mut self.temps as &mut dyn Pages].into_iter().chain(levels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_that_of_its_frames_one_by_one() {
        let (mut frames, mut peaks, mut random) = (Frames::default(), Vec::new(), fastrand::Rng::with_seed(1));
        for frame in 0..5000 {
            for _ in 0..random.usize(1..3) {
                let temps = TempFrame { peak_bytes: [random.u32(..9000), 0, 0], ..TempFrame::default() };
                peaks.truncate(frame);
                peaks.push(temps.peak());
                frames.apply(Frame(frame as u32), FrameRecord { temps: temps.into(), ..FrameRecord::default() }, None);
            }
            let start = if frame % 2 == 0 { 0 } else { random.usize(..=frame) };
            let fullest = (start..=frame).min_by_key(|frame| std::cmp::Reverse(peaks[*frame])).unwrap();
            assert_eq!(frames.over(start..frame + 1).fullest.index(), fullest);
        }
    }
}
