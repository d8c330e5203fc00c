//! Stands in a run's past, by playing it again from its start.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::messages::{Command, Course, Itinerary, Launch};
use super::session::Session;
use crate::capture::{Frame, Parting};
use crate::script::debugger::{Inquiry, Position};

pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Where to stand, given a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// There, or at the statement that got there by a tail call.
    At,
    /// At the statement before.
    Before,
}

pub struct Visit {
    pub session: Session,
    pub goal: Position,
    /// The first place where it did not do what the recording did.
    pub parting: Option<Parting>,
    aim: Aim,
    inquiry: Option<Inquiry>,
    present: Position,
    /// The frames before this one have been compared whole, and this one up to that revision.
    compared: (Frame, u64),
    wake: Wake,
}

impl Visit {
    pub fn start(recording: &Session, goal: Position, aim: Aim, inquiry: Option<Inquiry>, wake: Wake) -> Self {
        let (present, lines) = (recording.present(), recording.capture.sources.lines.clone());
        let course = Course {
            inputs: recording.debugging.inputs.clone(),
            itinerary: Some(Itinerary { goal, present, lines, inquiry }),
            ..recording.launch.course.clone()
        };
        let woken = wake.clone();
        let session = Session::start(Launch { record: None, course, ..recording.launch.clone() }, move || woken());
        Self { session, goal, parting: None, aim, inquiry, present, compared: (Frame(0), 0), wake }
    }

    pub fn has_arrived(&self) -> bool {
        self.session.debugging.arrival.is_some() || self.session.has_ended() && self.has_failed()
    }

    /// Whether it could not be opened, or was given up, and so will never say that it has arrived.
    fn has_failed(&self) -> bool {
        self.session.open_error.is_some() || self.session.is_lost
    }

    /// Whether it came to rest elsewhere than at its goal.
    pub fn has_missed(&self) -> bool {
        self.has_arrived() && !self.session.debugging.arrival.is_some_and(|arrival| arrival.is_at_goal)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.session.capture.frames.len() as f32 / (self.goal.frame.0 + 1) as f32
    }

    /// As [`Session::poll`].
    pub fn poll(&mut self, recording: &Session, budget: Duration) -> bool {
        let (began, was_travelling) = (Instant::now(), !self.has_arrived());
        let has_more = self.session.poll(budget / 2);
        self.session.capture.fit_budget();
        if let Some(arrival) = self.session.debugging.arrival.filter(|arrival| was_travelling && arrival.is_at_goal) {
            // Only now is it known which statement is meant.
            let meant = if self.aim == Aim::Before { arrival.before } else { arrival.tail_call };
            if let Some(goal) = meant.filter(|_| self.inquiry.is_none()) {
                *self = Self::start(recording, goal, Aim::At, None, self.wake.clone());
                return true;
            }
        }
        if std::mem::replace(&mut self.present, recording.present()) != recording.present() {
            self.session.send(Command::Present(self.present));
        }
        self.compare(recording, began + budget) || has_more
    }

    /// Gives whether there are frames left to compare.
    fn compare(&mut self, recording: &Session, deadline: Instant) -> bool {
        let (own, recorded) = (&self.session.capture, &recording.capture);
        let last = own.last_frame().min(recorded.last_frame());
        while self.parting.is_none() && self.compared.0 < last {
            if Instant::now() > deadline {
                return true;
            }
            self.parting = own.parting_from(recorded, self.compared.0, true);
            self.compared.0 = self.compared.0.next();
        }
        if self.parting.is_none()
            && self.has_arrived()
            && std::mem::replace(&mut self.compared.1, own.revision) != own.revision
        {
            let is_whole = self.session.debugging.standing.is_none() && last < recorded.last_frame();
            self.parting = own.parting_from(recorded, last, is_whole);
        }
        false
    }
}
