//! What a search has shown so far, in a form that outlives its runs.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hooks;
use super::whole::Report;
use crate::capture::{Capture, FindingId, Frame, Hook, HookState, Phase, Severity, Share, Tape, Unrun};

/// A mistake, with the run that shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    pub rule: &'static str,
    pub severity: Severity,
    pub title: String,
    pub message: String,
    /// Its file and line, in full and in short.
    pub place: String,
    pub short_place: String,
    pub frame: Frame,
    pub is_at_shutdown: bool,
    pub steps: Vec<String>,
    pub tape: Tape,
}

impl Lead {
    pub fn finding_in(&self, capture: &Capture) -> Option<FindingId> {
        let mut findings = capture.standing_findings().filter(|(_, finding)| finding.diagnosis.rule == self.rule);
        findings.find(|(_, finding)| capture.sources.label(finding.at.site) == self.place).map(|(id, _)| id)
    }
}

#[derive(Default)]
pub struct Survey {
    pub runs: usize,
    /// Missing once the search has ended.
    pub planned: Option<usize>,
    /// With those that have no story yet.
    pub mistakes: usize,
    pub functions: Share,
    pub branches: Share,
    /// Worst first.
    pub leads: Vec<Lead>,
    /// By mod and name.
    hooks: FxHashMap<(String, String), HookState>,
    /// The functions, by path and line.
    unrun: FxHashSet<(String, u32)>,
    /// By path.
    skipped: FxHashMap<String, Vec<RangeInclusive<u32>>>,
}

impl Survey {
    pub fn of(report: &Report) -> Self {
        let mut skipped = FxHashMap::<String, Vec<_>>::default();
        for lines in report.tested.skipped().unwrap_or_default() {
            skipped.entry(lines.path.to_owned()).or_default().push(lines.first..=lines.last);
        }
        let serious = report.entries.iter().filter(|entry| entry.finding.diagnosis.severity > Severity::Note);
        let leads: Vec<_> = serious
            .map(|entry| Lead {
                rule: entry.finding.diagnosis.rule,
                severity: entry.finding.diagnosis.severity,
                title: entry.finding.diagnosis.title.clone(),
                message: entry.finding.diagnosis.message.clone(),
                place: entry.capture.sources.label(entry.finding.at.site),
                short_place: entry.capture.sources.short_label(entry.finding.at.site),
                frame: entry.finding.at.frame,
                is_at_shutdown: entry.capture.frames.has_shut_down() && entry.finding.phase == Phase::Shutdown,
                steps: entry.steps(),
                tape: entry.tape.cloned().unwrap_or_default(),
            })
            .collect();
        Self {
            runs: report.search.map_or(1, |search| search.runs),
            planned: None,
            mistakes: leads.len(),
            functions: report.tested.functions(),
            branches: report.tested.branches().unwrap_or_default(),
            leads,
            hooks: hooks::states(report)
                .map(|(hook, state)| ((hook.owner.clone(), hook.name.clone()), state))
                .collect(),
            unrun: report.tested.unrun().iter().map(|unrun| (unrun.path.to_owned(), unrun.line)).collect(),
            skipped,
        }
    }

    /// The most that any run tells of it.
    pub fn state_of(&self, hook: &Hook) -> Option<HookState> {
        self.hooks.get(&(hook.owner.clone(), hook.name.clone())).copied()
    }

    /// Whether it ran in no run.
    pub fn lacks(&self, function: &Unrun) -> bool {
        self.unrun.contains(&(function.path.to_owned(), function.line))
    }

    /// Whether the line ran in no run.
    pub fn has_skipped(&self, path: &str, line: u32) -> bool {
        self.skipped.get(path).is_some_and(|rows| rows.iter().any(|row| row.contains(&line)))
    }
}
