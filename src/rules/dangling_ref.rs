//! A reference into a container that has since changed shape.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Role, Severity, StorageId, Subject};

pub const RULE: Rule = Rule {
    id: "dangling-ref",
    severity: Severity::Error,
    verb: "Used",
    explanation: "Adding or removing elements can move them all. It seldom does, so the old reference works until \
        the day the container has to grow, and then reads freed memory.",
};

pub fn used(type_name: &str, container: &str, storage: StorageId, made: Moment, ended: Moment) -> Fault {
    RULE.diagnose(
        format!("Dangling {type_name}"),
        format!("this {type_name} refers into a {container} that changed shape in frame {}", ended.frame),
        "keep the index or the key, and get the reference again after the change",
    )
    .example("items:Add(other)\nlocal item = items:GetRef(index)")
    .step(Role::Made, made, "")
    .step(Role::Ended, ended, "the container changed shape")
    .about(Subject::Storage(storage))
}
