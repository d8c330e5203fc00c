//! What can be asked of a run that stands still, between frames or inside one.

use std::collections::BTreeSet;

use super::callers::{CallerTally, Callers};
use super::keeping::{Keeping, Kept};
use super::position::{Anchor, Position};
use super::state::Debugger;
use super::steps::{Step, StepKind};
use super::waypoints::has_come;
use crate::capture::{FindingId, Frame, Line, Subject};
use crate::engine::Engine;
use crate::engine::core::Recorder;
use crate::script::heap::{Census, Heap, Scope, Trail, Unfolder, Variable, entries};
use crate::script::sites::{file_of, name_of};
use crate::script::vm::Reader;

const MOST_LEVELS: i32 = 300;

/// Whoever decides what happens while a script stands.
pub trait Operator {
    /// It may wait. Gives Lua to run, after which it is asked again, or nothing to let the script go on.
    fn stand(&mut self, paused: Paused) -> Option<Evaluation>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Prompt,
    Watch,
    Condition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    pub text: String,
    /// Its place in [`Standing::calls`].
    pub call: usize,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StackCall {
    pub function: String,
    pub line: Line,
    /// 0 for the main thread, and one more for each coroutine.
    pub thread: usize,
}

/// Where a script stands, inside a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub position: Position,
    /// The innermost first. Our own Lua is left out.
    pub calls: Vec<StackCall>,
    /// The statement before, if the run has counted them.
    pub before: Option<Position>,
    /// If the engine was reached by a tail call, which left no frame: the statement that made it.
    pub tail_call: Option<Position>,
}

/// What the window shows of the variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub call: usize,
    pub watches: Vec<String>,
    pub opened: BTreeSet<Trail>,
    pub hovered: Option<String>,
    /// What is to be completed.
    pub typed: Option<String>,
}

#[derive(Debug, Default)]
pub struct Sight {
    pub look: Look,
    pub scopes: Vec<Variable>,
    /// Those that are missing need Lua to run.
    pub watches: Vec<Option<Variable>>,
    pub hovered: Option<Variable>,
    pub completions: Vec<String>,
}

/// What a plain run does not record, and a replay can find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Inquiry {
    /// As the frame ends.
    Census(Frame),
    /// What put a finding's subject, which was made in `since`, in its holders.
    Kept { finding: FindingId, subject: Subject, since: Frame },
    /// From the first frame to the last.
    Callers(Frame, Frame),
}

#[derive(Debug)]
pub enum Reply {
    Census(Census),
    Kept(Vec<Kept>),
    Callers(Vec<CallerTally>),
}

pub struct Paused<'a> {
    pub heap: Heap<'a>,
    pub engine: &'a mut Engine,
    pub debugger: &'a mut Debugger,
    /// The globals that there were before any script ran.
    pub built_in: &'a BTreeSet<String>,
}

/// Each call of a script's function, the innermost first: its thread's place among the resumed, and its level there.
pub fn script_levels<'a>(lua: Reader<'a>, recorder: &Recorder) -> impl Iterator<Item = (usize, Reader<'a>, i32)> {
    lua.resumed_threads().into_iter().enumerate().rev().flat_map(move |(place, thread)| {
        let levels = (0..MOST_LEVELS).map_while(move |level| Some((level, thread.level(level)?)));
        levels.filter(|(_, at)| file_of(at, recorder).is_some()).map(move |(level, _)| (place, thread, level))
    })
}

