//! A name that names nothing.

use super::{Fault, Rule};
use crate::capture::Severity;

pub const RULE: Rule = Rule {
    id: "missing-asset",
    severity: Severity::Error,
    verb: "Requested",
    explanation: "Resource names are plain strings that nothing checks until the line runs. A name is the \
        file's path from the project's root, without its extension.",
};

/// `placed_by` is the level that names the resource, if a script did not.
pub fn requested(kind: &str, name: &str, nearest: Option<&str>, placed_by: Option<&str>) -> Fault {
    let mut message = match name {
        "" => format!("the name of the {kind} is empty"),
        _ => format!("the project has no {kind} \"{name}\""),
    };
    if let Some(level) = placed_by {
        message += &format!(", which level \"{level}\" places");
    }
    let help = match nearest {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => format!("name a .{kind} file by its path from the project's root, without the extension"),
    };
    RULE.diagnose(format!("Missing {kind}"), message, help)
}
