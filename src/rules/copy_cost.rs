//! A line that copies a great deal in one frame.

use super::rule::{Fault, Rule};
use crate::capture::{Severity, StorageId, Subject, Traffic};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "copy-cost",
    severity: Severity::Note,
    verb: "Copied",
    explanation: "A copy is deep: it allocates again for every string and container inside. Nothing in the \
        script's text shows that it happens.",
};

const MOST_BYTES_PER_FRAME: u64 = 64 * 1024;

/// `copied` is one line's traffic in one frame.
pub fn judge(copied: Traffic, storage: StorageId) -> Option<Fault> {
    (copied.bytes > MOST_BYTES_PER_FRAME).then(|| {
        let bytes = words::memory(copied.bytes);
        RULE.diagnose(
            format!("{bytes} copied"),
            format!("this line copied {bytes} in one frame, in {}", words::plural(copied.count, "value")),
            "pass containers as const TArray<T>&, and read elements with GetConstRef",
        )
        .about(Subject::Storage(storage))
    })
}
