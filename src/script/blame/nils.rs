//! Follows a nil that caused an error back to the answer of the game's that it was.

use super::failure::{Failure, Operand};
use super::stand_ins::{Absence, Blame, Nil};
use crate::capture::{Moment, Site};
use crate::rules::{self, Fault};

impl Blame<'_> {
    /// Whether what one line got is the operand on another. `operand` is its name, if it has one.
    fn flows(&self, from: Site, to: Site, operand: Option<&str>) -> bool {
        let recorder = &self.core.recorder;
        recorder.script_at(from).zip(recorder.script_at(to)).is_some_and(|((script, from), (other, to))| {
            std::ptr::eq(script, other) && script.usage().flows(from, to, operand)
        })
    }

    /// Whether the operand is a parameter of the failing function, whose caller gave it what that line got.
    fn is_passed(&self, from: Site, at: Moment, operand: Option<&str>) -> Option<bool> {
        let [callee, caller, ..] = self.core.recorder.sources.stack(at) else { return None };
        let (script, line) = self.core.recorder.script_at(callee.site)?;
        let parameters = script.usage().parameters_at(callee.defined_at?);
        let is_at_fault = |name: &String| match operand {
            Some(operand) => name == operand,
            None => script.usage().is_mentioned(line, name),
        };
        let names = parameters.iter().enumerate().filter(|(_, name)| is_at_fault(name));
        let (calling, on_line) = self.core.recorder.script_at(caller.site)?;
        let name = callee.function.rsplit(['.', ':']).next()?;
        let mut given = names.filter_map(|(place, _)| calling.usage().argument(on_line, name, place));
        Some(given.any(|variable| self.flows(from, caller.site, variable)))
    }

    /// The real fault behind a complaint of nil, as after `POSITION_LOOKUP[unit]`.
    pub fn behind_nil(&self, failure: Failure, at: Moment) -> Option<Fault> {
        let Failure { message, .. } = Some(failure).filter(|failure| failure.has_operand_of("nil"))?;
        let (kind, operand) = failure.operand().map(|Operand { kind, name, .. }| (kind, name)).unzip();
        let reaches =
            |from: Site| self.flows(from, at.site, operand) || self.is_passed(from, at, operand) == Some(true);

        let of_this_call = self.stand_ins.nils.iter().rev().find_map(|(asked_at, nil)| match nil {
            Nil::Dead(id) => {
                let death = self.core.handles.death(*id, self.core.frame()).filter(|_| reaches(*asked_at))?;
                Some(rules::in_mods::looked_up(death, message))
            }
            Nil::Absent(absence) => {
                let is_the_operand = operand == Some(&absence.key) && self.flows(*asked_at, at.site, None);
                (is_the_operand || reaches(*asked_at))
                    .then(|| rules::not_there::absent(&absence.what, &absence.when, Some(message)))
            }
        });
        of_this_call.or_else(|| {
            let is_kept = |(asked_at, absence): &&(Site, Absence)| {
                kind == Some("upvalue") && operand == Some(&absence.key) && self.flows(*asked_at, at.site, operand)
            };
            let (asked_at, absence) = self.stand_ins.absent_at_load.iter().find(is_kept)?;
            Some(rules::not_there::kept_absent(&absence.what, &absence.when, *asked_at))
        })
    }
}
