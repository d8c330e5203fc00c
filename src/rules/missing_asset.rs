//! A name that names nothing.

use super::rule::{Fault, Rule};
use crate::capture::{AssetId, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "missing-asset",
    severity: Severity::Error,
    verb: "Requested",
    explanation: "Names and paths are plain strings that nothing checks until the line runs. Stingray then asserts, \
        and Unreal quietly gives nothing.",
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

/// An Unreal path.
pub fn path(path: &str, asset: AssetId, nearest: Option<&str>) -> Fault {
    let (message, help) = match (path, nearest) {
        ("", _) => ("the path is empty".to_owned(), "test IsNull before you load a soft reference".to_owned()),
        (_, Some(nearest)) => (format!("there is no asset {path}"), format!("did you mean {nearest}?")),
        (_, None) => (
            format!("there is no asset {path}"),
            "Content/A/B.uasset is /Game/A/B; describe what is not at hand in assets.sjson".to_owned(),
        ),
    };
    RULE.diagnose("Missing asset", message, help).about(Subject::Asset(asset))
}

pub fn unreadable(path: &str, asset: AssetId, reason: &str) -> Fault {
    RULE.diagnose(
        "Unreadable asset",
        format!("{path} cannot be loaded: {reason}"),
        "restore the file, or describe the asset in assets.sjson",
    )
    .about(Subject::Asset(asset))
}
