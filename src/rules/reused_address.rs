//! A kept object that only `IsValid` guards, across the end of its map.

use super::rule::{Fault, Rule};
use crate::capture::{HandleId, Moment, Role, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "reused-address",
    severity: Severity::Note,
    verb: "Tested",
    explanation: "UE4SS's IsValid asks whether some live object has that address. When a map is unloaded, thousands of \
        objects end and as many are made, so a kept one can pass as another that took its place.",
};

pub fn tested(id: HandleId, class: &str, made: Moment, ended: Moment) -> Fault {
    RULE.diagnose(
        format!("{class} kept behind IsValid"),
        format!("this {class} was unloaded in frame {}, and only IsValid, which goes by address, tells", ended.frame),
        "look it up again when you need it, or forget it when the map changes",
    )
    .example("RegisterLoadMapPreHook(function() cached = nil end)")
    .step(Role::Made, made, "")
    .step(Role::Ended, ended, "")
    .about(Subject::Handle(id))
}
