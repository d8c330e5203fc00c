//! A script that took more time or memory than the run allows.

use super::rule::{Fault, Rule};
use crate::capture::{Phase, Severity};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "over-limit",
    severity: Severity::Error,
    verb: "Stopped",
    explanation: "An endless loop or a runaway table would hang the game. The run stops here, and what was \
        recorded until then can still be inspected.",
};

pub fn time(phase: Phase, seconds: f64) -> Fault {
    RULE.diagnose(
        "Out of time",
        format!("{} ran for more than {seconds} s (limits.frame_seconds)", phase.name()),
        "look for a loop that never ends; if the work is real, raise limits.frame_seconds (past 60, with --set)",
    )
}

/// The script could not be interrupted, so only the callback is known and not the line.
pub fn stuck(phase: Phase) -> Fault {
    RULE.diagnose(
        "Stuck",
        format!("{} ran past its limit (limits.frame_seconds) and could not be interrupted", phase.name()),
        "look inside this function for one very long library call, such as a pattern match, or an endless __gc",
    )
}

pub fn memory(limit_bytes: u64) -> Fault {
    RULE.diagnose(
        "Out of memory",
        format!("the scripts need more than {} of memory (limits.memory_mib)", words::memory(limit_bytes)),
        "look for a table or string that keeps growing; if the data is real, raise limits.memory_mib (past 4096, with --set)",
    )
}

pub fn handles(limit: u32) -> Fault {
    RULE.diagnose(
        "Too many handles",
        format!(
            "more than {} handles are alive, or were made in one frame (limits.handles)",
            words::count(limit.into())
        ),
        "look for a loop that spawns without end; if the scene is real, raise limits.handles",
    )
}

pub fn findings(limit: u32) -> Fault {
    RULE.diagnose(
        "Too many findings",
        format!("there are more than {} different findings (limits.findings)", words::count(limit.into())),
        "mend some of them, or raise limits.findings",
    )
}

pub fn serials(things: &str) -> Fault {
    RULE.diagnose(
        "Run too long",
        format!("the run has made more {things} than can be told apart (about 500 billion)"),
        "restart the run",
    )
}
