//! What every view is a function of: the capture, one cursor and one selection.

use std::cell::RefCell;
use std::path::PathBuf;

use super::commands::Command;
use super::time_window::TimeWindow;
use crate::capture::{AssetId, Capture, Finding, FindingId, Frame, Line, Role, Site, Subject, Tape, Toward};
use crate::report::{Lead, Survey};
use crate::runner::{Answer, Pace, Stop};
use crate::ui::theme::Palette;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Finding(FindingId),
    Subject(Subject),
    Line(Site),
    /// Its place among the capture's reloads.
    Reload(usize),
    /// Its place among the mods' hooks.
    Hook(usize),
}

impl Selection {
    pub fn subject(self, capture: &Capture) -> Option<Subject> {
        match self {
            Self::Subject(subject) => Some(subject),
            Self::Finding(id) => capture.findings[id.index()].diagnosis.subject,
            Self::Line(_) | Self::Reload(_) | Self::Hook(_) => None,
        }
    }

    /// The line that it points to.
    pub fn line(self, capture: &Capture) -> Option<Line> {
        capture.sources.line(match self {
            Self::Line(site) => site,
            Self::Hook(place) => capture.mods.hooks[place].site,
            Self::Finding(id) => capture.findings[id.index()].at.site,
            Self::Subject(Subject::Handle(id)) => capture.handles[id].made.site,
            Self::Subject(Subject::Userdata(id)) => capture.userdata.lines[id.index()].site,
            Self::Reload(place) => return Some(Line { file: capture.reloads[place].file, number: 1 }),
            Self::Subject(_) => return None,
        })
    }

    /// The nearest frame on that side of `frame` in which something happened to it.
    pub fn change(self, capture: &Capture, frame: Frame, toward: Toward) -> Option<Frame> {
        let frames = match self {
            Self::Finding(id) => capture.occurrences_of(id, frame),
            Self::Subject(subject) => capture.changes_of(subject, frame),
            Self::Line(site) => capture.changes_at(site, frame),
            Self::Reload(place) => vec![capture.reloads[place].frame],
            Self::Hook(place) => {
                let hook = &capture.mods.hooks[place];
                hook.finished.into_iter().chain(hook.stopped.map(|(frame, _)| frame)).collect()
            }
        };
        toward.nearest(frame, frames).filter(|frame| *frame <= capture.last_frame())
    }
}

/// What a widget asks for. It is done after the window has been drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Command),
    Open(PathBuf),
    OpenSample(usize),
    /// Restarts under stress with this seed, or without stress.
    Stress(Option<u32>),
    /// Restarts without the sandbox, or with it.
    Trust(bool),
    /// Restarts with the run that shows it, or else with the tour.
    Replay(Option<Box<Lead>>),
    Select(Selection),
    GoTo(Frame),
    Zoom(Option<TimeWindow>),
    SetPace(Pace),
    /// Loads an asset and keeps it, or lets go of it.
    Load(AssetId, bool),
    /// Names a frame's bookmark, or takes it away.
    Bookmark(Frame, Option<String>),
    /// Adds it, or takes it away if it is there.
    ToggleStop(Stop),
    Evaluate(String),
    /// Brings up the Heap view on this one of the selection's holders.
    ShowHolder(usize),
    Edit(Line),
    Save(Saved, PathBuf),
    /// Runs a line of a scenario.
    Act(String),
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoHolders {
    LookingBack,
    SavedCapture,
    Searching,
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
            Selection::Finding(id) => self.capture.findings.get(id.index()),
            _ => None,
        }
    }

    /// The selected thing, or the one that the selected finding is about.
    pub fn subject(&self) -> Option<Subject> {
        self.selection?.subject(self.capture)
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

    /// The survey, once it has anything to tell.
    pub fn searched(&self) -> Option<&'a Survey> {
        self.survey.filter(|survey| survey.runs > 0)
    }

    /// Whether text passes the filter, which is in lower case.
    pub fn passes(&self, text: &str) -> bool {
        self.filter.is_empty() || text.to_lowercase().contains(self.filter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    Capture,
    Scenario,
}
