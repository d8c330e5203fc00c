//! A script in an encoding that Lua cannot read.

use super::rule::{Fault, Rule};
use crate::capture::Severity;

// Of the byte order marks, LuaJIT's `lj_lex_setup` skips only UTF-8's.
pub const RULE: Rule = Rule {
    id: "script-encoding",
    severity: Severity::Note,
    verb: "Saved",
    explanation: "Lua reads a script as bytes, so the game stops at the first character of one in UTF-16. Windows \
                  PowerShell's `>` writes files so.",
};

pub fn utf16(path: &str) -> Fault {
    RULE.diagnose(
        "Script in UTF-16",
        format!("{path} is saved as UTF-16: it runs here, but the game would refuse it"),
        "save it as UTF-8",
    )
}
