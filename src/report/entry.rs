//! A finding as a report has it.

use crate::capture::{Capture, Finding, FindingId};

/// A finding, with the first run that had it.
pub struct Entry<'a> {
    pub capture: &'a Capture,
    pub id: FindingId,
    pub finding: &'a Finding,
    pub fingerprint: String,
    /// Whether the baseline has it.
    pub is_known: bool,
}

impl Entry<'_> {
    pub fn stress_seed(&self) -> Option<u32> {
        self.capture.coverage.inventory.stress_seed
    }
}
