//! An engine function that is known but not simulated.

use super::rule::{Fault, Rule};
use crate::capture::{Finding, Severity};

pub const RULE: Rule = Rule {
    id: "unmodelled-call",
    severity: Severity::Note,
    verb: "Called",
    explanation: "The call's arguments were checked for stale and dead values, and then it did nothing. \
        Whatever it would have set off in the game did not run, so nothing is claimed about that.",
};

const TITLE_END: &str = " not modelled";

pub fn called(function: &str) -> Fault {
    RULE.diagnose(
        format!("{function}{TITLE_END}"),
        format!("{function} is not simulated; only its arguments were checked"),
        "nothing to mend; if your script depends on what the call does, answer it with on_call in a scenario",
    )
}

/// The function, if the finding is of this rule.
pub fn function_of(finding: &Finding) -> Option<&str> {
    finding.diagnosis.title.strip_suffix(TITLE_END).filter(|_| finding.diagnosis.rule == RULE.id)
}
