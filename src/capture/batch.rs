//! What the worker hands over after each frame.

use std::sync::Arc;

use indexmap::IndexMap;

use super::*;

#[derive(Default)]
pub struct Batch {
    pub frame: Frame,
    pub journal: Journal,
    pub handles: HandleChanges,
    pub userdata: UserdataChanges,
    pub assets: AssetChanges,
    pub traffic: ValueChanges,
    pub values: FrameValues,
    /// Missing when the frame never ended.
    pub record: Option<FrameRecord>,
}

/// The part of a batch that can be rescued from a worker that is stuck inside a frame.
#[derive(Default)]
pub struct Journal {
    pub files: Vec<Arc<SourceFile>>,
    pub lines: Vec<Line>,
    pub stacks: Vec<Arc<[StackEntry]>>,
    pub output: Vec<OutputLine>,
    /// Findings seen for the first time, still with a count of 0.
    pub findings: Vec<Finding>,
    pub repeats: IndexMap<FindingId, Repeats, rustc_hash::FxBuildHasher>,
}

pub struct OutputLine {
    pub frame: Frame,
    pub site: Site,
    pub text: String,
}

/// The totals of one frame.
#[derive(Clone, Default)]
pub struct FrameRecord {
    pub is_shutdown: bool,
    pub temps: Arc<TempFrame>,
    pub userdata: UserdataTotals,
    pub live_handles: [u32; HandleKind::ALL.len()],
    pub resident_bytes: u64,
    pub lua_bytes: u64,
}

impl Batch {
    /// The memory that a capture needs for the parts of this batch that it never lets go.
    pub(super) fn permanent_bytes(&self) -> usize {
        let output = self.journal.output.iter();
        let temps = self.record.as_ref().map_or(0, |record| record.temps.bytes());
        size_of::<FrameRecord>()
            + temps
            + output.map(|line| size_of::<OutputLine>() + line.text.len()).sum::<usize>()
            + size_of_val(self.handles.made.as_slice())
            + size_of_val(self.handles.renamed.as_slice())
            + size_of_val(self.userdata.counts.as_slice())
            + size_of_val(self.traffic.totals.as_slice())
            + self.assets.holds.len() * 128
            + size_of_val(self.assets.events.as_slice())
    }
}
