//! One run, as seen from outside the worker: its capture, its state, and a way to command it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::debugging::Debugging;
use super::messages::{Answer, Command, Launch, Outbox, ProjectInfo, Status, Update};
use super::recording::Recording;
use super::start;
use super::watcher::Watcher;
use crate::capture::format::{Entry, Heading};
use crate::capture::{
    Batch, Budget, Capture, End, Finding, FindingId, Frame, FrameRecord, GAME_FOLDER, Journal, Moment, Phase, Repeats,
};
use crate::project::{OpenError, Progress};
use crate::rules;
use crate::script::Watch;
use crate::script::debugger::{Position, Standing};

const COMMANDS_QUEUED: usize = 1024;
const UPDATES_QUEUED: usize = 64;

pub struct Session {
    pub launch: Launch,
    pub capture: Capture,
    pub status: Status,
    pub project: Option<ProjectInfo>,
    pub open_error: Option<OpenError>,
    /// The finding that last paused the run, for whoever wants to show it.
    pub paused_on: Option<FindingId>,
    /// Set when it comes to rest by itself.
    pub reached_a_stop: bool,
    pub debugging: Debugging,
    /// When the worker was last heard from or given work.
    pub last_heard: Instant,
    /// How far the indexing of its assets has come.
    pub progress: Arc<Progress>,
    /// The latest answer to [`Command::FindHolders`].
    pub answer: Option<Answer>,
    pub answered: Instant,
    /// Set when a script is saved after the run has ended.
    pub changed_too_late: bool,
    /// Whether the worker crashed or was given up, and so answers nothing more.
    pub is_lost: bool,
    /// What does not work and why, though the run goes on.
    pub troubles: Vec<String>,
    recording: Option<Recording>,
    /// Set when the temporary file has had its share of the disk. What it holds can still be saved.
    is_recording_full: bool,
    watcher: Option<Watcher>,

    commands: Sender<Command>,
    updates: Receiver<Update>,
    watch: Arc<Watch>,
    stopped: bool,
}

impl Session {
    /// Opens the project and runs frame 0. `wake` is called, on another thread, after each update.
    pub fn start(launch: Launch, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let ((commands, inbox), (sender, updates)) = (bounded(COMMANDS_QUEUED), bounded(UPDATES_QUEUED));
        let (outbox, watch) = (Outbox { updates: sender, wake: Arc::new(wake) }, Arc::<Watch>::default());
        let progress = Arc::<Progress>::default();
        let (mut recording, mut troubles) = (None, Vec::new());
        let is_replay = launch.course.itinerary.is_some();
        let started = match (launch.will_be_seen() && !is_replay)
            .then(|| Recording::start(launch.record.as_deref()))
            .transpose()
        {
            Err(cause) if launch.record.is_some() => Err(OpenError::Record(cause)),
            result => {
                recording =
                    result.map_err(|cause| troubles.push(format!("The run cannot be saved: {cause}"))).ok().flatten();
                let spawned = start::spawn(launch.clone(), inbox, outbox.clone(), watch.clone(), progress.clone());
                spawned.map_err(|error| OpenError::Internal(error.to_string()))
            }
        };
        started.unwrap_or_else(|error| outbox.send(Update::NotOpened(error)));
        let watcher = (launch.for_window && !is_replay).then(|| Watcher::start(commands.clone())).transpose();
        let watcher =
            watcher.map_err(|cause| troubles.push(format!("Saved scripts are not reloaded: {cause}"))).ok().flatten();
        Self {
            launch,
            capture: Capture::default(),
            status: Status::Starting,
            project: None,
            open_error: None,
            paused_on: None,
            reached_a_stop: false,
            debugging: Debugging::default(),
            last_heard: Instant::now(),
            progress,
            answer: None,
            answered: Instant::now(),
            changed_too_late: false,
            is_lost: false,
            troubles,
            recording,
            is_recording_full: false,
            watcher,
            commands,
            updates,
            watch,
            stopped: false,
        }
    }

    /// Never waits. A worker that has ended, or is a thousand commands behind, does not get it.
    pub fn send(&mut self, command: Command) {
        if self.status != Status::Running {
            self.last_heard = Instant::now();
        }
        let _ = self.commands.try_send(command);
    }

