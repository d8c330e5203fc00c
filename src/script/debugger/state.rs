//! Decides, at each event, whether the script goes on.

use rustc_hash::FxHashMap;

use super::callers::Callers;
use super::keeping::Keeping;
use super::position::{Anchor, Position};
use super::steps::Step;
use super::stops::{Stop, Stops};
use super::tracker::Tracker;
use super::waypoints::Waypoints;
use crate::capture::{FileId, FindingId, Frame, Line, Severity};
use crate::engine::Engine;
use crate::engine::core::Recorder;
use crate::script::heap::Variable;
use crate::script::sites::{Sites, file_of};
use crate::script::vm::{Event, Reader};
use crate::syntax::BasicBlock;

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Finding(FindingId),
    Stop(Stop),
    Step,
}

pub enum Next {
    Go,
    /// Evaluate this condition, and say how it came out.
    Weigh(String),
    Stand,
}

/// What is known of the running part of a frame.
#[derive(Default)]
pub(super) struct Part {
    pub frame: Frame,
    pub number: u32,
    pub tracker: Tracker,
    pub follows_lines: bool,
    /// Whether it has from its start.
    pub is_whole: bool,
    /// That of the latest stop that had one, with the statements that had begun by then.
    anchor: Option<(Anchor, u64)>,
    /// How often each statement with a breakpoint has begun.
    arrivals: FxHashMap<Line, u64>,
}

impl Part {
    pub fn position_of(&self, tick: u64) -> Position {
        Position { frame: self.frame, anchor: Anchor::Start { part: self.number }, statements_after: tick }
    }

    pub fn position(&self) -> Position {
        let (anchor, since) = self.anchor.unwrap_or((Anchor::Start { part: self.number }, 0));
        Position { frame: self.frame, anchor, statements_after: self.tracker.ticks - since }
    }
}

#[derive(Default)]
pub struct Debugger {
    pub stops: Stops,
    /// The least severity at which the first occurrence of a finding stops the run.
    pub pause_on: Option<Severity>,
    /// While it travels, only waypoints stop it. Conditions are still evaluated, as they were in the recording.
    pub is_travelling: bool,
    pub waypoints: Waypoints,
    /// Why it stands, unless that is only for a waypoint.
    pub reason: Option<Reason>,
    /// What came when no script was running, and so pauses the run once the frame ends.
    overdue: Option<Reason>,
    /// How the last condition came out.
    pub is_met: bool,
    /// What the prompt has printed, each with its place in the output, and what a watch gave.
    pub printed: Vec<(usize, Vec<Variable>)>,
    pub watched: Option<Variable>,
    /// The latest statement, if it was counted from its part's start.
    pub last_statement: Option<Position>,
    pub(super) part: Part,
    pub(super) step: Option<Step>,
    pub(super) keeping: Option<Keeping>,
    pub(super) callers: Option<Callers>,
    /// The breakpoint whose condition is being evaluated.
    weighed: Option<usize>,
}

impl Debugger {
    pub fn follows_lines(&self) -> bool {
        self.part.follows_lines
    }

    pub fn position(&self) -> Position {
        self.part.position()
    }

    /// Call before a frame runs, or something that the user does after it.
    pub fn begin_part(&mut self, frame: Frame, is_new_frame: bool, engine: &mut Engine) {
        if is_new_frame {
            self.stops.end_frame(engine);
            self.waypoints.begin_frame(frame);
            self.last_statement = None;
        }
        let is_traced = self.keeping.as_ref().is_some_and(|keeping| keeping.since <= frame);
        let is_whole = is_traced || self.step.is_some() || self.waypoints.are_near() || self.stops.needs_every_line;
        let number = if is_new_frame { 0 } else { self.part.number + 1 };
        self.part = Part { frame, number, follows_lines: is_whole, is_whole, ..Part::default() };
        engine.core.recorder.alerts.is_due = self.follows_calls();
    }

    /// Gives why the run should pause now, if it should.
    pub fn end_part(&mut self, engine: &mut Engine) -> Option<Reason> {
        self.note_overdue(engine);
        self.part.follows_lines = false;
        self.overdue.take()
    }

