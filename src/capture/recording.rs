//! Everything recorded so far, and how a batch adds to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::assets::Assets;
use super::batch::{Batch, OutputLine};
use super::coverage::Coverage;
use super::finding::{Finding, Severity};
use super::frames::Frames;
use super::handle_history::Handles;
use super::handles::HandleId;
use super::hooks::Mods;
use super::kept::{Kept, NotKept, Snapshot};
use super::place::{Frame, Line, Sources};
use super::reloads::Reload;
use super::script_data::ScriptData;
use super::store::{Budget, Disk, Paged, Pages, Timeline};
use super::userdata::Userdata;
use super::values::{Picture, Values};
use crate::text::words;

/// Everything recorded so far. It grows by [`Capture::apply`].
#[derive(Default)]
pub struct Capture {
    pub sources: Sources,
    pub coverage: Coverage,
    pub frames: Frames,
    pub findings: Vec<Finding>,
    pub output: Paged<OutputLine>,
    pub handles: Handles,
    pub userdata: Userdata,
    pub assets: Assets,
    pub values: Values,
    pub kept: Kept,
    pub reloads: Vec<Reload>,
    pub mods: Mods,
    /// Each with its name, which may be empty.
    pub bookmarks: BTreeMap<Frame, String>,
    /// What the user did by hand after each frame, as lines of a scenario.
    pub user_actions: Vec<(Frame, String)>,
    pub budget: Budget,
    pub disk: Disk,
    /// The frames before this one are forgotten, but for their findings.
    pub remembered_from: Frame,
    /// Changes with every batch, so that views know when to work out their rows again.
    pub revision: u64,
    /// How often each finding had occurred, in the frames in which it did.
    pub(super) occurrences: Vec<Timeline<u64>>,
    /// The frame of each finding's first occurrence.
    pub(super) first_occurrences: Vec<Frame>,
    pages_bytes: usize,
    lines_recorded: usize,
}

impl Capture {
    /// Gives the snapshots that it took: those of a new finding's frame and of the frame before.
    pub fn apply(&mut self, batch: Batch) -> Vec<Arc<Snapshot>> {
        let Batch { frame, journal, .. } = batch;
        self.revision += 1;
        self.sources.files.extend(journal.files);
        self.foresee_lines(journal.lines);
        self.lines_recorded = self.sources.lines.len();
        self.sources.stacks.extend(journal.stacks);
        self.coverage.apply(frame, journal.outlines, journal.ran);
        if let Some(inventory) = journal.inventory {
            self.coverage.inventory = inventory;
        }
        self.coverage.unmeasured.extend(journal.unmeasured);
        self.bookmarks.extend(journal.marks);
        self.user_actions.extend(journal.user_actions);
        self.mods.apply(journal.mods);
        self.output.extend(journal.output);
        self.reloads.extend(journal.reloads);

        let is_notable = journal.findings.iter().any(|finding| finding.is_at_least(Severity::Warning));
        self.findings.extend(journal.findings);
        self.occurrences.resize_with(self.findings.len(), Timeline::default);
        self.first_occurrences.resize(self.findings.len(), frame);
        let mut worst = None;
        for (id, repeats) in journal.repeats {
            self.findings[id.index()].count_in(repeats);
            self.occurrences[id.index()].push(frame, self.findings[id.index()].repeats.count);
            let finding = &self.findings[id.index()];
            worst = worst.max(finding.is_at_least(Severity::Warning).then_some(finding.diagnosis.severity));
        }
        for (id, holders) in journal.holders {
            self.findings[id.index()].held_by = holders;
        }
        for id in journal.withdrawn {
            self.findings[id.index()].withdrawn = Some(frame);
        }

        let died: Vec<HandleId> = batch.handles.ended.iter().map(|(id, _)| *id).collect();
        (self.disk.now, self.disk.limit_bytes) = (frame, self.budget.pages_disk_bytes());
        self.frames.apply(frame, batch.record, worst);
        self.handles.apply(frame, batch.handles, self.budget, &mut self.disk);
        self.userdata.apply(frame, batch.userdata);
        self.assets.apply(frame, batch.assets, self.budget.loads_bytes());
        self.values.apply(frame, batch.traffic);
        self.fit_budget();
        let taken_bytes = 2 * self.budget.worker_bytes() + self.lasting_bytes() + self.handles.lasting_bytes();
        let free_bytes = self.budget.bytes.saturating_sub(taken_bytes);
        self.kept.apply(frame, batch.values, &died, if self.budget.keeps_values { free_bytes } else { 0 });

        let before = frame.0.checked_sub(1).map(Frame).filter(|before| is_notable && !self.kept.is_pinned(*before));
        let pinned = before.into_iter().chain((is_notable || self.kept.is_pinned(frame)).then_some(frame));
        pinned.filter_map(|frame| self.pin(frame)).collect()
    }

