//! What every view is a function of: the capture, one cursor and one selection.

use std::cell::RefCell;
use std::path::PathBuf;

use super::chart::TimeWindow;
use super::commands::Command;
use super::theme::Palette;
use crate::capture::*;
use crate::runner::Pace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Finding(FindingId),
    Thing(Subject),
    Line(Site),
}

/// What a widget asks for. It is done after the window has been drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Command),
    Open(PathBuf),
    OpenSample(usize),
    Select(Selection),
    GoTo(Frame),
    Zoom(Option<TimeWindow>),
    SetPace(Pace),
    /// Loads an asset and keeps it, or lets go of it.
    Load(AssetId, bool),
}

#[derive(Default)]
pub struct Actions(RefCell<Vec<Action>>);

impl Actions {
    pub fn push(&self, action: Action) {
        self.0.borrow_mut().push(action);
    }

    pub fn into_vec(self) -> Vec<Action> {
        self.0.into_inner()
    }
}

pub struct Scene<'a> {
    pub capture: &'a Capture,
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
            Selection::Finding(id) => self.capture.findings.get(id.index()),
            Selection::Thing(_) | Selection::Line(_) => None,
        }
    }

    /// The selected thing, or the one that the selected finding is about.
    pub fn subject(&self) -> Option<Subject> {
        match self.selection? {
            Selection::Thing(subject) => Some(subject),
            Selection::Finding(_) | Selection::Line(_) => self.finding()?.diagnosis.subject,
        }
    }

    /// The selected line, or the one that made what the selected finding is about.
    pub fn line(&self) -> Option<Site> {
        match self.selection? {
            Selection::Line(site) => Some(site.line()),
            Selection::Finding(_) | Selection::Thing(_) => {
                let finding = self.finding()?;
                Some(finding.diagnosis.related(Role::Made).map_or(finding.at, |made| made.moment).site.line())
            }
        }
    }

    pub fn is_lit(&self, selection: Selection) -> bool {
        match selection {
            Selection::Finding(_) => self.selection == Some(selection),
            Selection::Thing(subject) => self.subject() == Some(subject),
            Selection::Line(site) => self.line() == Some(site.line()),
        }
    }

    /// Whether text passes the filter, which is in lower case.
    pub fn passes(&self, text: &str) -> bool {
        self.filter.is_empty() || text.to_lowercase().contains(self.filter)
    }
}