    pub fn begin_callback(&mut self, engine: &mut Engine) {
        self.note_overdue(engine);
        self.part.tracker.begin_callback();
        if let Some(step) = &mut self.step {
            step.begin_callback();
        }
    }

    pub fn cancel_step(&mut self) {
        self.step = None;
    }

    fn note_overdue(&mut self, engine: &mut Engine) {
        let reason = self.take_reason(engine).map(|(reason, _)| reason);
        self.overdue = self.overdue.take().or(reason);
    }

    pub(super) fn follows_calls(&self) -> bool {
        let is_counted = self.callers.as_ref().is_some_and(|callers| callers.frames.contains(&self.part.frame));
        is_counted || self.waypoints.are_near() || self.stops.watches_the_engine()
    }

    /// From now until the part ends.
    fn follow_lines(&mut self, lua: Reader, recorder: &mut Recorder, is_in_probe: bool) {
        if !std::mem::replace(&mut self.part.follows_lines, true) {
            for thread in lua.resumed_threads() {
                self.part.tracker.catch_up(thread, recorder, is_in_probe && thread.thread_id() == lua.thread_id());
            }
            recorder.alerts.is_due = true;
        }
    }

    /// Gives whether the probe must fire the next time too.
    pub fn on_probe(&mut self, lua: Reader, block: (FileId, BasicBlock), recorder: &mut Recorder) -> bool {
        let is_watched = self.stops.blocks.contains(&block);
        if is_watched {
            self.follow_lines(lua, recorder, true);
        }
        is_watched
    }

    pub fn on_compiled(&mut self, lua: Reader, file: FileId, recorder: &mut Recorder) {
        self.stops.note_compiled(file, recorder);
        if self.stops.needs_every_line {
            self.follow_lines(lua, recorder, false);
        }
    }

    /// A coroutine may go on past the probe that leads to a breakpoint.
    pub fn on_resuming(&mut self, lua: Reader, thread: Reader, recorder: &mut Recorder) {
        let has_breakpoint = |level| {
            let level = thread.level(level)?;
            Some(
                file_of(&level, recorder)
                    .is_some_and(|file| self.stops.has_breakpoint_in(file, level.defined_at, level.ends_at)),
            )
        };
        if !self.stops.blocks.is_empty() && (0..).map_while(has_breakpoint).any(|has_one| has_one) {
            self.follow_lines(lua, recorder, false);
        }
        if self.part.follows_lines && thread.thread_id() != lua.thread_id() {
            self.part.tracker.catch_up(thread, recorder, false);
        }
    }

    pub fn on_resumed(&mut self, lua: Reader, thread: Reader) {
        if self.step.is_some_and(|step| step.is_on(thread)) && !thread.is_suspended() {
            self.step = Some(Step::within(lua, lua.depth()));
        }
    }

    pub fn on_event(&mut self, event: Event, lua: Reader, engine: &mut Engine, sites: &mut Sites) -> Next {
        match event {
            Event::Call => self.on_call(lua, engine, sites),
            Event::Line(_) | Event::Return if !self.part.follows_lines => {}
            Event::Return => {
                self.look_for_stores(lua, engine);
                self.part.tracker.on_return(lua);
            }
            Event::Line(line) => {
                self.look_for_stores(lua, engine);
                if let Some(condition) = self.on_line(lua, line, &engine.core.recorder) {
                    return Next::Weigh(condition);
                }
            }
            Event::ErrandDone => {
                if let Some(place) = self.weighed.take().filter(|_| self.is_met) {
                    self.hit(place);
                }
            }
        }
        if self.reason.is_some() || !self.waypoints.reached.is_empty() { Next::Stand } else { Next::Go }
    }

