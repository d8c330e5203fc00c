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
    pub fn steps(&self) -> Vec<String> {
        steps(self.capture, self.finding)
    }

    /// Nothing, if a plain run shows it.
    pub fn ways_to_reproduce(&self) -> Vec<String> {
        let mut lines =
            Vec::from_iter(self.stress_seed().map(|seed| format!("Reproduce it with --stress --seed {seed}")));
        if let Some(tape) = self.tape.filter(|tape| !tape.is_tour()) {
            lines.extend([format!("Steps: {}", self.steps().join("; ")), format!("Reproduce it with --replay {tape}")]);
        }
        lines
    }

    pub fn stress_seed(&self) -> Option<u32> {
        self.capture.coverage.inventory.stress_seed
    }
}

/// What the game did until the finding, and last what it called.
pub fn steps(capture: &Capture, finding: &Finding) -> Vec<String> {
    let moves = capture.bookmarks.range(..=finding.at.frame).map(|(_, sentence)| sentence.clone());
    let call = finding.step.iter().filter_map(|step| step.split(", after ").next());
    moves.chain(call.map(|call| format!("The game runs {call}"))).collect()
}
