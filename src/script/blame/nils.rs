//! Follows a nil that caused an error back to the answer of the game's that it was.

use super::misspelling;
use super::stand_ins::{Absence, Blame, Nil};
use crate::capture::Site;
use crate::rules::{self, Fault};

impl Blame<'_> {
    /// The real fault behind a complaint of nil, as after `POSITION_LOOKUP[unit]`.
    pub fn behind_nil(&self, message: &str, site: Site) -> Option<Fault> {
        let (script, line) = self.core.recorder.script_at(site).filter(|_| message.contains(" nil"))?;
        let line_in_script = |site: Site| {
            self.core.recorder.script_at(site).filter(|(other, _)| std::ptr::eq(*other, script)).map(|(_, line)| line)
        };
        // Lua calls an element that has no name `?`.
        let (kind, operand) = misspelling::nil_name(message).filter(|(_, name)| *name != "?").unzip();
        let not_there = |absence: &Absence| rules::not_there::absent(&absence.what, &absence.when, Some(message));

        let of_this_call = self.stand_ins.nils.iter().rev().find_map(|(asked_at, nil)| {
            let from = line_in_script(*asked_at)?;
            let flows = script.usage().flows(from, line, operand);
            match nil {
                Nil::Dead(id) => {
                    let death = self.core.handles.death(*id, self.core.frame()).filter(|_| flows)?;
                    Some(rules::in_mods::looked_up(death, message))
                }
                Nil::Absent(absence) => {
                    let is_the_operand = operand == Some(&absence.key) && script.usage().flows(from, line, None);
                    (flows || is_the_operand).then(|| not_there(absence))
                }
            }
        });
        of_this_call.or_else(|| {
            let is_kept = |(asked_at, absence): &&(Site, Absence)| {
                let flows = line_in_script(*asked_at).is_some_and(|from| script.usage().flows(from, line, operand));
                flows && kind == Some("upvalue") && operand == Some(&absence.key)
            };
            let (asked_at, absence) = self.stand_ins.absent_at_load.iter().find(is_kept)?;
            Some(rules::not_there::kept_absent(&absence.what, &absence.when, *asked_at))
        })
    }
}
