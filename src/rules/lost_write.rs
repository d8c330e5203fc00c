//! A change to a copy that nobody then looks at.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Role, Severity, StorageId, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "lost-write",
    severity: Severity::Warning,
    verb: "Written",
    explanation: "Get, Find and [] give a copy of the element, which looks just like the element. Changing it \
        succeeds, and leaves the container as it was.",
};

pub fn collected(type_name: &str, storage: StorageId, made: Moment) -> Fault {
    RULE.diagnose(
        format!("Lost write to {type_name}"),
        format!("this changes a copy of a container's {type_name}, which was then neither read nor stored back"),
        "take the element with GetRef or FindRef, or store the copy back with Set or Add",
    )
    .example("local item = items:GetRef(index)\nitem.Count = item.Count + 1")
    .step(Role::Made, made, "a copy, and not the element itself")
    .about(Subject::Storage(storage))
}

pub fn returned(type_name: &str, storage: StorageId, made: Moment) -> Fault {
    RULE.diagnose(
        format!("Lost write to {type_name}"),
        format!(
            "this changes the copy of {} that a function returned, which was then neither read nor stored",
            words::with_article(type_name)
        ),
        format!("declare the result as {type_name}&, or store the copy back"),
    )
    .example("local hat_of = UE.Function(\"UNpc Npc -> FHat&\", function(npc) return npc.Hat end)")
    .step(Role::Made, made, "a copy, and not what the function returned")
    .about(Subject::Storage(storage))
}
