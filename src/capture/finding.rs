//! A mistake, with the story of the thing it concerns.

use serde::{Deserialize, Serialize};

use super::catalog::AssetId;
use super::handles::HandleId;
use super::holders::{Holders, Locals};
use super::place::{Frame, Moment, Phase, Site, index_type};
use super::temps::{TempId, TempValue};
use super::userdata::UserdataLineId;
use super::values::StorageId;

index_type!(FindingId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// In the order of a story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Made,
    Requested,
    Ended,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Made => "made",
            Self::Requested => "requested",
            Self::Ended => "ended",
        }
    }
}

/// An earlier step in a finding's story.
#[derive(Clone, Debug)]
pub struct Related {
    pub role: Role,
    pub moment: Moment,
    /// What happened there, if the role does not say it all.
    pub note: String,
}

/// The thing that a finding is about, which the views light up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Temp(TempId),
    TempBuffer,
    Handle(HandleId),
    Userdata(UserdataLineId),
    Asset(AssetId),
    Storage(StorageId),
}

/// What became of the slot that a stale temporary points at.
#[derive(Clone, Debug)]
pub struct SlotStory {
    pub slot: u32,
    pub held: Option<TempValue>,
    /// What an engine without checks would have read there.
    pub would_read: TempValue,
    /// The line that wrote over it, if one has.
    pub overwritten_by: Option<Site>,
    /// How many allocations the frame had made by the time of the use.
    pub allocations_before_use: u64,
}

/// What a rule has to say about a mistake, before it is known where the script stands.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub rule: &'static str,
    pub severity: Severity,
    /// A few words for lists: "Stale Vector3".
    pub title: String,
    pub message: String,
    pub help: String,
    /// Lua that shows the way out.
    pub example: Option<String>,
    pub related: Vec<Related>,
    pub subject: Option<Subject>,
    pub slot: Option<SlotStory>,
    /// Set when the fault does not lie at the running line.
    pub at: Option<Moment>,
    /// For a fault in a data file.
    pub column: Option<u32>,
}

/// One rule at one line, described by its first occurrence.
#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnosis: Diagnosis,
    pub at: Moment,
    pub phase: Phase,
    pub repeats: Repeats,
    pub held_by: Holders,
    /// The innermost call first.
    pub locals: Vec<Locals>,
    /// The frame that showed it to be no mistake after all.
    pub withdrawn: Option<Frame>,
    /// In a mod: what the stock game was doing.
    pub step: Option<String>,
    /// A setting or a comment says not to report it.
    pub is_allowed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Repeats {
    pub count: u64,
    /// How many of them raised a Lua error.
    pub raised: u64,
    /// How many of those errors no `pcall` or coroutine swallowed.
    pub uncaught: u64,
}

impl Finding {
    pub fn new(diagnosis: Diagnosis, at: Moment, phase: Phase) -> Self {
        let (repeats, held_by, locals) = Default::default();
        Self { diagnosis, at, phase, repeats, held_by, locals, withdrawn: None, step: None, is_allowed: false }
    }

    pub(super) fn count_in(&mut self, more: Repeats) {
        let own = &mut self.repeats;
        own.count = own.count.saturating_add(more.count);
        own.raised = own.raised.saturating_add(more.raised);
        own.uncaught = own.uncaught.saturating_add(more.uncaught);
    }

    /// Whether it is worth a mark, a snapshot or a pause.
    pub fn is_at_least(&self, severity: Severity) -> bool {
        !self.is_allowed && self.diagnosis.severity >= severity
    }

    /// Whether the script hid every error that this finding raised.
    pub fn caught(&self) -> bool {
        self.repeats.raised > 0 && self.repeats.uncaught == 0
    }
}

impl Diagnosis {
    pub fn related(&self, role: Role) -> Option<&Related> {
        self.related.iter().find(|related| related.role == role)
    }
}
