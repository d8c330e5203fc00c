//! A reference into a container that has since changed shape, or into memory that has gone.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Role, Severity, StorageId, Subject};

pub const RULE: Rule = Rule {
    id: "dangling-ref",
    severity: Severity::Error,
    verb: "Used",
    explanation: "Adding or removing elements can move them all. It seldom does, so the old reference works until \
        the day the container has to grow, and then reads freed memory. In UE4SS and UnLua a parameter points into \
        the caller's stack, and ends with the call.",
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

pub fn parameter(type_name: &str, storage: StorageId, made: Moment, ended: Moment) -> Fault {
    RULE.diagnose(
        format!("Dangling {type_name}"),
        format!("this {type_name} points into the stack of a call that returned in frame {}", ended.frame),
        "keep a copy of what you need, made while the call runs",
    )
    .example("last_damage = damage:get() -- UE4SS\nself.LastHit = HitLocation:Copy() -- UnLua")
    .step(Role::Made, made, "a parameter")
    .step(Role::Ended, ended, "the call returned")
    .about(Subject::Storage(storage))
}

pub fn field(type_name: &str, storage: StorageId, made: Moment, ended: Moment) -> Fault {
    RULE.diagnose(
        format!("Dangling {type_name}"),
        format!("this {type_name} is a part of a value that Lua collected in frame {}", ended.frame),
        "keep the whole value, or a :Copy() of the part",
    )
    .example("self.Start = self:GetTransform().Translation:Copy()")
    .step(Role::Made, made, "the whole value")
    .step(Role::Ended, ended, "Lua collected it")
    .about(Subject::Storage(storage))
}
