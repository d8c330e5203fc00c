//! A table that still holds a handle after its object has gone.

use super::rule::{Fault, Rule, named};
use crate::capture::{Ending, Frame, HandleId, HandleKind, Role, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "dead-key",
    severity: Severity::Note,
    verb: "Made",
    explanation: "Nothing takes a dead handle out of a table, and a weak table is no cure: Lua never clears light \
        userdata from one. The entry stays for good, and a loop over the table will meet it.",
};

pub fn held(id: HandleId, kind: HandleKind, resource: &str, ending: Ending, scanned: Frame) -> Fault {
    let (thing, verb, ended) = (named(kind, resource), ending.verb(kind), ending.moment.frame);
    RULE.diagnose(
        format!("Dead {} in a table", kind.name()),
        format!("{thing} was {verb} in frame {ended}, and a table still held it in frame {scanned}"),
        "take it out of every table where you end it",
    )
    .example("World.destroy_unit(world, unit)\nseen[unit] = nil")
    .step(Role::Ended, ending.moment, ending.reason().unwrap_or_default())
    .about(Subject::Handle(id))
}