    /// Takes in the first lines of the next batch ahead of it.
    pub fn foresee_lines(&mut self, lines: Vec<Line>) {
        self.sources.lines.truncate(self.lines_recorded);
        self.sources.lines.extend(lines);
    }

    /// Keeps a frame's values for good, if they are still here and there is room.
    pub fn pin(&mut self, frame: Frame) -> Option<Arc<Snapshot>> {
        self.kept.pin(frame, self.budget.snapshot_bytes())
    }

    /// Sends old pages to disk. Looking back brings them in again, so that too must be followed by this.
    pub fn fit_budget(&mut self) {
        let (mut disk, limit_bytes) = (std::mem::take(&mut self.disk), self.budget.pages_bytes());
        while let Some(segment) = disk.take_excess() {
            self.handles.forget(&segment);
            for list in self.lists() {
                list.forget(&segment);
            }
            self.remembered_from = self.remembered_from.max(segment.last_frame.next());
            self.revision += 1;
        }
        self.remembered_from = self.remembered_from.max(self.handles.remembered_from);
        self.pages_bytes = disk.fit(limit_bytes, &mut self.lists());
        self.disk = disk;
    }

    fn lists(&mut self) -> Vec<&mut dyn Pages> {
        let mut lists: Vec<&mut dyn Pages> = self.frames.pages().chain(self.handles.pages()).collect();
        lists.extend([&mut self.output as &mut dyn Pages, &mut self.userdata.collections]);
        lists.extend(self.userdata.histories.iter_mut().map(Timeline::pages));
        lists.extend(self.values.lines.iter_mut().map(|(_, history)| history.pages()));
        lists.extend(self.occurrences.iter_mut().map(Timeline::pages));
        lists
    }

    /// What a report says in place of the earliest output, if that is forgotten.
    pub fn forgotten_output(&self) -> Option<String> {
        let lines = words::plural(self.output.first() as u64, "line");
        (self.output.first() > 0).then(|| format!("[Tenure forgot the first {lines} of output: see history.disk_mib]"))
    }

    /// Frees what a report of its findings does not need.
    pub fn keep_only_findings(&mut self) {
        (self.output, self.handles, self.userdata, self.assets, self.values, self.kept) = Default::default();
    }

    pub fn last_frame(&self) -> Frame {
        Frame(self.frames.len().saturating_sub(1) as u32)
    }

    /// Leaving out frame 0 and the frame of `shutdown`.
    pub fn frames_run(&self) -> u32 {
        self.last_frame().0.saturating_sub(self.frames.has_shut_down().into())
    }

    /// How many lines had been printed by the end of `frame`.
    pub fn printed_by(&self, frame: Frame) -> usize {
        self.output.count_below(frame.next().0.into())
    }

    /// A handle's script data at the end of `frame`.
    pub fn script_data(&self, id: HandleId, frame: Frame) -> Result<ScriptData, NotKept> {
        match self.handles[id].data_since {
            Some(since) if since <= frame => self.kept.data(id, frame).cloned().ok_or(NotKept),
            _ => Ok(ScriptData::default()),
        }
    }

    /// Gives nothing for a frame before the first value.
    pub fn picture(&self, frame: Frame) -> Result<Option<&Picture>, NotKept> {
        let had_values = || self.values.lines.first().is_some_and(|(_, history)| history.at(frame).is_some());
        match self.kept.picture(frame) {
            None if had_values() => Err(NotKept),
            picture => Ok(picture),
        }
    }

    fn lasting_bytes(&self) -> usize {
        self.assets.history_bytes() + self.pages_bytes
    }

    /// Whether what could not go to disk has used up the budget.
    pub fn is_full(&self) -> bool {
        self.disk.failure.is_some() && self.lasting_bytes() > self.budget.bytes
    }

    /// An estimate of the memory that the recording takes.
    pub fn bytes(&self) -> usize {
        self.lasting_bytes() + self.kept.bytes()
    }
}
