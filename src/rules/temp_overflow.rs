//! The temp buffer is full.

use super::rule::{Fault, Rule};
use crate::capture::{Severity, Subject, TempKind};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "temp-overflow",
    severity: Severity::Error,
    verb: "Allocated",
    explanation: "Every vector operation takes a slot in a buffer of fixed size, and only a rewind or the next \
        frame gives slots back. The engine asserts when they run out.",
};

/// `fillers` are the lines that hold the most bytes, largest first.
pub fn full(kind: TempKind, capacity_bytes: u32, fillers: &[(String, u32)]) -> Fault {
    let lines = fillers.iter().map(|(line, bytes)| format!("{line} ({})", words::memory((*bytes).into())));
    let mut message =
        format!("the temp buffer ({}) has no room for another {}", words::memory(capacity_bytes.into()), kind.name());
    if !fillers.is_empty() {
        message += &format!("; it was filled by {}", lines.collect::<Vec<_>>().join(", "));
    }
    RULE.diagnose(
        "Temp buffer full",
        message,
        "rewind the buffer inside long loops, or set temps.capacity to your engine's size",
    )
    .example("for i = 1, count do\n  local mark = Script.temp_byte_count()\n  -- the work\n  Script.set_temp_byte_count(mark)\nend")
    .about(Subject::TempBuffer)
}
