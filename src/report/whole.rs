//! All that a report tells, whatever its format.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::baseline::Baseline;
use super::entry::Entry;
use super::fingerprint;
use crate::capture::{Capture, End, FindingId, Severity, Tape, Tested};
use crate::rules::leaked_handle;

/// A run that has ended.
pub struct Run {
    pub capture: Capture,
    pub end: End,
}

/// The shortest run that was found to show a finding.
pub struct Story {
    pub run: Run,
    pub id: FindingId,
    pub tape: Tape,
}

/// What the runs of a mod showed, beyond the first.
#[derive(Default)]
pub struct Search {
    /// With the first, and without those that shortened stories.
    pub runs: usize,
    /// The first run's.
    pub first_tape: Tape,
    /// Those that reached new code.
    pub covering: Vec<Run>,
    pub stories: Vec<Story>,
    /// The tape of a run that did not end well, and so ended the search.
    pub cut_short: Option<Tape>,
    /// The lines whose loads of packages the mod released in some run.
    pub releasing: BTreeSet<String>,
}

impl Search {
    pub fn excuses(&self, rule: &str, line: &str) -> bool {
        rule == leaked_handle::RULE.id && self.releasing.contains(line)
    }
}

/// One run, one for each seed under stress, or a search. All but the findings, the coverage and the hooks are told
/// of the first alone.
pub struct Report<'a> {
    pub capture: &'a Capture,
    /// The end of the first run that was cut short, if one was.
    pub ending: &'a Run,
    pub runs: usize,
    pub search: Option<&'a Search>,
    /// By any of the runs.
    pub tested: Tested<'a>,
    /// Worst first.
    pub entries: Vec<Entry<'a>>,
    /// If there is a baseline, how many of its findings no longer occur.
    pub gone: Option<usize>,
    /// The percentage of functions that must have run.
    pub least_coverage: Option<f64>,
    /// The baseline that was named and not there, and so has just been written.
    pub absent_baseline: Option<PathBuf>,
    pub is_interrupted: bool,
}

impl<'a> Report<'a> {
    pub fn new(first: &'a Run, others: &'a [Run], search: Option<&'a Search>, baseline: Option<&Baseline>) -> Self {
        let (runs, mut seen) = (|| [first].into_iter().chain(others), BTreeSet::new());
        let mut entries: Vec<Entry> = runs().flat_map(|run| fingerprint::entries(&run.capture)).collect();
        if let Some(search) = search {
            entries.retain(|Entry { capture, finding, .. }| {
                !search.excuses(finding.diagnosis.rule, &capture.sources.label(finding.at.site))
            });
            for entry in &mut entries {
                entry.tape = Some(&search.first_tape);
            }
            for Story { run, id, tape } in &search.stories {
                let told = fingerprint::entries(&run.capture).into_iter().filter(|entry| entry.id == *id);
                entries.extend(told.map(|entry| Entry { tape: Some(tape), ..entry }));
            }
        }
        entries.retain(|entry| seen.insert(entry.fingerprint.clone()));
        entries.sort_by_key(|entry| {
            (entry.capture.is_outdated(entry.id), std::cmp::Reverse(entry.finding.diagnosis.severity))
        });
        let gone = baseline.map(|baseline| baseline.mark(&mut entries));
        let ending = runs().find(|run| run.end != End::Complete).unwrap_or(first);
        let all = runs().chain(search.into_iter().flat_map(|search| &search.covering));
        let tested =
            Tested::by(&first.capture.coverage.inventory, all.map(|run| (&run.capture, run.capture.last_frame())));
        Self {
            capture: &first.capture,
            tested,
            ending,
            runs: runs().count(),
            search,
            entries,
            gone,
            least_coverage: None,
            absent_baseline: None,
            is_interrupted: false,
        }
    }

    /// The first run's, and then those of the search that tell anything new.
    pub fn captures(&self) -> impl Iterator<Item = &'a Capture> + use<'a> {
        let of_search = |search: &'a Search| search.stories.iter().map(|story| &story.run).chain(&search.covering);
        [self.capture].into_iter().chain(self.search.into_iter().flat_map(of_search).map(|run| &run.capture))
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
        let has_one = self.entries.iter().any(|entry| !entry.is_known && entry.finding.is_at_least(least));
        has_one || self.missed_coverage().is_some()
    }

    /// The percentage that was asked for, if less ran. Scripts without functions count as wholes.
    pub fn missed_coverage(&self) -> Option<f64> {
        let share = Some(self.tested.functions()).filter(|share| share.total > 0).unwrap_or(self.tested.scripts());
        self.least_coverage.filter(|least| 100.0 * (share.ran as f64) < least * share.total.max(1) as f64)
    }
}
