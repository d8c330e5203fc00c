//! What every view is a function of: the capture, one cursor and one selection.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::actions::{Action, Actions};
use super::inquiries::Inquiries;
use super::load_times::LoadTimes;
use super::selection::Selection;
use super::time_window::TimeWindow;
use super::trial::{Measured, Trial};
use crate::capture::{AssetId, Capture, Finding, Frame, Line, Role, Site, Subject, Tape};
use crate::report::Survey;
use crate::runner::{Answer, Look, Position, Sight, Standing, Stop, Variable};
use crate::ui::theme::Palette;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoHolders {
    LookingBack,
    SavedCapture,
    Searching,
}

/// The debugger of the run that is shown, which may be a replay.
#[derive(Clone, Copy)]
pub struct Debug<'a> {
    /// Present while a script stands inside the cursor's frame.
    pub standing: Option<&'a Standing>,
    /// Present while the heap is at rest in the cursor's frame.
    pub sight: Option<&'a Sight>,
    pub look: &'a Look,
    /// The watches that Lua had to run for, by their text.
    pub watched: &'a BTreeMap<String, Variable>,
    /// By the places of the scene's lines of output.
    pub printed: &'a BTreeMap<usize, Vec<Variable>>,
    /// For each stop.
    pub hits: &'a [u32],
    /// The place that the run was taken to, for as long as it stays there.
    pub visited: Option<Position>,
}

impl Debug<'_> {
    /// The line on which the chosen call stands.
    pub fn line(&self) -> Option<Line> {
        Some(self.standing?.calls.get(self.look.call)?.line)
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// What the panel shows: the recording, or in the views a replay's own, which ends where that stands.
    pub capture: &'a Capture,
    /// Tells one of those from another.
    pub capture_number: u64,
    /// The selection is in this.
    pub recording: &'a Capture,
    /// The run before the last restart.
    pub previous: Option<&'a Capture>,
    pub debug: Debug<'a>,
    pub inquiries: &'a Inquiries,
    pub is_playing: bool,
    /// Whether Up and Down are this panel's.
    pub has_keys: bool,
    /// The cursor's frame.
    pub frame: Frame,
    pub selection: Option<Selection>,
    /// The frames that charts show.
    pub window: TimeWindow,
    pub filter: &'a str,
    /// Whether the run can still be given commands.
    pub is_live: bool,
    /// The assets that the user has loaded.
    pub pinned: &'a [AssetId],
    pub load_times: &'a LoadTimes,
    pub trial: &'a Trial,
    pub stops: &'a [Stop],
    /// Who holds the selection now, or why that is not known.
    pub holders: Result<&'a Answer, NoHolders>,
    /// Whether the project's files are at hand.
    pub has_files: bool,
    /// For a mod, what its other runs have shown.
    pub survey: Option<&'a Survey>,
    /// This run's.
    pub tape: &'a Tape,
    pub palette: &'static Palette,
    pub actions: &'a Actions,
}

impl<'a> Scene<'a> {
    pub fn select(&self, selection: Selection) {
        self.actions.push(Action::Select(selection));
    }

    pub fn go_to(&self, frame: Frame) {
        self.actions.push(Action::GoTo(frame));
    }

    /// Changes when what is known of the cursor's frame does. Only the latest frame can still change.
    pub fn version(&self) -> (Frame, u64) {
        (self.frame, if self.frame == self.capture.last_frame() { self.capture.revision } else { 0 })
    }

    pub fn finding(&self) -> Option<&'a Finding> {
        match self.selection? {
            Selection::Finding(id) => self.recording.findings.get(id.index()),
            _ => None,
        }
    }

    /// The selected thing, or the one that the selected finding is about.
    pub fn subject(&self) -> Option<Subject> {
        self.selection?.subject(self.recording).filter(|subject| Selection::Subject(*subject).is_in(self.capture))
    }

    /// The selected line, or the one that made what the selected finding is about.
    pub fn line(&self) -> Option<Site> {
        match self.selection? {
            Selection::Line(site) => Some(site.line()),
            _ => {
                let finding = self.finding()?;
                Some(finding.diagnosis.related(Role::Made).map_or(finding.at, |made| made.moment).site.line())
            }
        }
    }

    pub fn is_lit(&self, selection: Selection) -> bool {
        match selection {
            Selection::Finding(_) | Selection::Reload(_) | Selection::Hook(_) => self.selection == Some(selection),
            Selection::Subject(subject) => self.subject() == Some(subject),
            Selection::Line(site) => self.line() == Some(site.line()),
        }
    }

    /// An asset's load or else the whole project, with the references on trial soft. It may take a few frames.
    pub fn measure(&self, root: Option<AssetId>) -> Option<Arc<Measured>> {
        self.trial.measure(&self.recording.assets.catalog, root)
    }

    /// The survey, once it has anything to tell.
    pub fn searched(&self) -> Option<&'a Survey> {
        self.survey.filter(|survey| survey.runs > 0)
    }

    /// Whether text passes the filter, which is in lower case.
    pub fn passes(&self, text: &str) -> bool {
        self.filter.is_empty() || text.to_lowercase().contains(self.filter)
    }
}