    /// Ends the run wherever the script is, without `shutdown`.
    pub fn stop(&mut self) {
        self.stopped = true;
        self.watch.halt();
        self.send(Command::Finish);
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.status, Status::Ended(_))
    }

    /// Where the run has come to.
    pub fn present(&self) -> Position {
        self.debugging.standing.as_ref().map_or(Position::end_of(self.capture.last_frame()), |it| it.position)
    }

    /// Takes in the updates that have arrived, for no longer than `budget`. True if more wait.
    pub fn poll(&mut self, budget: Duration) -> bool {
        let began = Instant::now();
        while let Ok(update) = self.updates.try_recv() {
            self.apply(update);
            if began.elapsed() > budget {
                break;
            }
        }
        !self.updates.is_empty()
    }

    /// Waits for one update, and gives whether it came in time.
    pub fn wait(&mut self, patience: Duration) -> bool {
        match self.updates.recv_timeout(patience) {
            Ok(update) => self.apply(update),
            Err(error) if error.is_timeout() => return false,
            Err(_) => self.status = Status::Ended(End::Crashed("the worker went silent".to_owned())),
        }
        true
    }

    /// Whether it plays a saved capture, and so takes no commands.
    pub fn is_playback(&self) -> bool {
        self.project.as_ref().is_some_and(|project| project.root.is_none())
    }

    /// Without a name, takes the frame's bookmark away.
    pub fn bookmark(&mut self, frame: Frame, name: Option<String>) {
        match name {
            Some(name) if self.capture.bookmarks.insert(frame, name.clone()).is_none() => {
                let snapshot = self.capture.pin(frame);
                if let Some(snapshot) = snapshot {
                    self.write(&Entry::Snapshot(snapshot));
                }
            }
            Some(_) => {}
            None => drop(self.capture.bookmarks.remove(&frame)),
        }
        self.write(&Entry::Bookmarks(self.capture.bookmarks.clone()));
    }

    pub fn can_save(&self) -> bool {
        self.recording.is_some() && !self.capture.frames.is_empty() && self.status != Status::Starting
    }

    /// Saves the run so far. `done` is called on another thread.
    pub fn save(&self, path: PathBuf, done: impl FnOnce(Result<(), String>) + Send + 'static) {
        if let Some(recording) = &self.recording {
            recording.save(path, &self.ending(), done);
        }
    }

    /// Ends the capture file, and waits until it is written.
    pub fn finish_recording(&mut self) -> Result<(), String> {
        if !self.has_ended() {
            for entry in self.ending().iter() {
                self.write(entry);
            }
        }
        self.recording.take().map_or(Ok(()), Recording::finish)
    }

    fn ending(&self) -> Vec<Entry> {
        if self.is_recording_full {
            return vec![Entry::End(End::Truncated("the rest did not fit in history.disk_mib".to_owned()))];
        }
        let end = if let Status::Ended(end) = &self.status { end.clone() } else { End::Stopped };
        let last_values = self.capture.kept.snapshot(self.capture.last_frame()).map(Entry::Snapshot);
        last_values.into_iter().chain((!self.capture.frames.is_empty()).then_some(Entry::End(end))).collect()
    }

    fn write(&self, entry: &Entry) {
        if let Some(recording) = self.recording.as_ref().filter(|_| !self.is_recording_full) {
            recording.append(entry);
        }
    }

    fn trouble(&mut self, text: String) {
        if !self.troubles.contains(&text) {
            self.troubles.push(text);
        }
    }

    fn apply(&mut self, update: Update) {
        self.last_heard = Instant::now();
        let had_ended = self.has_ended();
        match update {
            Update::Holders(answer, lines) => {
                self.capture.foresee_lines(lines);
                (self.answer, self.answered) = (Some(answer), Instant::now());
            }
            Update::News(news) => self.debugging.take_in(*news),
            Update::ChangedTooLate => self.changed_too_late = true,
            // A worker that was given up may still come round, but its run has been reported.
            _ if had_ended => {}
            Update::Opened(project) => self.open(project),
            Update::NotOpened(error) => (self.open_error, self.status) = (Some(error), Status::Ended(End::NotStarted)),
            Update::Progress(batch, status) => self.progress_to(batch, status, None),
            Update::Stood(batch, status, standing) => self.progress_to(Some(batch), status, Some(standing)),
            Update::Saved(entry) => self.take_in(entry),
            Update::Stuck(journal, at, phase) => self.give_up(*journal, at, phase),
        }
        self.is_lost |= matches!(self.status, Status::Ended(End::Crashed(_)));
        if self.stopped && self.status == Status::Ended(End::Cut) {
            self.status = Status::Ended(End::Stopped);
        }
        if self.has_ended() && !had_ended {
            for entry in self.ending().iter() {
                self.write(entry);
            }
        }
        self.limit_recording();
        if let Some(cause) = self.recording.as_ref().and_then(Recording::failure) {
            self.trouble(format!("The run is no longer being saved: {cause}"));
        }
    }

    /// A file that the user named has no limit.
    fn limit_recording(&mut self) {
        let limit = self.capture.budget.unsaved_run_bytes().filter(|_| self.launch.record.is_none());
        let is_over = self.recording.as_ref().zip(limit).is_some_and(|(it, limit)| it.written_bytes() > limit);
        if is_over && !self.has_ended() && !std::mem::replace(&mut self.is_recording_full, true) {
            let frame = self.capture.last_frame();
            self.trouble(format!(
                "Only frames up to {frame} can be saved: raise history.disk_mib, or start with --record"
            ));
        }
    }

    fn progress_to(&mut self, batch: Option<Box<Batch>>, status: Status, standing: Option<Standing>) {
        if let Some(batch) = batch {
            self.take_in(Entry::Batch(batch));
        }
        if let Status::PausedOn(finding) = status {
            self.paused_on = Some(finding);
        }
        self.reached_a_stop |= standing.is_some() || matches!(status, Status::PausedAt(_) | Status::Toured);
        // A line at the prompt moves nothing, so the reason for standing there stays.
        let place = |standing: &Option<Standing>| standing.as_ref().map(|standing| standing.position);
        if standing.is_none() || place(&standing) != place(&self.debugging.standing) {
            self.status = status;
        }
        self.debugging.standing = standing;
    }

    fn open(&mut self, project: ProjectInfo) {
        let keeps_values = self.launch.for_window && self.launch.course.itinerary.is_none();
        self.capture.budget = Budget {
            bytes: project.history_budget_bytes,
            disk_bytes: project.history_disk_bytes,
            keeps_values,
            only_reports: self.launch.only_reports,
        };
        self.capture.assets.catalog = project.catalog.clone();
        if self.recording.is_some() {
            let (name, assets) = (project.name.clone(), project.catalog.records.clone());
            self.write(&Entry::Project(Heading { name, has_script: project.has_script, assets }));
        }
        self.project = Some(project);
    }

    fn take_in(&mut self, entry: Entry) {
        self.write(&entry);
        match entry {
            Entry::Batch(mut batch) => {
                self.watch_scripts(&batch.journal);
                if self.launch.only_reports {
                    // The deaths stay, since they end the script data that snapshots hold.
                    (batch.handles.made, batch.assets.events, batch.assets.holds) = Default::default();
                }
                for snapshot in self.capture.apply(*batch) {
                    self.write(&Entry::Snapshot(snapshot));
                }
            }
            Entry::Snapshot(snapshot) => self.capture.kept.add(snapshot),
            Entry::Bookmarks(bookmarks) => self.capture.bookmarks = bookmarks,
            Entry::Project(_) | Entry::End(_) => {}
        }
    }

    fn watch_scripts(&mut self, journal: &Journal) {
        let root = self.project.as_ref().and_then(|project| project.root.as_deref());
        let Some((watcher, root)) = self.watcher.as_mut().zip(root) else { return };
        let own = journal.files.iter().filter(|file| !file.path.starts_with(GAME_FOLDER));
        let scripts = own.filter(|file| file.path.to_lowercase().ends_with(".lua"));
        if let Some(cause) = scripts.filter_map(|file| watcher.watch(root, &file.path).err()).last() {
            self.trouble(format!("Some saved scripts are not reloaded: {cause}"));
        }
    }

    fn give_up(&mut self, mut journal: Journal, at: Moment, phase: Phase) {
        let explained = journal.findings.iter().any(|finding| finding.diagnosis.rule == rules::over_limit::RULE.id);
        if !explained && !self.stopped {
            let id = FindingId((self.capture.findings.len() + journal.findings.len()) as u32);
            journal.findings.push(Finding::new(*rules::over_limit::stuck(phase), at, phase));
            journal.repeats.insert(id, Repeats { count: 1, ..Repeats::default() });
        }
        // The frame's own totals are lost with the worker, so it repeats those of the frame before.
        let frames = &self.capture.frames;
        let (temps, totals) =
            (frames.temps(at.frame).cloned().unwrap_or_default(), frames.of(self.capture.last_frame()).totals);
        let record = FrameRecord { is_shutdown: phase == Phase::Shutdown, temps, totals };
        self.take_in(Entry::Batch(Box::new(Batch { frame: at.frame, journal, record, ..Batch::default() })));
        (self.status, self.debugging.standing, self.is_lost) = (Status::Ended(End::Cut), None, true);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.progress.cancel();
        self.watch.halt();
        // Whoever could show a failure has gone.
        let _ = self.finish_recording();
    }
}
