//! A resource file that cannot be read.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Severity};

pub const RULE: Rule = Rule {
    id: "bad-resource",
    severity: Severity::Error,
    verb: "Read",
    explanation: "A package, unit, physics or level file that the run needs is not valid SJSON, or has a field \
        of the wrong shape. The engine's data compiler would refuse it.",
};

pub fn unreadable(path: &str, line: u32, column: u32, at: Moment, cause: &str) -> Fault {
    let mut fault = RULE.diagnose(
        format!("Broken {}", path.rsplit('/').next().unwrap_or(path)),
        format!("{path}:{line}:{column}: {cause}"),
        "mend the file, then run again",
    );
    (fault.at, fault.column) = (Some(at), Some(column));
    fault
}
