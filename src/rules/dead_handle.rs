//! A destroyed object used, or destroyed again.

use super::rule::{Fault, Rule, named};
use crate::capture::{Cause, Ending, Frame, HandleId, HandleKind, Moment, Role, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "dead-handle",
    severity: Severity::Error,
    verb: "Used",
    explanation: "A handle is a bare pointer: holding it keeps nothing alive, and nothing clears it when its \
        object goes. Using it afterwards crashes the game, or reaches the object that took its place.",
};

pub fn used(id: HandleId, kind: HandleKind, resource: &str, made: Moment, ending: Ending, now: Frame) -> Fault {
    let how = [ending.verb(kind).to_owned()].into_iter().chain(ending.reason()).collect::<Vec<_>>().join(" ");
    let message =
        format!("{} was {how} in frame {} and used in frame {now}", named(kind, resource), ending.moment.frame);
    let (help, example) = match kind {
        HandleKind::Unit => (
            "test Unit.alive before using a unit that you keep, or forget it when it is destroyed",
            "if Unit.alive(self.target) then\n  -- use it\nelse\n  self.target = nil\nend",
        ),
        HandleKind::Actor => (
            "keep the actor in an ActorBox, whose unbox() gives nil once it is gone",
            "self.actor = ActorBox(actor)\nlocal actor = self.actor:unbox()\nif actor then ... end",
        ),
        HandleKind::Level => ("forget the level when you destroy it", "World.destroy_level(world, level)\nlevel = nil"),
        HandleKind::Package => (
            "release the package last, then forget it",
            "ResourcePackage.unload(pack)\nApplication.release_resource_package(pack)\npack = nil",
        ),
        HandleKind::Object if ending.cause == Cause::Collection => (
            "hold it in a field, a TObjectPtr or the result of UnLua.Ref for as long as you need it",
            "self.pin = UnLua.Ref(object)",
        ),
        HandleKind::Object => (
            "test IsValid before using an object that you keep, or keep a TWeakObjectPtr to it",
            "if self.target:IsValid() then\n  -- use it\nend",
        ),
        HandleKind::Other(_) => (
            "forget it when you destroy it, or the unit or world that it belongs to",
            "-- Where it or its owner ends:\nself.kept = nil",
        ),
        HandleKind::World => (
            "forget the world, its physics world and its raycasts when you release it",
            "Application.release_world(world)\nworld, physics, ray = nil, nil, nil",
        ),
    };
    RULE.diagnose(format!("Dead {}", kind.name()), message, help)
        .example(example)
        .step(Role::Made, made, "")
        .step(Role::Ended, ending.moment, if ending.cause == Cause::Call { "" } else { &how })
        .about(Subject::Handle(id))
}

pub fn forgotten(id: HandleId, now: Frame) -> Fault {
    RULE.diagnose(
        "Dead handle",
        format!("a handle was used in frame {now}, so long after its end that its story is forgotten"),
        "forget it when you destroy it; a larger history.budget_mib keeps more stories",
    )
    .about(Subject::Handle(id))
}

/// An instance of one of a game's Lua classes, after its `delete`.
pub fn deleted_object(class: &str, key: &str, made: Moment, ended: Moment, now: Frame) -> Fault {
    RULE.diagnose(
        "Deleted object",
        format!("{class} was deleted in frame {}, and its {key} was asked for in frame {now}", ended.frame),
        "look it up again when you need it, or forget it when it is destroyed; in Darktide, __deleted tells",
    )
    .example("if not self.panel.__deleted then\n  -- use it\nend")
    .step(Role::Made, made, "")
    .step(Role::Ended, ended, "")
}
