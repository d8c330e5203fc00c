//! Any other Lua error that nothing caught.

use super::rule::{Fault, Rule};
use crate::capture::Severity;

pub const RULE: Rule = Rule {
    id: "script-error",
    severity: Severity::Error,
    verb: "Raised",
    explanation: "An error that no pcall catches ends the callback it struck, so the rest of that frame's work \
        is left undone. In frame 0 it ends the run.",
};

/// `message` is Lua's own, without its `file:line:`. `nearest` is the engine's name that may have been meant.
pub fn uncaught(message: &str, nearest: Option<String>) -> Fault {
    let is_nil = message.ends_with("(a nil value)");
    let (title, help) = if message.contains(" near '") {
        ("Syntax error", "mend the line, or the one before it, then run again")
    } else if message.contains("stack overflow") {
        ("Stack overflow", "look for a function that calls itself without end")
    } else if is_nil
        && ["call field", "call method", "call global", "index global"].iter().any(|text| message.contains(text))
    {
        (
            "Script error",
            "check the spelling; if the name is your engine's own, declare it in a file that `api` in tenure.toml names",
        )
    } else {
        ("Script error", "mend the line, or call it under pcall if it is allowed to fail")
    };
    RULE.diagnose(title, message, nearest.map_or(help.to_owned(), |nearest| format!("did you mean {nearest}?")))
}

/// For a mod.
pub fn too_new(spelling: &str) -> Fault {
    let help = match spelling {
        "!=" => "write ~=",
        "!" => "write not",
        "&&" => "write and",
        "||" | "??" => "write or",
        "continue" => "write goto continue, and end the loop's body with ::continue::",
        "&" | "|" | "~" | "<<" | ">>" | "~>>" => "call the bit library",
        _ => "write it out in plain Lua 5.1",
    };
    RULE.diagnose(
        "Syntax error",
        format!("the game's LuaJIT is too old for '{spelling}', and would not load this file"),
        format!("{help}; if your game takes it, set allow_new_syntax = true under [mods] in tenure.toml"),
    )
}
