//! A frame that needed more than the project's settings allow it.

use super::rule::{Fault, Rule};
use crate::capture::{Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "over-budget",
    severity: Severity::Error,
    verb: "Passed",
    explanation: "Memory creeps up a commit at a time. A budget in tenure.toml makes the commit that goes too far \
                  the one that fails.",
};

fn passed(title: &str, what: String, key: &str, budget: String) -> Fault {
    RULE.diagnose(
        title,
        format!("{what}, over the budget of {budget} (budgets.{key})"),
        format!("use less, or raise budgets.{key}"),
    )
}

pub fn temp_bytes(bytes: u64, budget: u64) -> Fault {
    let what = format!("the temp buffer peaked at {} bytes", words::count(bytes));
    passed("Temp buffer over budget", what, "temp_bytes", words::count(budget)).about(Subject::TempBuffer)
}

pub fn resident_bytes(bytes: u64, budget: u64) -> Fault {
    let what = format!("{} bytes of assets were resident", words::count(bytes));
    passed("Assets over budget", what, "resident_bytes", words::count(budget))
}

pub fn live_handles(count: u64, budget: u64) -> Fault {
    passed(
        "Handles over budget",
        format!("{} handles were alive", words::count(count)),
        "live_handles",
        words::count(budget),
    )
}
