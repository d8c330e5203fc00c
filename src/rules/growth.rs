//! A line whose live objects keep getting more.

use super::rule::{Fault, Rule};
use crate::capture::{FindingId, HandleId, Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "growth",
    severity: Severity::Warning,
    verb: "Made",
    explanation: "These were counted after full collections, so they are not garbage: something keeps them. What \
        grows every second is harmless in a test, and fills the memory in an evening of play.",
};

const RISING_SPANS: u32 = 4;

/// Watches one line. It is judged after each scheduled collection.
#[derive(Default)]
pub struct Detector {
    /// When the rise began, and at the last collection.
    first: u64,
    last: u64,
    rises: u32,
    pub raised: Option<FindingId>,
}

impl Detector {
    pub fn starting_at(live: u64) -> Self {
        Self { first: live, last: live, ..Self::default() }
    }

    /// Gives the count that it has grown from, if it has risen for long enough.
    pub fn judge(&mut self, live: u64) -> Option<u64> {
        match live > std::mem::replace(&mut self.last, live) {
            true => self.rises += 1,
            false => (self.first, self.rises) = (live, 0),
        }
        (self.rises >= RISING_SPANS).then_some(self.first)
    }
}

pub fn grew(subject: Subject, type_name: &str, from: u64, to: u64) -> Fault {
    let (from, to) = (words::count(from), words::count(to));
    RULE.diagnose(
        format!("{type_name} count grows"),
        format!("the live {type_name} objects from this line rose from {from} to {to}, in each of {RISING_SPANS} spans of 60 frames"),
        "remove or destroy the old ones, or reuse a fixed number of them",
    )
    .about(subject)
}

/// For a line in a hook on a view.
pub fn references(first: HandleId, package: &str, count: usize) -> Fault {
    RULE.diagnose(
        "References pile up",
        format!(
            "this line took {count} references to the package \"{package}\", one more each time that its view opens, and none was released"
        ),
        "load it only if it is neither loaded nor loading, or release each reference when you are done",
    )
    .about(Subject::Handle(first))
}
