//! A package unloaded while something made from it lives.

use super::rule::{Fault, Rule, named};
use crate::capture::{AssetId, HandleKind, Moment, Role, Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "unloaded-in-use",
    severity: Severity::Error,
    verb: "Unloaded",
    explanation: "Units and levels point into the memory of the package they came from. Unloading it under \
        them crashes the engine, often frames later.",
};

/// `user` is the oldest of the `users` objects that would lose their resource.
pub fn unloaded(package: &str, asset: AssetId, user: (HandleKind, &str, Moment), users: usize) -> Fault {
    let (kind, resource, made) = user;
    let others = match users as u64 - 1 {
        0 => "is".to_owned(),
        more => format!("and {} are", words::plural(more, "other")),
    };
    RULE.diagnose(
        "Unloaded while in use",
        format!("\"{package}\" was unloaded while {} {others} still alive", named(kind, resource)),
        "destroy everything made from the package, or release its world, before you unload it",
    )
    .example("World.destroy_unit(world, unit)\nResourcePackage.unload(pack)")
    .step(Role::Made, made, "still alive")
    .about(Subject::Asset(asset))
}
