//! A finding as a report has it.

use crate::capture::{Capture, Finding, FindingId, Tape};

/// A finding, with the first run that had it.
pub struct Entry<'a> {
    pub capture: &'a Capture,
    pub id: FindingId,
    pub finding: &'a Finding,
    pub fingerprint: String,
    /// Whether the baseline has it.
    pub is_known: bool,
    /// That of its run, if a mod was searched or replayed.
    pub tape: Option<&'a Tape>,
}

impl Entry<'_> {
    /// What the game did until the finding, and last what it called.
    pub fn steps(&self) -> Vec<String> {
        let moves = self.capture.bookmarks.range(..=self.finding.at.frame).map(|(_, sentence)| sentence.clone());
        let call = self.finding.step.iter().filter_map(|step| step.split(", after ").next());
        moves.chain(call.map(|call| format!("The game runs {call}"))).collect()
    }

    pub fn stress_seed(&self) -> Option<u32> {
        self.capture.coverage.inventory.stress_seed
    }
}
