//! Tells whether an error in a mod may come from what Tenure made up: stand-ins, arguments, the order of calls.

use super::misspelling;
use super::stand_ins::Blame;
use crate::capture::{GAME_FOLDER, Phase, Site};
use crate::rules::{self, Fault};
use crate::script::vm::Reader;

impl Blame<'_> {
    fn made_up(&self, is_about_nil: bool) -> Option<String> {
        let used = self.stand_ins.last_use.as_ref().map(|(_, name)| format!("the made-up {name}"));
        used.or_else(|| self.stand_ins.assumption.clone().filter(|_| is_about_nil))
    }

    /// What the running call has taken for granted so far.
    pub fn assumed(&self) -> Option<String> {
        let value = self.stand_ins.last_use.as_ref().map(|(_, name)| format!("the game's {name} can be as made up"));
        let order = || self.stand_ins.is_order_assumed.then(|| "the game makes this call at such a time".to_owned());
        value.or_else(order)
    }

    /// The tour makes up only the likeliest values, in the likeliest order. Any other run is bolder.
    pub fn hedge(&self, fault: Fault) -> Fault {
        match self.assumed().filter(|_| !self.core.recorder.exercise.tape.is_tour()) {
            // Types are what the search guesses worst.
            Some(assumption) if fault.rule == rules::wrong_type::RULE.id => {
                rules::inspector_limit::assumed(&format!("the guess that {assumption}"), &fault.message)
            }
            Some(assumption) => rules::in_mods::assuming(fault, &assumption),
            None => fault,
        }
    }

    /// What to report instead of an uncaught error. `message` is without its place, which may be in our own Lua.
    pub fn judge_error(&self, message: &str, site: Site, is_in_ours: bool) -> Option<Fault> {
        self.core.project.mods.as_ref()?;
        let sources = &self.core.recorder.sources;
        let was_withheld = |name: &str| self.stand_ins.last_use.as_ref().is_some_and(|(_, used)| used.ends_with(name));
        let is_set = |name| {
            let mut scripts = self.core.recorder.scripts();
            was_withheld(name) || scripts.any(|(_, script)| script.definitions().may_be_set.contains(name))
        };
        let is_luas = ["attempt to ", "bad argument", "'for' ", "invalid ", "table index is", "stack overflow"];
        let cause = match misspelling::nil_name(message) {
            _ if message.contains(" near '") || message.starts_with("module '") => None,
            _ if sources.locate(site).is_some_and(|(file, _)| file.path.starts_with(GAME_FOLDER)) => {
                Some("the stand-ins around the game's own script".to_owned())
            }
            _ if message.contains(" nil") && self.core.project.files.game().is_some() => {
                Some("the game's scripts, which load only in part".to_owned())
            }
            Some((_, name)) if !is_in_ours && !is_set(name) => None,
            _ if is_luas.iter().any(|start| message.contains(start)) => self.made_up(message.contains("nil")),
            _ => self.made_up(false).filter(|_| self.core.recorder.phase != Phase::Boot),
        };
        Some(rules::inspector_limit::assumed(&cause?, message))
    }

    /// A call's fault as it stands, unless it is one of types and those may be made up.
    pub fn judge_fault(&self, mut fault: Fault, site: Site, lua: Reader) -> Fault {
        if self.core.project.mods.is_none() {
            return fault;
        } else if fault.rule == rules::stale_temp::RULE.id {
            rules::in_mods::stale_lookup(&mut fault);
        }
        if let Some(dead) = self.behind_nil(&fault.message, site) {
            return dead;
        }
        // No box is ever made up where a vector belongs, but a vector may be where a box does.
        let is_of_types = fault.rule == rules::wrong_type::RULE.id && !fault.message.ends_with("Box")
            || fault.rule == rules::colon_call::RULE.id && lua.light(1).any_temp().is_some();
        match self.made_up(fault.message.ends_with("nil")).filter(|_| is_of_types) {
            Some(cause) => rules::inspector_limit::assumed(&cause, &fault.message),
            None => fault,
        }
    }
}
