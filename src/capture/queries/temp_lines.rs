//! How many temporaries each line made over many frames.

use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::capture::place::{Frame, Site};
use crate::capture::recording::Capture;
use crate::capture::temps::{TempFrame, TempKind};

/// By line: how many of each [`TempKind`].
pub type TempCounts = FxHashMap<Site, [u64; TempKind::ALL.len()]>;

/// It counts a part at a time, and goes on from there when the span grows at its end.
#[derive(Default)]
pub struct TempLines {
    first: Frame,
    /// The frames from the first up to this are in the sums.
    next: Frame,
    sums: TempCounts,
    latest: Option<(Arc<TempFrame>, TempCounts)>,
}

impl TempLines {
    /// Gives nothing if the deadline came first.
    pub fn count(
        &mut self,
        capture: &Capture,
        first: Frame,
        last: Frame,
        deadline: Option<Instant>,
    ) -> Option<TempCounts> {
        if first != self.first || last < self.next {
            (self.first, self.next, self.sums) = (first, first, TempCounts::default());
        }
        while self.next < last {
            let mut sums = std::mem::take(&mut self.sums);
            self.add(&mut sums, capture, self.next);
            (self.sums, self.next) = (sums, self.next.next());
            if deadline.is_some_and(|deadline| self.next < last && Instant::now() > deadline) {
                return None;
            }
        }
        // The last may be one that is still running.
        let mut sums = self.sums.clone();
        self.add(&mut sums, capture, last);
        Some(sums)
    }

    fn add(&mut self, sums: &mut TempCounts, capture: &Capture, frame: Frame) {
        let Some(temps) = capture.frames.temps(frame) else { return };
        self.latest.take_if(|(known, _)| !known.has_log_of(temps));
        let (_, counts) = self.latest.get_or_insert_with(|| (temps.clone(), counts_in(temps)));
        for (site, counts) in counts {
            for (sum, count) in sums.entry(*site).or_default().iter_mut().zip(counts) {
                *sum += *count;
            }
        }
    }
}

fn counts_in(temps: &TempFrame) -> TempCounts {
    let mut counts = TempCounts::default();
    for block in &temps.log {
        let mut words = block.unpack().into_iter();
        while let Some(word) = words.next() {
            if let Some(kind) = word.kind() {
                counts.entry(word.site().line()).or_default()[kind as usize] += 1;
            } else if word.is_rewind() {
                words.next();
            }
        }
    }
    counts
}
