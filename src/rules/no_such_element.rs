//! An index out of range, a missing key or an unset optional.

use super::rule::{Fault, Rule};
use crate::capture::{Severity, StorageId, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "no-such-element",
    severity: Severity::Error,
    verb: "Accessed",
    explanation: "A Lua table gives nil for what it lacks. An Unreal container asserts in a development build, and \
        in a shipping build reads whatever lies there.",
};

/// `last` is the greatest index that would do.
pub fn index(container: &str, storage: StorageId, index: f64, length: usize, last: usize) -> Fault {
    let help = match last {
        0 => "it is empty: test Num() or IsValidIndex first".to_owned(),
        _ if index == 0.0 => format!("indices start at 1, not at 0 as in C++: use 1 to {last}"),
        _ => format!("use an index from 1 to {last}, or test IsValidIndex first"),
    };
    let (index, length) = (words::number(index, 14), words::plural(length as u64, "element"));
    RULE.diagnose("Index out of range", format!("there is no index {index} in this {container} of {length}"), help)
        .about(Subject::Storage(storage))
}

pub fn key(container: &str, storage: StorageId, key: &str, nearest: Option<&str>) -> Fault {
    let guess = nearest.map(|nearest| format!("did you mean {nearest}? Or ")).unwrap_or_default();
    RULE.diagnose(
        "Missing key",
        format!("there is no key {key} in this {container}"),
        guess + "use Find, which gives nil, or test Contains first",
    )
    .about(Subject::Storage(storage))
}

pub fn unset(container: &str, storage: StorageId) -> Fault {
    RULE.diagnose("Unset optional", format!("this {container} is not set"), "test IsSet first, or use Get(default)")
        .about(Subject::Storage(storage))
}
