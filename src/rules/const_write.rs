//! A write through a const reference.

use super::rule::{Fault, Rule};
use crate::capture::{Moment, Role, Severity, StorageId, Subject};

pub const RULE: Rule = Rule {
    id: "const-write",
    severity: Severity::Error,
    verb: "Written",
    explanation: "A struct or string parameter without & is a const reference to the caller's value, and no copy \
        of your own. Set elements and map keys are const too, as a change would lose them their place.",
};

pub fn written(type_name: &str, storage: StorageId, const_since: Moment) -> Fault {
    RULE.diagnose(
        format!("Write to const {type_name}"),
        format!("this {type_name} is reached through a const reference, and cannot be changed"),
        "to change the original, declare the parameter with & and without const, or use GetRef; to change your own, take a :Copy()",
    )
    .example("UE.Function(\"FHat& Hat\", function(hat)\n  hat.Size = 3\nend)")
    .step(Role::Made, const_since, "const from here")
    .about(Subject::Storage(storage))
}

pub fn passed_on(type_name: &str, parameter: &str, storage: StorageId, const_since: Moment) -> Fault {
    let mut fault = written(type_name, storage, const_since);
    fault.message = format!("a const {type_name} cannot be passed as the writable parameter {type_name}& {parameter}");
    fault
}
