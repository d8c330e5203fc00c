//! Runs a project's frames on a worker thread, and gathers what it records.

mod frames;
mod playback;
mod recording;
mod session;
mod stops;
mod watcher;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;

use crate::capture::format::Entry;
use crate::capture::{AssetId, Batch, Catalog, End, FindingId, Frame, Holders, Journal, Line, Moment, Phase, Subject};
pub use crate::engine::stingray::Device;
pub use crate::engine::stingray::InputEvent;
pub use crate::project::OpenError;
pub use playback::is_capture;
pub use session::Session;
pub use stops::Stop;

/// What to run.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub path: PathBuf,
    /// `KEY=VALUE`, over `tenure.toml`.
    pub overrides: Vec<String>,
    pub seed: u32,
    pub is_stressed: bool,
    /// Lifts the sandbox.
    pub is_trusted: bool,
    pub for_window: bool,
    /// The capture file to write as it runs.
    pub record: Option<PathBuf>,
}

impl Launch {
    /// Whether to record what only the window shows: handles' histories, values, the asset graph, who holds each asset.
    fn will_be_seen(&self) -> bool {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// How many more frames to run. Without a number, until something pauses or ends the run.
    pub frames: Option<u32>,
    pub pace: Pace,
    pub pause_on: PauseOn,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Replaces the plan, except that counted frames add to those still to run.
    Run(Plan),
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
    /// Runs a line from the prompt.
    Evaluate(String),
    /// Runs a line of a scenario.
    Act(String),
    FindHolders(Subject),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The project is being read, or frame 0 is running.
    Starting,
    Running,
    Paused,
    PausedOn(FindingId),
    PausedAt(Stop),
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
    /// How many seeds are worth trying.
    pub stress_seeds: u32,
}

enum Update {
    Opened(ProjectInfo),
    NotOpened(OpenError),
    Progress(Option<Box<Batch>>, Status),
    /// From a saved capture: a snapshot, or its bookmarks.
    Saved(Entry),
    /// With the lines that it may name, and that the next batch will bring.
    Holders(Answer, Vec<Line>),
    /// A script was saved after the run had ended.
    ChangedTooLate,
    /// From the watchdog: what the worker had written down, and the callback that it never left.
    Stuck(Box<Journal>, Moment, Phase),
}
