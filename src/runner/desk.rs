//! Where the worker takes commands and reports, between frames and inside one alike.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crossbeam_channel::Receiver;

use super::messages::{Answer, Arrival, Command, Course, Input, News, Outbox, Pace, PauseOn, Plan, Status, Update};
use crate::capture::{Batch, Frame, SourceFile};
use crate::engine::checks::Scan;
use crate::engine::core::Core;
use crate::script::debugger::{Anchor, Evaluation, Inquiry, Operator, Paused, Position, Purpose, Reason};

pub struct Desk {
    pub commands: Receiver<Command>,
    pub outbox: Outbox,
    pub plan: Option<Plan>,
    /// What came inside a frame, and waits for its end.
    pub deferred: VecDeque<Command>,
    pub is_replay: bool,
    for_window: bool,
    inputs: VecDeque<Input>,
    goal: Option<Position>,
    present: Option<Position>,
    inquiry: Option<Inquiry>,
    /// Whether the session knows all about the place where the script stands.
    has_told: bool,
    is_held: bool,
}

impl Desk {
    pub fn new(commands: Receiver<Command>, outbox: Outbox, for_window: bool) -> Self {
        let (plan, deferred, is_replay, inputs, goal, present, inquiry, has_told, is_held) = Default::default();
        Self {
            commands,
            outbox,
            plan,
            deferred,
            is_replay,
            for_window,
            inputs,
            goal,
            present,
            inquiry,
            has_told,
            is_held,
        }
    }

