//! Tells a debugger what has been found, as it is found.

use crate::capture::{Finding, FindingId, Severity};

#[derive(Clone, Copy)]
pub struct Alert {
    pub id: FindingId,
    pub rule: &'static str,
    /// Present at the first occurrence of a finding that is not allowed.
    pub new: Option<Severity>,
}

#[derive(Default)]
pub struct Alerts {
    /// Nothing is noted without a debugger.
    pub is_debugged: bool,
    /// Whether the debugger is to be told when the running binding returns.
    pub is_due: bool,
    /// What it has not been told yet.
    pub unread: Vec<Alert>,
    /// Each finding, and how often it has occurred.
    findings: Vec<(Alert, u64)>,
}

impl Alerts {
    pub(super) fn note_new(&mut self, finding: &Finding) {
        let (id, new) =
            (FindingId(self.findings.len() as u32), (!finding.is_allowed).then_some(finding.diagnosis.severity));
        self.findings.push((Alert { id, rule: finding.diagnosis.rule, new }, 0));
    }

    pub(super) fn note(&mut self, id: FindingId, times: u64) {
        if self.is_debugged {
            let (alert, count) = &mut self.findings[id.index()];
            self.unread.push(*alert);
            (alert.new, *count, self.is_due) = (None, *count + times, true);
        }
    }

    pub fn count(&self, id: FindingId) -> u64 {
        self.findings.get(id.index()).map_or(0, |(_, count)| *count)
    }
}
