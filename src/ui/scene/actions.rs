//! What widgets ask for.

use std::cell::RefCell;
use std::path::PathBuf;

use super::commands::Command;
use super::selection::Selection;
use super::time_window::TimeWindow;
use crate::capture::{AssetId, Edge, Frame, Line, Subject};
use crate::report::Lead;
use crate::runner::{Breakpoint, Inquiry, Pace, Position, Stop, Trail};

/// Something to bring into view. The view that can show it comes to the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Subject(Subject),
    Line(Line),
    /// This one of the selection's holders.
    Holder(usize),
    /// The functions that did not run.
    Unrun,
    Loads,
    AssetList,
    Variables,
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
    /// Makes a hard reference soft on trial, or hard again.
    ToggleSoft(Edge),
    /// Names a frame's bookmark, or takes it away.
    Bookmark(Frame, Option<String>),
    /// Adds it, or takes it away if it is there.
    ToggleStop(Stop),
    Evaluate(String),
    Show(Wish),
    /// Stands there, in a replay.
    Visit(Position),
    /// Runs on to a later frame, or stands at the end of an earlier one.
    Return(Frame),
    /// Starts it now, or gives it up.
    Inquire(Inquiry, bool),
    /// Its place in the stack.
    ChooseCall(usize),
    /// Opens a value in a tree, or closes it.
    Toggle(Trail),
    /// Adds it, or takes it away if it is there.
    ToggleWatch(String),
    Hover(String),
    Complete(String),
    /// Asks for its condition and its count.
    EditBreakpoint(Breakpoint),
    /// In the place of any on its line.
    SetBreakpoint(Breakpoint),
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
pub enum Saved {
    Capture,
    Scenario,
}
