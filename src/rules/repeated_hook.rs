//! A hook or a loop that is added again at each restart.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Role, Severity};

pub const RULE: Rule = Rule {
    id: "repeated-hook",
    severity: Severity::Warning,
    verb: "Added",
    explanation: "ClientRestart fires at each spawn and each change of map, and UE4SS keeps every hook and loop that \
        it is given. So the callback runs twice, then three times, and the game grows slower as it is played.",
};

pub fn added(what: &str, first: Moment) -> Fault {
    RULE.diagnose(
        "Added again",
        format!("{what} is added again while the one from frame {} still runs", first.frame),
        "add it once, behind a flag, or end the earlier one first",
    )
    .example("if not is_hooked then\n  is_hooked = true\n  RegisterHook(name, callback)\nend")
    .step(Role::Made, first, "the earlier one")
}
