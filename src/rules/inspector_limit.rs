//! A failure that a stand-in caused.

use super::rule::{Fault, Rule};
use crate::capture::Severity;

pub const RULE: Rule = Rule {
    id: "inspector-limit",
    severity: Severity::Note,
    verb: "Stopped",
    explanation: "A stand-in cannot be everything that the real thing is. The callback ended here, so the rest of it \
        was not checked. This says nothing against the script.",
};

pub fn stopped(stand_in: &str, what_happened: &str) -> Fault {
    RULE.diagnose(
        "Stopped on a stand-in",
        format!("the stand-in for {stand_in} could not do what this line needs: {what_happened}"),
        "this is Tenure's limit and no fault of the script: give the real value with on_call in a scenario",
    )
}

/// `cause` is what Tenure made up.
pub fn assumed(cause: &str, what_happened: &str) -> Fault {
    RULE.diagnose(
        "Stopped on a stand-in",
        format!("{what_happened}, perhaps because of {cause}"),
        "the real game may never do this: to be sure, fire it with real arguments, or use on_call in a scenario",
    )
}
