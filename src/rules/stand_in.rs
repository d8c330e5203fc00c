//! A module or plugin that is not at hand, and has been replaced.

use super::rule::{Fault, Rule};
use crate::capture::Severity;

pub const RULE: Rule = Rule {
    id: "stand-in",
    severity: Severity::Note,
    verb: "Asked for",
    explanation: "A stand-in accepts any call and has any field, so that the rest of the script can run. What the \
        real thing would have done did not happen, and nothing is claimed about it.",
};

pub fn replaced(name: &str) -> Fault {
    RULE.diagnose(
        format!("Stand-in for {}", name.rsplit('/').next().unwrap_or(name)),
        format!("{name} is not at hand, so a stand-in took its place"),
        "nothing to mend; if it is Lua, put the real file in the project to have it checked",
    )
}
