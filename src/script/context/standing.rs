//! Lets a script stand still for the debugger, and runs Lua for the user meanwhile.

use std::ffi::CStr;

use super::state::{Context, Interrupted};
use crate::capture::{Phase, Site};
use crate::script::debugger::{Evaluation, Next, Paused, Purpose};
use crate::script::heap::Heap;
use crate::script::vm::{Alarm, Event, Reader};

impl Context {
    pub fn paused<'a>(&'a mut self, lua: Reader<'a>) -> Paused<'a> {
        let Self { engine, debugger, built_in, .. } = self;
        Paused { heap: Heap::seen_from(lua), engine, debugger, built_in }
    }

    /// Gives the entry point of an errand.
    pub(super) fn debug(&mut self, event: Event, lua: Reader) -> Option<&'static CStr> {
        if event == Event::ErrandDone {
            self.end_errand();
        }
        let is_deaf = self.errand.is_some() || self.is_watching || self.watch.alarm() >= Alarm::Time;
        let next = match is_deaf {
            true => Next::Go,
            false if self.is_standing => Next::Stand,
            false => self.debugger.on_event(event, lua, &mut self.engine, &mut self.sites),
        };
        let evaluation = match next {
            Next::Go => None,
            Next::Weigh(text) => Some(Evaluation { text, call: 0, purpose: Purpose::Condition }),
            Next::Stand => self.stand(lua),
        };
        if let Some(evaluation) = evaluation {
            self.begin_errand(&evaluation, lua);
            return Some(c"evaluate");
        }
        // Until the error is on its way, nobody can tell whether the script will catch it.
        if let Some(id) = self.raising.take() {
            self.engine.core.recorder.note_raised(id);
        }
        None
    }

    fn stand(&mut self, lua: Reader) -> Option<Evaluation> {
        self.watch.end();
        let mut operator = self.operator.take()?;
        let evaluation = operator.stand(self.paused(lua));
        (self.operator, self.is_standing) = (Some(operator), evaluation.is_some());
        if !self.is_standing {
            self.debugger.reason = None;
            self.debugger.waypoints.reached.clear();
        }
        self.restart_clock();
        evaluation
    }

    fn begin_errand(&mut self, evaluation: &Evaluation, lua: Reader) {
        self.hand_over(evaluation, lua);
        let recorder = &mut self.engine.core.recorder;
        self.errand = Some(Interrupted {
            phase: std::mem::replace(&mut recorder.phase, Phase::Console),
            requested: recorder.requested.take(),
            callback: std::mem::replace(&mut self.sites.callback, Site::ENGINE),
            is_on_behalf: self.sites.is_on_behalf,
            error_seen: std::mem::take(&mut self.error_seen),
            failure: self.failure.take(),
            raising: self.raising.take(),
        });
        if self.is_standing {
            self.restart_clock();
        }
    }

    fn end_errand(&mut self) {
        let Some(was) = self.errand.take() else { return };
        let recorder = &mut self.engine.core.recorder;
        recorder.alerts.unread.clear();
        (recorder.phase, recorder.requested) = (was.phase, was.requested);
        (self.sites.callback, self.sites.is_on_behalf) = (was.callback, was.is_on_behalf);
        (self.error_seen, self.failure, self.raising) = (was.error_seen, was.failure, was.raising);
    }
}
