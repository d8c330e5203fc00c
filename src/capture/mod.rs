//! The recording of a run, as plain data, and the questions that views and reports ask of it.

mod assets;
mod batch;
mod catalog;
mod finding;
mod handles;
mod kept;
mod place;
mod replay;
mod script_data;
mod temps;
mod timeline;
mod userdata;
mod values;
pub mod words;

use std::sync::Arc;

pub use assets::*;
pub use batch::*;
pub use catalog::*;
pub use finding::*;
pub use handles::*;
pub use kept::*;
pub use place::*;
pub use replay::*;
pub use script_data::*;
pub use temps::*;
pub use timeline::*;
pub use userdata::*;
pub use values::*;

/// Everything recorded so far. It only grows, by [`Capture::apply`].
#[derive(Default)]
pub struct Capture {
    pub sources: Sources,
    pub frames: Vec<FrameRecord>,
    pub findings: Vec<Finding>,
    pub output: Vec<OutputLine>,
    pub handles: Handles,
    pub userdata: Userdata,
    pub assets: Assets,
    pub values: Values,
    pub kept: Kept,
    /// Values are kept in whatever part of this the rest leaves free.
    pub budget_bytes: usize,
    /// Changes with every batch, so that views know when to work out their rows again.
    pub revision: u64,
    /// The worst finding that occurred in each frame.
    worst: Vec<Option<Severity>>,
    permanent_bytes: usize,
}

impl Capture {
    pub fn apply(&mut self, batch: Batch) {
        self.revision += 1;
        self.permanent_bytes += batch.permanent_bytes();

        let journal = batch.journal;
        self.sources.files.extend(journal.files);
        self.sources.lines.extend(journal.lines);
        self.sources.stacks.extend(journal.stacks);
        self.output.extend(journal.output);
        for finding in journal.findings {
            self.kept.pin(finding.at.frame);
            self.findings.push(finding);
        }
        for (id, repeats) in journal.repeats {
            self.findings[id.index()].count_in(repeats);
            self.mark(batch.frame, self.findings[id.index()].diagnosis.severity);
        }

        self.handles.apply(batch.handles);
        self.userdata.apply(batch.frame, batch.userdata);
        self.assets.apply(batch.frame, batch.assets);
        self.values.apply(batch.frame, batch.traffic);
        self.kept.apply(batch.frame, batch.values, self.budget_bytes.saturating_sub(self.permanent_bytes));
        if let Some(record) = batch.record {
            // What the user does between frames counts toward the frame before, which comes again.
            self.frames.truncate(batch.frame.index());
            self.frames.push(record);
        }
    }

    fn mark(&mut self, frame: Frame, severity: Severity) {
        if self.worst.len() <= frame.index() {
            self.worst.resize(frame.index() + 1, None);
        }
        let worst = &mut self.worst[frame.index()];
        *worst = (*worst).max(Some(severity));
    }

    pub fn last_frame(&self) -> Frame {
        Frame(self.frames.len().saturating_sub(1) as u32)
    }

    /// Leaving out frame 0 and the frame of `shutdown`.
    pub fn frames_run(&self) -> u32 {
        self.last_frame().0 - u32::from(self.frames.last().is_some_and(|record| record.is_shutdown))
    }

    pub fn frame(&self, frame: Frame) -> Option<&FrameRecord> {
        self.frames.get(frame.index())
    }

    pub fn temps(&self, frame: Frame) -> Option<&Arc<TempFrame>> {
        self.frame(frame).map(|record| &record.temps)
    }

    pub fn worst_in(&self, frame: Frame) -> Option<Severity> {
        self.worst.get(frame.index()).copied().flatten()
    }

    /// The findings, worst first, then in the order they occurred.
    pub fn ranked_findings(&self) -> Vec<(FindingId, &Finding)> {
        let mut ranked: Vec<_> = (0..).map(FindingId).zip(&self.findings).collect();
        ranked.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.diagnosis.severity));
        ranked
    }

    pub fn count_findings(&self, severity: Severity) -> usize {
        let findings = self.findings.iter();
        findings.filter(|f| f.diagnosis.severity == severity).count()
    }

    /// The output up to the end of `frame`.
    pub fn output_until(&self, frame: Frame) -> &[OutputLine] {
        &self.output[..self.output.partition_point(|line| line.frame <= frame)]
    }

    pub fn permanent_bytes(&self) -> usize {
        self.permanent_bytes
    }

    /// An estimate of the memory that the recording takes.
    pub fn bytes(&self) -> usize {
        self.permanent_bytes + self.kept.bytes()
    }
}
