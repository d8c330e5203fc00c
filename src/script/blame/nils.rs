//! Follows a nil that caused an error back to the answer of the game's that it was.

use super::misspelling;
use super::stand_ins::{Blame, Nil};
use crate::capture::Site;
use crate::rules::{self, Fault};

impl Blame<'_> {
    /// The real fault behind a complaint of nil, as after `POSITION_LOOKUP[unit]`.
    pub fn behind_nil(&self, message: &str, site: Site) -> Option<Fault> {
        let (script, line) = self.core.recorder.script_at(site).filter(|_| message.contains(" nil"))?;
        // Lua calls an element that has no name `?`.
        let operand = misspelling::nil_name(message).map(|(_, name)| name).filter(|name| *name != "?");
        self.stand_ins.nils.iter().rev().find_map(|(asked_at, nil)| {
            let (_, from) =
                self.core.recorder.script_at(*asked_at).filter(|(other, _)| std::ptr::eq(*other, script))?;
            let flows = script.usage().flows(from, line, operand);
            match nil {
                Nil::Dead(id) => {
                    let death = self.core.handles.death(*id, self.core.frame()).filter(|_| flows)?;
                    Some(rules::in_mods::looked_up(death, message))
                }
            }
        })
    }
}