    /// Gives a condition that must be evaluated first.
    fn on_line(&mut self, lua: Reader, line: u32, recorder: &Recorder) -> Option<String> {
        let begun = self.part.tracker.on_line(lua, line, recorder);
        if let Some(step) = &mut self.step {
            step.follow(lua, &self.part.tracker);
        }
        let (statement, part) = (begun?, &mut self.part);
        self.last_statement = part.is_whole.then(|| part.position_of(part.tracker.ticks));
        self.waypoints.on_statement(statement, part.number, part.tracker.ticks);
        if part.is_whole {
            part.anchor = None;
        }
        if self.step.is_some_and(|step| step.ends_here(lua)) {
            self.reason = Some(Reason::Step);
        }
        let (place, breakpoint) = self.stops.breakpoint_at(statement)?;
        let nth = *part.arrivals.entry(statement).and_modify(|count| *count += 1).or_insert(1);
        if !part.is_whole && part.anchor.is_none() {
            part.anchor = Some((Anchor::Arrival { part: part.number, statement, nth }, part.tracker.ticks));
        }
        if breakpoint.condition.trim().is_empty() {
            self.hit(place);
            return None;
        }
        (self.weighed, self.is_met) = (Some(place), true);
        Some(breakpoint.condition.clone())
    }

    fn hit(&mut self, place: usize) {
        if let Some(stop) = self.stops.hit(place).filter(|_| !self.is_travelling) {
            self.reason = Some(Reason::Stop(stop));
        }
    }

    fn on_call(&mut self, lua: Reader, engine: &mut Engine, sites: &mut Sites) {
        if let Some(callers) = self.callers.as_mut().filter(|callers| callers.frames.contains(&self.part.frame)) {
            callers.on_call(lua, engine, sites);
        }
        let ticks = self.part.tracker.ticks;
        self.waypoints.on_call(engine, ticks, |engine| sites.site(lua, &mut engine.core.recorder));
        if let Some(position) = self.waypoints.reached.first() {
            self.part.anchor = Some((position.anchor, ticks));
        }
        if let Some((reason, anchor)) = self.take_reason(engine) {
            let recorder = &mut engine.core.recorder;
            let mut levels =
                lua.resumed_threads().into_iter().flat_map(|it| (0..).map_while(move |level| it.level(level)));
            if levels.any(|level| file_of(&level, recorder).is_some()) {
                self.follow_lines(lua, recorder, false);
                (self.reason, self.part.anchor) = (Some(reason), Some((anchor, ticks)));
            } else {
                self.overdue.get_or_insert(reason);
            }
        }
        engine.core.recorder.alerts.is_due = self.follows_calls();
    }

    /// What the engine has done since it was last asked, if that is to stop the run.
    fn take_reason(&mut self, engine: &mut Engine) -> Option<(Reason, Anchor)> {
        let reached = self.stops.take_reached(engine).map(|(stop, anchor)| (Reason::Stop(stop), anchor));
        let alerts = &mut engine.core.recorder.alerts;
        let stopping = alerts.unread.drain(..).filter(|alert| {
            self.pause_on.is_some_and(|least| alert.new >= Some(least))
                || self.stops.list.iter().any(|(stop, _)| *stop == Stop::Rule(alert.rule))
        });
        let worst = stopping.min_by_key(|alert| std::cmp::Reverse(alert.new)).map(|alert| alert.id);
        let found = worst.map(|id| (Reason::Finding(id), Anchor::Occurrence(id, alerts.count(id))));
        found.or(reached).filter(|_| !self.is_travelling)
    }

    fn look_for_stores(&mut self, lua: Reader, engine: &mut Engine) {
        let Some(keeping) = self.keeping.as_mut().filter(|keeping| keeping.since <= self.part.frame) else { return };
        let Some(&mut call) = self.part.tracker.running(lua, &engine.core.recorder) else { return };
        let line = call.file.map(|file| Line { file, number: call.statement.unwrap_or(0) });
        // What our own Lua stores, it stores for the script that called it.
        let scripts = self.part.tracker.scripts_call(lua, call.depth);
        let statement = scripts
            .and_then(|it| Some((Line { file: it.file?, number: it.statement? }, self.part.position_of(it.tick?))));
        keeping.look(lua, engine, line, statement);
    }
}