impl Paused<'_> {
    pub fn heap_bytes(&self) -> u64 {
        self.heap.main.heap_bytes()
    }

    pub fn standing(&self) -> Standing {
        let (lua, recorder, part) = (self.heap.running, &self.engine.core.recorder, &self.debugger.part);
        let call = |(place, thread, level): (usize, Reader, i32)| {
            let level = thread.level(level)?;
            let line = Line { file: file_of(&level, recorder)?, number: level.line.max(level.defined_at).max(1) };
            Some(StackCall { function: name_of(&level, recorder).to_owned(), line, thread: place })
        };
        let innermost = part.tracker.scripts_call(lua, lua.depth()).filter(|_| part.is_whole);
        let is_in_binding = lua.level(0).is_some_and(|level| level.line == 0);
        let tail_call = innermost.filter(|call| is_in_binding && call.depth == lua.depth()).and_then(|call| call.tick);
        let before = innermost.map_or(Some(part.tracker.ticks).filter(|ticks| *ticks > 0), |call| call.tick_before);
        let frame_before = part.frame.0.checked_sub(1).map(|frame| Position::end_of(Frame(frame)));
        Standing {
            position: part.position(),
            calls: script_levels(lua, recorder).filter_map(call).collect(),
            before: before.map(|tick| part.position_of(tick)).or(frame_before).filter(|_| part.is_whole),
            tail_call: tail_call.map(|tick| part.position_of(tick)),
        }
    }

    /// The run must then be told to go on.
    pub fn step(&mut self, kind: StepKind) {
        let innermost = script_levels(self.heap.running, &self.engine.core.recorder).next();
        let origin = innermost.and_then(|(_, thread, level)| Some((thread, thread.depth_of(level)?)));
        self.debugger.step = Some(match (kind, origin) {
            (StepKind::Over, Some((thread, depth))) => Step::within(thread, depth),
            (StepKind::Out, Some((thread, depth))) => Step::within(thread, depth - 1),
            _ => Step::Anywhere,
        });
    }

    pub fn look(&mut self, look: Look) -> Sight {
        let lua = self.heap.running;
        let chosen = script_levels(lua, &self.engine.core.recorder).nth(look.call);
        let call = chosen.and_then(|(_, thread, level)| thread.activations().nth(level as usize));
        let scope = call.as_ref().map_or_else(|| Scope::global(lua), |call| Scope::of(lua, call));
        let mut globals = entries(lua, self.engine, lua.globals(), usize::MAX);
        globals.retain(|(name, _)| !self.built_in.contains(name));

        let mut unfolder = Unfolder::new(lua, self.engine, &look.opened);
        let groups = [("Locals", &scope.locals), ("Upvalues", &scope.upvalues), ("Globals", &globals)];
        let groups = groups.into_iter().filter(|(_, members)| !members.is_empty());
        let scopes = groups.map(|(name, members)| unfolder.group(name.to_owned(), members)).collect();
        let watches =
            look.watches.iter().map(|text| Some(unfolder.variable(text.clone(), scope.find(text)?))).collect();
        let opened = look.hovered.iter().map(|text| vec![text.clone()]).collect();
        let hovered = look
            .hovered
            .as_ref()
            .and_then(|text| Some(Unfolder::new(lua, self.engine, &opened).variable(text.clone(), scope.find(text)?)));
        let completions = look.typed.as_ref().map(|typed| scope.completions(typed)).unwrap_or_default();
        Sight { look, scopes, watches, hovered, completions }
    }

    /// Whether what it means happened in this frame with no script running, or else is the frame's end.
    pub fn has_passed(&mut self, position: Position) -> bool {
        position.anchor == Anchor::End || position.statements_after == 0 && has_come(position.anchor, self.engine)
    }

    /// Call before the run begins.
    pub fn prepare(&mut self, inquiry: Inquiry) {
        match inquiry {
            Inquiry::Census(_) => {}
            Inquiry::Kept { subject, since, .. } => self.debugger.keeping = Some(Keeping::new(subject, since)),
            Inquiry::Callers(first, last) => self.debugger.callers = Some(Callers::new(first..=last)),
        }
    }

    pub fn reply(&mut self, inquiry: Inquiry) -> Reply {
        match inquiry {
            Inquiry::Census(_) => Reply::Census(self.heap.census(self.engine)),
            Inquiry::Kept { .. } => {
                Reply::Kept(self.debugger.keeping.iter().flat_map(|it| it.conclude(self.heap, self.engine)).collect())
            }
            Inquiry::Callers(..) => {
                Reply::Callers(self.debugger.callers.iter().flat_map(|it| it.conclude(self.engine)).collect())
            }
        }
    }

    /// Call after changing the stops or the waypoints.
    pub fn renew(&mut self) {
        self.engine.core.recorder.alerts.is_due = self.debugger.follows_calls();
    }
}
