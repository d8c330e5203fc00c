//! One run, as seen from outside the worker: its capture, its state, and a way to command it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::worker::{self, Outbox};
use super::*;
use crate::capture::{Capture, Finding, FrameRecord, Repeats};
use crate::project::Progress;
use crate::rules;
use crate::script::Watch;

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
    /// When the worker was last heard from or given work.
    pub last_heard: Instant,
    /// How far the indexing of its assets has come.
    pub progress: Arc<Progress>,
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
        if let Err(error) = worker::spawn(launch.clone(), inbox, outbox.clone(), watch.clone(), progress.clone()) {
            outbox.send(Update::NotOpened(OpenError::Internal(error.to_string())));
        }
        Self {
            launch,
            capture: Capture::default(),
            status: Status::Starting,
            project: None,
            open_error: None,
            paused_on: None,
            last_heard: Instant::now(),
            progress,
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

    /// Whether what the capture can never let go has used up the history budget.
    pub fn history_is_full(&self) -> bool {
        self.project.as_ref().is_some_and(|project| self.capture.permanent_bytes() > project.history_budget_bytes)
    }

    fn apply(&mut self, update: Update) {
        // A worker that was given up may still come round, but its run has been reported.
        if self.has_ended() {
            return;
        }
        self.last_heard = Instant::now();
        match update {
            Update::Opened(project) => {
                self.capture.budget_bytes = if self.launch.for_window { project.history_budget_bytes } else { 0 };
                self.capture.assets.catalog = project.catalog.clone();
                self.project = Some(project);
            }
            Update::NotOpened(error) => (self.open_error, self.status) = (Some(error), Status::Ended(End::NotStarted)),
            Update::Progress(batch, status) => {
                batch.into_iter().for_each(|batch| self.capture.apply(*batch));
                if let Status::PausedOn(finding) = status {
                    self.paused_on = Some(finding);
                }
                self.status = status;
            }
            Update::Stuck(journal, at, phase) => self.give_up(journal, at, phase),
        }
        if self.stopped && self.status == Status::Ended(End::Cut) {
            self.status = Status::Ended(End::Stopped);
        }
    }

    fn give_up(&mut self, mut journal: Journal, at: Moment, phase: Phase) {
        let explained = journal.findings.iter().any(|finding| finding.diagnosis.rule == rules::over_limit::RULE.id);
        if !explained && !self.stopped {
            let id = FindingId((self.capture.findings.len() + journal.findings.len()) as u32);
            journal.findings.push(Finding {
                diagnosis: *rules::over_limit::stuck(phase),
                at,
                phase,
                repeats: Repeats::default(),
            });
            journal.repeats.insert(id, Repeats { count: 1, ..Repeats::default() });
        }
        // The frame's own totals are lost with the worker, so it repeats those of the frame before.
        let totals = self.capture.frames.last().cloned().unwrap_or_default();
        let record = self.capture.frame(at.frame).is_none().then_some(FrameRecord { temps: Arc::default(), ..totals });
        self.capture.apply(Batch { frame: at.frame, journal, record, ..Batch::default() });
        self.status = Status::Ended(End::Cut);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.progress.cancel();
        self.watch.halt();
    }
}
