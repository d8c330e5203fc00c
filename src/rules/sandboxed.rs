//! Something that the sandbox kept a script from doing.

use super::rule::{Fault, Rule};
use crate::capture::Severity;

pub const RULE: Rule = Rule {
    id: "sandboxed",
    severity: Severity::Note,
    verb: "Refused",
    explanation: "Scripts cannot reach your machine unless you trust them. The script was told that the call failed, \
                  so it may have taken another path than it would in the game.",
};

/// `what` is as "run a program".
pub fn refused(what: &str) -> Fault {
    RULE.diagnose(
        "Refused by the sandbox",
        format!("the sandbox did not let the script {what}"),
        "if you wrote the script or trust its author, run it with --trust",
    )
}
