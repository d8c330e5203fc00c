//! Something that a script made and that outlives `shutdown`.

use super::rule::{Fault, Rule, named};
use crate::capture::{HandleId, HandleKind, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "leaked-handle",
    severity: Severity::Warning,
    verb: "Made",
    explanation: "The collector never frees a unit, level or package. Dropping the last reference to one only \
        makes it impossible to destroy.",
};

pub fn outlived(id: HandleId, kind: HandleKind, resource: &str) -> Fault {
    let (help, example) = match kind {
        HandleKind::Package => (
            "unload it and release it when you are done",
            "ResourcePackage.unload(pack)\nApplication.release_resource_package(pack)",
        ),
        HandleKind::Level => ("destroy it, or release its world", "World.destroy_level(world, level)"),
        HandleKind::Other(_) => {
            ("destroy it, or what it belongs to, when you are done", "World.destroy_gui(world, gui)")
        }
        _ => ("keep the handle and destroy it, or release its world", "World.destroy_unit(world, unit)"),
    };
    let message = format!("{} was never {}", named(kind, resource), kind.ended_verb());
    RULE.diagnose(format!("Leaked {}", kind.name()), message, help).example(example).about(Subject::Handle(id))
}
