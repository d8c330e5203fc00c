//! What must run on the game's thread, called from another.

use super::rule::{Fault, Rule};
use crate::capture::Severity;

pub const RULE: Rule = Rule {
    id: "off-thread",
    severity: Severity::Warning,
    verb: "Called",
    explanation: "UE4SS runs a mod's start, its keybinds, ExecuteWithDelay, ExecuteAsync and LoopAsync on threads of \
        its own. There LoadAsset raises an error, and SpawnActor races with the game and now and then crashes it.",
};

pub fn called(function: &str, thread: &str) -> Fault {
    RULE.diagnose(
        format!("{function} off the game's thread"),
        format!("{function} must run on the game's thread, and this runs on {thread}"),
        "wrap the call in ExecuteInGameThread",
    )
    .example("ExecuteInGameThread(function()\n  -- call it here\nend)")
}
