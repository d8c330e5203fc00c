//! What a session and its worker say to each other.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;

use crate::capture::format::Entry;
use crate::capture::{
    AssetId, Batch, Catalog, End, FindingId, Frame, Holders, Journal, Line, Moment, Phase, Severity, Subject, Tape,
};
use crate::engine::core::Totals;
use crate::engine::stingray::InputEvent;
use crate::project::{OpenError, Project, ReadLog, SharedGlobals};
use crate::script::Variable;
use crate::script::debugger::{Evaluation, Inquiry, Look, Position, Reply, Sight, Standing, StepKind, Stop};
use crate::syntax::Shelf;

/// A command that changes what a run does, and where the run stood.
pub type Input = (Position, Command);

/// How a run that has been recorded is played again.
#[derive(Clone, Debug)]
pub struct Itinerary {
    pub goal: Position,
    /// Where the recording has come to.
    pub present: Position,
    /// The recording's, so that a site means the same in both.
    pub lines: Vec<Line>,
    /// It is answered at the goal.
    pub inquiry: Option<Inquiry>,
}

/// What a run under the debugger starts with.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub stops: Vec<Stop>,
    /// Each is obeyed when the run comes to its place.
    pub inputs: Vec<Input>,
    pub reads: ReadLog,
    pub itinerary: Option<Itinerary>,
}

/// What to run.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub path: PathBuf,
    /// `KEY=VALUE`, over `tenure.toml`.
    pub overrides: Vec<String>,
    pub seed: u32,
    pub is_stressed: bool,
    /// What the stock game does, if the project is one of mods.
    pub tape: Tape,
    /// Present in the later runs of a search, which share their scripts and take no inventory of them.
    pub shelf: Option<Arc<Shelf>>,
    /// Present in those too, which open the project once.
    pub opened: Option<Arc<OnceLock<Project>>>,
    pub game_globals: SharedGlobals,
    pub totals: Arc<Totals>,
    /// Lifts the sandbox.
    pub is_trusted: bool,
    pub for_window: bool,
    /// Whether only a report is made from the capture. The histories of handles and loads then go to the file alone.
    pub only_reports: bool,
    /// It counts only for the window.
    pub course: Course,
    /// The capture file to write as it runs.
    pub record: Option<PathBuf>,
}

impl Launch {
    /// Whether to record what only the window shows: handles' histories, values, the asset graph, who holds each asset.
    pub(super) fn will_be_seen(&self) -> bool {
        self.for_window || self.record.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// As a multiple of real time.
    Times(f64),
    Unlimited,
}

/// The new findings that pause a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseOn {
    Nothing,
    Errors,
    ErrorsAndWarnings,
}

impl PauseOn {
    pub(super) fn least(self) -> Option<Severity> {
        match self {
            Self::Nothing => None,
            Self::Errors => Some(Severity::Error),
            Self::ErrorsAndWarnings => Some(Severity::Warning),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// How many more frames to run. Without a number, until something pauses or ends the run.
    pub frames: Option<u32>,
    pub pace: Pace,
    pub pause_on: PauseOn,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Replaces the plan, except that counted frames add to those still to run. A frame that has begun is not counted.
    Run(Plan),
    Step(StepKind, PauseOn),
    Pause,
    /// Runs `shutdown` and ends the run.
    Finish,
    Collect,
    /// Loads an asset and keeps it, or lets go of one that was loaded so.
    Load(AssetId, bool),
    Input(InputEvent),
    /// Replaces the list.
    PauseAt(Vec<Stop>),
    /// Runs a file again, if it has changed.
    Reload(String),
    Evaluate(Evaluation),
    /// Runs a line of a scenario.
    Act(String),
    FindHolders(Subject),
    Look(Look),
    Inquire(Inquiry),
    /// Tells a replay where its recording has come to.
    Present(Position),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The project is being read, or frame 0 is running.
    Starting,
    Running,
    Paused,
    PausedOn(FindingId),
    PausedAt(Stop),
    /// The stock game has done all that it does to mods on its tour.
    Toured,
    Ended(End),
}

/// Who held something as a frame ended.
pub struct Answer {
    pub subject: Subject,
    pub frame: Frame,
    pub holders: Holders,
}

pub struct ProjectInfo {
    pub catalog: Arc<Catalog>,
    pub has_script: bool,
    pub name: String,
    /// What was opened, in full.
    pub path: PathBuf,
    /// A saved capture has none.
    pub root: Option<PathBuf>,
    pub history_budget_bytes: usize,
    pub history_disk_bytes: Option<u64>,
    /// How many seeds are worth trying.
    pub stress_seeds: u32,
    /// Whether the stock game plays it, so that other tapes are worth trying.
    pub follows_tapes: bool,
}

/// A replay has come as far as it was to go.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// If not, it stands at the end of the goal's frame.
    pub is_at_goal: bool,
    /// The statement before, and the one that made a tail call: see [`Standing`].
    pub before: Option<Position>,
    pub tail_call: Option<Position>,
}

/// What only a debugger wants to know.
pub enum News {
    Input(Input),
    Arrived(Arrival),
    /// A replay has come to its recording's present.
    CaughtUp,
    /// How often each stop has been hit.
    Hits(Vec<u32>),
    Printed(Vec<(usize, Vec<Variable>)>),
    Watched(Variable),
    Saw(Sight),
    Replied(Inquiry, Reply),
}

pub enum Update {
    Opened(ProjectInfo),
    NotOpened(OpenError),
    Progress(Option<Box<Batch>>, Status),
    /// As `Progress`, from inside a frame.
    Stood(Box<Batch>, Status, Standing),
    News(Box<News>),
    /// From a saved capture: a snapshot, or its bookmarks.
    Saved(Entry),
    /// With the lines that it may name, and that the next batch will bring.
    Holders(Answer, Vec<Line>),
    /// A script was saved after the run had ended.
    ChangedTooLate,
    /// From the watchdog: what the worker had written down, and the callback that it never left.
    Stuck(Box<Journal>, Moment, Phase),
}

/// Sends updates, and wakes whoever reads them. It waits when they fall behind, and never drops one.
#[derive(Clone)]
pub struct Outbox {
    pub updates: Sender<Update>,
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl Outbox {
    pub fn send(&self, update: Update) {
        if let Update::Progress(Some(batch), _) = &update {
            self.wait_for_room(batch);
        }
        // The session is gone if this fails, which the worker learns from its commands.
        let _ = self.updates.send(update);
        (self.wake)();
    }

    /// The channel counts updates, and a few dozen large ones would outweigh a small history.
    fn wait_for_room(&self, batch: &Batch) {
        const EVENTS_QUEUED: usize = 16_000;
        const FEWEST_QUEUED: usize = 8;
        let events = batch.handles.made.len() + batch.handles.ended.len() + batch.assets.events.len();
        let (most, began) = ((EVENTS_QUEUED / events.max(1)).max(FEWEST_QUEUED), Instant::now());
        // Whoever reads may have gone.
        while self.updates.len() >= most && began.elapsed() < Duration::from_millis(100) {
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    pub fn tell(&self, news: News) {
        self.send(Update::News(Box::new(news)));
    }
}
