//! Rewords other rules' findings for UE4SS and UnLua, where the ways to keep an object are others.

use super::dead_handle;
use super::rule::Fault;
use crate::capture::{HandleKind, Severity};

pub fn reword(mut fault: Fault, is_unlua: bool, was_collected: bool) -> Fault {
    let (help, example) = match (is_unlua, was_collected) {
        _ if fault.rule != dead_handle::RULE.id => return fault,
        (false, _) => (
            "look it up again when you need it, or test :IsValid() first; a test for nil passes on a dead object",
            "if not pawn or not pawn:IsValid() then\n  pawn = UEHelpers.GetPlayer()\nend",
        ),
        (true, true) => (
            "Lua keeps no object alive: load it where you use it, or hold it in a UPROPERTY or with UnLua.Ref",
            "self.ClassPin = UnLua.Ref(class)",
        ),
        (true, false) => (
            "test IsValid before using an object that you keep, and after each latent call",
            "if self.Target and self.Target:IsValid() then\n  -- use it\nend",
        ),
    };
    fault.message = fault.message.replace(HandleKind::Object.ended_verb(), "destroyed");
    (fault.help, fault.example) = (help.to_owned(), Some(example.to_owned()));
    fault
}

/// It is only a note, since in the real game the map may have loaded the asset already.
pub fn blocking(mut fault: Fault) -> Fault {
    (fault.severity, fault.example) = (Severity::Note, None);
    fault.help = "if the map has not loaded it already, load it where a pause does no harm".to_owned();
    fault
}
