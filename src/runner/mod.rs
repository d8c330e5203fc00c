//! Runs a project's frames on a worker thread, and gathers what it records.

mod frames;
mod session;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;

pub use session::Session;

use crate::capture::{AssetId, Batch, Catalog, FindingId, Journal, Moment, Phase};
pub use crate::engine::{Device, InputEvent};
pub use crate::project::OpenError;

/// What to run.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub path: PathBuf,
    /// `KEY=VALUE`, over `tenure.toml`.
    pub overrides: Vec<String>,
    pub seed: u32,
    /// Whether to record what only the window shows: values, the asset graph, who holds each asset.
    pub for_window: bool,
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The project is being read, or frame 0 is running.
    Starting,
    Running,
    Paused,
    PausedOn(FindingId),
    Ended(End),
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// `shutdown` has run.
    Complete,
    /// An error in frame 0, or a limit.
    Cut,
    /// The user stopped it.
    Stopped,
    /// The project could not be opened.
    NotStarted,
    /// A bug of ours, with its message.
    Crashed(String),
}

pub struct ProjectInfo {
    pub catalog: Arc<Catalog>,
    pub has_script: bool,
    pub name: String,
    /// What was opened, in full.
    pub path: PathBuf,
    pub root: PathBuf,
    pub history_budget_bytes: usize,
}

enum Update {
    Opened(ProjectInfo),
    NotOpened(OpenError),
    Progress(Option<Box<Batch>>, Status),
    /// From the watchdog: what the worker had written down, and the callback that it never left.
    Stuck(Journal, Moment, Phase),
}
