//! Tells whether an error in a mod may come from what Tenure made up: stand-ins, arguments, the order of calls.

use super::failure::{Cause, Failure, Operand};
use super::stand_ins::Blame;
use crate::capture::{GAME_FOLDER, Moment, Phase, Site};
use crate::rules::{self, Fault};
use crate::script::vm::Reader;
use crate::syntax::Definitions;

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

    fn any_script(&self, has_it: impl Fn(&Definitions) -> bool) -> bool {
        self.core.recorder.scripts().any(|(_, script)| has_it(script.definitions()))
    }

    /// Whether the operand can only have the value that the mod's source gives it: a constant, or none.
    fn is_the_mods_own(&self, Operand { kind, name, is_nil }: Operand, site: Site) -> bool {
        let is_constant = |name: &str| !self.any_script(|found| found.computed.contains(name));
        let owner = self.core.recorder.script_at(site).and_then(|(script, line)| script.usage().owner_of(line, name));
        let is_in_own_table = !matches!(kind, "field" | "method")
            || owner
                .is_some_and(|owner| is_constant(owner) && self.any_script(|found| found.may_be_set.contains(owner)));
        if !is_nil {
            return is_in_own_table && kind != "global" && is_constant(name);
        }
        // A stand-in has every field, but one of the game's own tables may be waiting for a script that never loads.
        // And what a host makes up may be a plain value with no fields.
        let project = &self.core.project;
        let is_complete = is_in_own_table || project.files.game().is_none() && project.host.is_none();
        is_complete
            && !self.stand_ins.withheld.contains(name)
            && !self.any_script(|found| found.may_be_set.contains(name))
    }

    /// What to report instead of an uncaught error, which may have struck in our own Lua.
    pub fn judge_error(&self, failure: Failure, site: Site, is_in_ours: bool) -> Option<Fault> {
        if !self.core.project.has_stock_game() {
            return None;
        }
        let is_in_the_games =
            self.core.recorder.sources.locate(site).is_some_and(|(file, _)| file.path.starts_with(GAME_FOLDER));
        let is_of_nil = failure.has_operand_of("nil");
        let cause = match failure.cause {
            _ if is_in_the_games => Some("the stand-ins around the game's own script".to_owned()),
            Cause::Loading => None,
            _ if !is_in_ours && failure.operand().is_some_and(|operand| self.is_the_mods_own(operand, site)) => None,
            _ if is_of_nil && self.core.project.mods.is_some() && self.core.project.files.game().is_some() => {
                Some("the game's scripts, which load only in part".to_owned())
            }
            Cause::Operation | Cause::Library => self.made_up(is_of_nil),
            Cause::Raised => self.made_up(false).filter(|_| self.core.recorder.phase != Phase::Boot),
        };
        Some(rules::inspector_limit::assumed(&cause?, failure.message))
    }

    /// A call's fault as it stands, unless it is one of types and those may be made up.
    pub fn judge_fault(&self, mut fault: Fault, at: Moment, lua: Reader) -> Fault {
        if !self.core.project.has_stock_game() {
            return fault;
        } else if fault.rule == rules::stale_temp::RULE.id {
            rules::in_mods::stale_lookup(&mut fault);
        }
        let failure = Failure { cause: Cause::Library, message: &fault.message };
        if fault.rule == rules::wrong_type::RULE.id
            && let Some(dead) = self.behind_nil(failure, at)
        {
            return dead;
        }
        let is_its_own_box = fault.message.ends_with("Box") && !self.stand_ins.has_made_up_a_box;
        let is_of_types = fault.rule == rules::wrong_type::RULE.id && !is_its_own_box
            || fault.rule == rules::colon_call::RULE.id && lua.light(1).any_temp().is_some();
        match self.made_up(fault.message.ends_with("nil")).filter(|_| is_of_types) {
            Some(cause) => rules::inspector_limit::assumed(&cause, &fault.message),
            None => fault,
        }
    }
}
