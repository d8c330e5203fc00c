//! A live unit that no script can reach any more.

use super::rule::{Fault, Rule, named};
use crate::capture::{Frame, HandleId, HandleKind, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "orphaned-handle",
    severity: Severity::Note,
    verb: "Spawned",
    explanation: "Dropping a handle destroys nothing. The unit stays in its world, and costs memory and time there, \
        until the world is released.",
};

pub fn unreached(id: HandleId, resource: &str, scanned: Frame) -> Fault {
    RULE.diagnose(
        "Orphaned Unit",
        format!("{} was alive in frame {scanned}, but no script held it", named(HandleKind::Unit, resource)),
        "keep the handle and destroy the unit when you are done, unless it is meant to last as long as its world",
    )
    .about(Subject::Handle(id))
}