    pub fn set_course(&mut self, course: &Course, mut paused: Paused) {
        paused.debugger.stops.replace(course.stops.clone(), paused.engine);
        self.inputs = course.inputs.iter().cloned().collect();
        for (position, _) in self.inputs.iter().filter(|(position, _)| position.anchor != Anchor::End) {
            paused.debugger.waypoints.add(*position);
        }
        let Some(itinerary) = &course.itinerary else { return };
        (self.goal, self.inquiry, self.is_replay) = (Some(itinerary.goal), itinerary.inquiry, true);
        self.plan = Some(Plan { frames: None, pace: Pace::Unlimited, pause_on: PauseOn::Nothing });
        paused.debugger.is_travelling = true;
        paused.debugger.waypoints.add(itinerary.goal);
        self.answer(Command::Present(itinerary.present), &mut paused, None);
        for line in &itinerary.lines {
            paused.engine.core.recorder.site(*line);
        }
        if let Some(inquiry) = itinerary.inquiry {
            paused.prepare(inquiry);
        }
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    pub fn status(&self) -> Status {
        if self.plan.is_some() { Status::Running } else { Status::Paused }
    }

    /// Keeps it for replays.
    pub fn record(&self, position: Position, command: &Command) {
        if self.for_window && !self.is_replay {
            self.outbox.tell(News::Input((position, command.clone())));
        }
    }

    /// The next input that followed this frame. `shutdown` is given only to a run that is about to go on.
    pub fn take_input(&mut self, frame: Frame, is_going_on: bool) -> Option<Command> {
        // A replay that has parted from its recording may miss some.
        while self.inputs.pop_front_if(|(at, _)| at.frame <= frame && *at != Position::end_of(frame)).is_some() {}
        let is_due =
            |(at, command): &mut Input| at.frame == frame && (is_going_on || !matches!(command, Command::Finish));
        self.inputs.pop_front_if(is_due).map(|(_, command)| command)
    }

    /// Deals with a command that runs no Lua, and gives any other back. `inside` is where a frame stands.
    pub fn answer(&mut self, command: Command, paused: &mut Paused, inside: Option<Position>) -> Option<Command> {
        let position = inside.unwrap_or(Position::end_of(paused.engine.core.frame()));
        if matches!(command, Command::Input(_) | Command::PauseAt(_)) {
            self.record(position, &command);
        }
        match command {
            Command::Input(event) => {
                if let Some(lua) = event.to_lua() {
                    paused.engine.core.recorder.note_user_action(lua);
                }
                paused.engine.stingray.input.queue(event);
            }
            Command::PauseAt(stops) => paused.debugger.stops.replace(stops, paused.engine),
            Command::Present(present) => {
                self.present = Some(present);
                if present.anchor != Anchor::End {
                    paused.debugger.waypoints.add(present);
                }
            }
            Command::FindHolders(subject) => {
                let (holders, recorder) = (paused.heap.holders(paused.engine, subject), &paused.engine.core.recorder);
                self.outbox.send(Update::Holders(
                    Answer { subject, frame: recorder.frame, holders },
                    recorder.journal.lines(),
                ));
            }
            Command::Look(look) => self.outbox.tell(News::Saw(paused.look(look))),
            Command::Inquire(inquiry) => self.outbox.tell(News::Replied(inquiry, paused.reply(inquiry))),
            Command::Reload(path) if !self.is_replay && !has_changed(&paused.engine.core, &path) => {}
            other => return Some(other),
        }
        paused.renew();
        None
    }

    /// As `answer`. Once a replay has arrived, the stops are the user's.
    pub fn answer_input(&mut self, command: Command, paused: &mut Paused, inside: Option<Position>) -> Option<Command> {
        let is_outdated = matches!(command, Command::PauseAt(_)) && !self.is_travelling();
        if is_outdated { None } else { self.answer(command, paused, inside) }
    }

    /// Gives the status, if there is a reason. The run then has no plan.
    pub fn pause_for(&mut self, reason: Option<Reason>, paused: &mut Paused) -> Option<Status> {
        let status = match reason? {
            Reason::Finding(id) => Status::PausedOn(id),
            Reason::Stop(stop) => Status::PausedAt(stop),
            Reason::Step => Status::Paused,
        };
        self.halt(paused);
        Some(status)
    }

    pub fn halt(&mut self, paused: &mut Paused) {
        self.plan = None;
        paused.debugger.cancel_step();
    }

    /// All that has been recorded since the last.
    pub fn take_batch(&self, paused: &mut Paused, is_at_rest: bool) -> Box<Batch> {
        paused.heap.explain(paused.engine);
        paused.heap.catch_up(paused.engine, is_at_rest);
        if self.for_window && is_at_rest {
            if paused.engine.core.handles.changes.reach.is_none() {
                paused.heap.scan(paused.engine, Scan::Marks);
            }
            self.outbox.tell(News::Hits(paused.debugger.stops.list.iter().map(|(_, hits)| *hits).collect()));
        }
        self.tell_results(paused);
        let lua_bytes = paused.heap_bytes();
        Box::new(paused.engine.take_batch(lua_bytes, is_at_rest))
    }

    pub fn tell_results(&self, paused: &mut Paused) {
        if !paused.debugger.printed.is_empty() {
            self.outbox.tell(News::Printed(std::mem::take(&mut paused.debugger.printed)));
        }
        if let Some(watched) = paused.debugger.watched.take() {
            self.outbox.tell(News::Watched(watched));
        }
    }

    /// Call between frames, once the inputs have been obeyed. Pauses a replay that has come far enough.
    pub fn look_out(&mut self, paused: &mut Paused, has_ended: bool) {
        let frame = paused.engine.core.frame();
        let is_reached = |position: &mut Position| position.frame <= frame || has_ended;
        let goal = self.goal.take_if(is_reached);
        let has_caught_up = goal.is_none() && self.goal.is_none() && self.present.take_if(is_reached).is_some();
        if (goal.is_some() || has_caught_up) && !has_ended {
            self.halt(paused);
            self.outbox.send(Update::Progress(Some(self.take_batch(paused, true)), Status::Paused));
        }
        if let Some(goal) = goal {
            let frame_before = frame.0.checked_sub(1).map(|before| Position::end_of(Frame(before)));
            let before = paused.debugger.last_statement.or(frame_before);
            let is_at_goal = goal.frame == frame && paused.has_passed(goal);
            self.arrive(Arrival { is_at_goal, before, tail_call: None }, paused);
        } else if has_caught_up {
            self.outbox.tell(News::CaughtUp);
        }
    }

    fn arrive(&mut self, arrival: Arrival, paused: &mut Paused) {
        (self.goal, paused.debugger.is_travelling) = (None, false);
        if let Some(inquiry) = self.inquiry {
            self.outbox.tell(News::Replied(inquiry, paused.reply(inquiry)));
        }
        self.outbox.tell(News::Arrived(arrival));
    }

    /// Tells the session where the script stands, if it is to wait there. Gives whether it is.
    fn tell_of_stand(&mut self, paused: &mut Paused) -> bool {
        let is_reached = |position: &mut Position| paused.debugger.waypoints.reached.contains(position);
        let has_arrived = self.goal.take_if(is_reached).is_some();
        let has_caught_up = !has_arrived && self.goal.is_none() && self.present.take_if(is_reached).is_some();
        self.is_held |= has_arrived || has_caught_up || paused.debugger.reason.is_some();
        if self.is_held && !std::mem::replace(&mut self.has_told, true) {
            let status = self.pause_for(paused.debugger.reason.take().or(Some(Reason::Step)), paused);
            let standing = paused.standing();
            let arrival = Arrival { is_at_goal: true, before: standing.before, tail_call: standing.tail_call };
            self.outbox.send(Update::Stood(self.take_batch(paused, true), status.unwrap_or(Status::Paused), standing));
            if has_arrived {
                self.arrive(arrival, paused);
            } else if has_caught_up {
                self.outbox.tell(News::CaughtUp);
            }
        }
        self.is_held
    }

    fn stand(&mut self, mut paused: Paused) -> Option<Evaluation> {
        let position = paused.debugger.position();
        self.tell_results(&mut paused);
        while let Some((_, input)) = self.inputs.pop_front_if(|(at, _)| paused.debugger.waypoints.reached.contains(at))
        {
            if let Some(Command::Evaluate(evaluation)) = self.answer_input(input, &mut paused, Some(position)) {
                return Some(evaluation);
            }
        }
        if !self.tell_of_stand(&mut paused) {
            return None;
        }
        // The session has gone if this fails, and has halted the script.
        while let Ok(command) = self.commands.recv() {
            match self.answer(command, &mut paused, Some(position)) {
                None | Some(Command::Pause) => continue,
                Some(Command::Evaluate(evaluation)) => {
                    self.record(position, &Command::Evaluate(evaluation.clone()));
                    self.has_told = evaluation.purpose == Purpose::Watch;
                    return Some(evaluation);
                }
                Some(Command::Run(plan)) => {
                    (self.plan, paused.debugger.pause_on) =
                        (Some(plan).filter(|it| it.frames != Some(0)), plan.pause_on.least());
                }
                Some(Command::Step(kind, pause_on)) => {
                    paused.step(kind);
                    self.plan = Some(Plan { frames: None, pace: Pace::Unlimited, pause_on });
                    paused.debugger.pause_on = pause_on.least();
                }
                Some(other) => {
                    self.deferred.push_back(other);
                    paused.debugger.is_travelling = true;
                }
            }
            break;
        }
        (self.is_held, self.has_told) = (false, false);
        self.outbox.send(Update::Progress(None, Status::Running));
        None
    }
}

impl Operator for Rc<RefCell<Desk>> {
    fn stand(&mut self, paused: Paused) -> Option<Evaluation> {
        self.borrow_mut().stand(paused)
    }
}

/// Whether the file is no longer what the run last read.
fn has_changed(Core { project, recorder, .. }: &Core, path: &str) -> bool {
    let saved = project.files.read(path).map(|bytes| SourceFile::decode(path.to_owned(), &bytes));
    saved.is_ok_and(|saved| recorder.versions(path).last().is_some_and(|read| recorder.sources[*read] != saved))
}
