//! A mod that relies on something which the game does not have in its present state.

use super::rule::{Fault, Rule};
use crate::capture::{Frame, Moment, Role, Severity, Site};

pub const RULE: Rule = Rule {
    id: "not-there",
    severity: Severity::Error,
    verb: "Used",
    explanation: "Mods load before any mission, and update in menus, on loading screens and while the player is dead. \
        What belongs to a mission or to a living player is nil then.",
};

/// `when` completes "it exists only".
pub fn absent(what: &str, when: &str, symptom: Option<&str>) -> Fault {
    RULE.diagnose(
        "Not there",
        format!("{what} exists only {when}{}", symptom.map(|symptom| format!(": {symptom}")).unwrap_or_default()),
        "look it up where you use it, and test that it is there",
    )
    .example(
        "local player = Managers.player:local_player_safe(1)\nif player and player.player_unit then\n  -- use it\nend",
    )
}

/// For `local ALIVE = ALIVE`.
pub fn kept_absent(what: &str, when: &str, read_at: Site) -> Fault {
    RULE.diagnose(
        "Not there",
        format!("{what} exists only {when}, so the local that took it as the mod loaded stays nil"),
        "use the global itself, or take it inside the function",
    )
    .step(Role::Made, Moment::new(Frame(0), read_at), "it was nil then")
}

/// `what` is such as "function Foo.bar". `nearest` is a name that the game's checkout does have.
pub fn not_in_the_game(what: &str, nearest: Option<&str>) -> Fault {
    let help = "an update of the game may have renamed or removed it: look for it in the game's scripts";
    RULE.diagnose(
        "Not in the game",
        format!("the game has no {what}{}", nearest.map(|name| format!(": did you mean {name}?")).unwrap_or_default()),
        help,
    )
}

/// UE4SS logs the error and goes on, and many a mod counts on that.
pub fn null(what: &str) -> Fault {
    let mut fault = RULE.diagnose(
        "Invalid object",
        format!("a function is called on {what}, which was not found and so is an invalid object"),
        "test :IsValid() first; an invalid object is not nil, so `if object then` guards nothing",
    );
    fault.severity = Severity::Note;
    fault
}
