//! All that a report tells, whatever its format.

use std::collections::BTreeSet;

use super::baseline::Baseline;
use super::entry::Entry;
use super::fingerprint;
use crate::capture::{Capture, End, Severity, Tested};

/// A run that has ended.
pub struct Run {
    pub capture: Capture,
    pub end: End,
}

/// One run, or under stress one for each seed. All but the findings and the coverage are told of the first alone.
pub struct Report<'a> {
    pub capture: &'a Capture,
    /// The end of the first run that was cut short, if one was.
    pub ending: &'a Run,
    pub runs: usize,
    /// By any of the runs.
    pub tested: Tested<'a>,
    /// Worst first.
    pub entries: Vec<Entry<'a>>,
    /// If there is a baseline, how many of its findings no longer occur.
    pub gone: Option<usize>,
}

impl<'a> Report<'a> {
    pub fn new(first: &'a Run, others: &'a [Run], baseline: Option<&Baseline>) -> Self {
        let (runs, mut seen) = (|| [first].into_iter().chain(others), BTreeSet::new());
        let mut entries: Vec<Entry> = runs().flat_map(|run| fingerprint::entries(&run.capture)).collect();
        entries.retain(|entry| seen.insert(entry.fingerprint.clone()));
        entries.sort_by_key(|entry| {
            (entry.capture.is_outdated(entry.id), std::cmp::Reverse(entry.finding.diagnosis.severity))
        });
        let gone = baseline.map(|baseline| baseline.mark(&mut entries));
        let ending = runs().find(|run| run.end != End::Complete).unwrap_or(first);
        let tested =
            Tested::by(&first.capture.coverage.inventory, runs().map(|run| (&run.capture, run.capture.last_frame())));
        Self { capture: &first.capture, tested, ending, runs: runs().count(), entries, gone }
    }

    /// Those that the baseline lacks, and that no reload has outdated.
    pub fn count(&self, severity: Severity) -> usize {
        let new = self.entries.iter().filter(|entry| !entry.is_known && !entry.capture.is_outdated(entry.id));
        new.filter(|entry| entry.finding.diagnosis.severity == severity).count()
    }

    pub fn allowed(&self) -> usize {
        self.capture.findings.iter().filter(|finding| finding.is_allowed && finding.withdrawn.is_none()).count()
    }

    pub fn fails_at(&self, least: Severity) -> bool {
        self.entries.iter().any(|entry| !entry.is_known && entry.finding.is_at_least(least))
    }
}
