//! A temporary that is still held when its frame ends.

use super::rule::{Fault, Rule};
use super::stale_temp::Origin;
use crate::capture::{Severity, Subject};

pub const RULE: Rule = Rule {
    id: "kept-temp",
    severity: Severity::Note,
    verb: "Made",
    explanation: "From the next frame on, it points at whatever takes its slot. That is harmless for as long as \
        every path through the script overwrites it before reading it, and a stale-temp on the day one does not.",
};

pub fn held(origin: &Origin) -> Fault {
    let name = origin.kind.name();
    RULE.diagnose(
        format!("Kept {name}"),
        format!("{name} made in frame {} was still held when that frame ended", origin.id.frame),
        format!("if a later frame reads it, keep it in a {name}Box; if it is always refreshed first, all is well"),
    )
    .about(Subject::Temp(origin.id))
}
