//! A container that gains or loses elements inside a loop over it.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Role, Severity, StorageId, Subject};

pub const RULE: Rule = Rule {
    id: "changed-while-iterating",
    severity: Severity::Error,
    verb: "Changed",
    explanation: "An iterator is a position in storage that the change has rearranged. Going on from it skips \
        elements, visits some twice, or reads freed memory. Leaving the loop right after the change is safe.",
};

/// It points at the change, though it is known only when the loop advances.
pub fn advanced(container: &str, storage: StorageId, began: Moment, change: Moment, now: Moment) -> Fault {
    let mut fault = RULE
        .diagnose(
            "Changed while iterating",
            format!(
                "this call changed the length of a {container}, and the loop over it went on in frame {}",
                now.frame
            ),
            "note what to change and do it after the loop, loop over a copy, or break right after the change",
        )
        .example("for _, key in ipairs(map:Keys():ToTable()) do\n  map:Remove(key)\nend")
        .step(Role::Made, began, "the loop began")
        .about(Subject::Storage(storage));
    fault.at = Some(change);
    fault
}
