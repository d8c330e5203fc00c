//! What the worker hands over after each frame.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::assets::AssetChanges;
use super::coverage::Inventory;
use super::finding::{Finding, FindingId, Repeats};
use super::frames::FrameRecord;
use super::handles::HandleChanges;
use super::holders::Holders;
use super::hooks::ModChanges;
use super::kept::FrameValues;
use super::place::{FileId, Frame, Line, Site, SourceFile, StackEntry};
use super::reloads::Reload;
use super::store::Item;
use super::userdata::UserdataChanges;
use super::values::ValueChanges;
use crate::syntax::{BasicBlock, Outline};

#[derive(Default)]
pub struct Batch {
    pub frame: Frame,
    pub journal: Journal,
    pub handles: HandleChanges,
    pub userdata: UserdataChanges,
    pub assets: AssetChanges,
    pub traffic: ValueChanges,
    /// A file has values only in its snapshots.
    pub values: FrameValues,
    pub record: FrameRecord,
}

/// The part of a batch that can be rescued from a worker that is stuck inside a frame.
#[derive(Default)]
pub struct Journal {
    pub files: Vec<Arc<SourceFile>>,
    pub lines: Vec<Line>,
    pub stacks: Vec<Arc<[StackEntry]>>,
    pub outlines: Vec<(FileId, Outline)>,
    /// The files that run with no probes, each with the reason.
    pub unmeasured: Vec<(FileId, String)>,
    /// The blocks that ran for the first time.
    pub ran: Vec<(FileId, BasicBlock)>,
    pub output: Vec<OutputLine>,
    /// Findings seen for the first time, still with a count of 0.
    pub findings: Vec<Finding>,
    pub repeats: IndexMap<FindingId, Repeats, rustc_hash::FxBuildHasher>,
    /// Those that were found after their findings had been sent.
    pub holders: Vec<(FindingId, Holders)>,
    pub withdrawn: Vec<FindingId>,
    pub reloads: Vec<Reload>,
    /// In the first batch.
    pub inventory: Option<Inventory>,
    /// The bookmarks that a scenario set.
    pub marks: Vec<(Frame, String)>,
    pub user_actions: Vec<(Frame, String)>,
    pub mods: ModChanges,
}

#[derive(Serialize, Deserialize)]
pub struct OutputLine {
    pub frame: Frame,
    pub site: Site,
    pub text: String,
}

impl Item for OutputLine {
    fn key(&self) -> u64 {
        self.frame.0.into()
    }

    fn heap_bytes(&self) -> usize {
        self.text.len() + 16
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// `shutdown` has run.
    Complete,
    /// An error in frame 0, or a limit.
    Cut,
    /// The user stopped it, or saved it while it ran.
    Stopped,
    /// The project could not be opened.
    NotStarted,
    /// A bug of ours, with its message.
    Crashed(String),
    /// Its file breaks off, for this reason.
    Truncated(String),
}
