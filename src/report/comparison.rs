//! Two runs side by side: which findings came and went, and what each line costs in both.

use std::collections::BTreeMap;

use serde::Serialize;

use super::fingerprint;
use crate::capture::{Capture, FindingId, Frame, Made, Severity, Site, TempCounts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    New,
    Kept,
    Gone,
    /// The new run has not come to the frame in which the old one had it.
    NotReached,
}

impl Fate {
    pub const ALL: [Self; 4] = [Self::New, Self::Kept, Self::Gone, Self::NotReached];

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Kept => "kept",
            Self::Gone => "gone",
            Self::NotReached => "not reached",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct FindingChange {
    pub fate: Fate,
    pub rule: &'static str,
    #[serde(serialize_with = "by_name")]
    pub severity: Severity,
    pub message: String,
    /// In the new run, if that has it.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub old_count: u64,
    pub new_count: u64,
    pub fingerprint: String,
    /// In the new run.
    #[serde(skip)]
    pub found: Option<(FindingId, Site)>,
}

fn by_name<S: serde::Serializer>(severity: &Severity, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(severity.name())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    /// In all the frames that are compared. The other two are as the last of those ended.
    pub temporaries: u64,
    pub live_handles: u64,
    pub resident_bytes: u64,
}

/// A line goes by its file and its code, so that one which has only moved is the same line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LineChange {
    /// What the engine does by itself has none.
    pub file: Option<String>,
    /// In the new run, if that has it.
    pub line: Option<u32>,
    pub code: String,
    pub old: Figures,
    pub new: Figures,
    #[serde(skip)]
    pub new_site: Option<Site>,
}

#[derive(Serialize)]
pub struct Comparison {
    /// The figures are those of the frames up to this, which both runs have.
    pub last_frame: Frame,
    pub findings: Vec<FindingChange>,
    pub old: Figures,
    pub new: Figures,
    pub lines: Vec<LineChange>,
}

impl Comparison {
    /// That of `shutdown` is left out, since it ends whatever was alive.
    pub fn last_shared_frame(old: &Capture, new: &Capture) -> Frame {
        Frame(old.frames_run().min(new.frames_run()))
    }

    /// Each run comes with its temporaries up to `last_frame`.
    pub fn of(runs: [(&Capture, &TempCounts); 2], last_frame: Frame) -> Self {
        let mut lines = BTreeMap::<_, LineChange>::new();
        let mut totals = [Figures::default(); 2];
        for (side, (capture, temps)) in runs.into_iter().enumerate() {
            for (site, more) in figures(capture, temps, last_frame) {
                let (place, code) = (capture.sources.locate(site), capture.sources.code(site).to_owned());
                let file = place.map(|(file, _)| file.path.clone());
                let line = lines.entry((file.clone(), code.clone())).or_insert(LineChange {
                    file,
                    code,
                    ..Default::default()
                });
                if side == 0 && line.line.is_none() || side == 1 && line.new_site.is_none() {
                    (line.line, line.new_site) = (place.map(|(_, number)| number), (side == 1).then_some(site));
                }
                for sum in [if side == 0 { &mut line.old } else { &mut line.new }, &mut totals[side]] {
                    sum.temporaries += more.temporaries;
                    sum.live_handles += more.live_handles;
                    sum.resident_bytes += more.resident_bytes;
                }
            }
        }
        let mut lines: Vec<LineChange> = lines.into_values().collect();
        lines.sort_by_key(|line| (line.old == line.new, line.file.clone(), line.line));
        Self { last_frame, findings: findings(runs[0].0, runs[1].0), old: totals[0], new: totals[1], lines }
    }

    pub fn has_new_error(&self) -> bool {
        self.findings.iter().any(|finding| (finding.fate, finding.severity) == (Fate::New, Severity::Error))
    }
}

/// In the order of their sites.
fn figures(capture: &Capture, temps: &TempCounts, frame: Frame) -> Vec<(Site, Figures)> {
    let none = Figures::default();
    let temps = temps.iter().map(|(site, counts)| (*site, Figures { temporaries: counts.iter().sum(), ..none }));
    let handles = capture.tallies().filter(|line| matches!(line.made, Made::Handle(_)));
    let handles = handles.map(|line| (line.site, Figures { live_handles: line.at(frame).live(), ..none }));
    let assets =
        capture.assets.resident_at(frame).map(|(site, resident_bytes)| (site, Figures { resident_bytes, ..none }));
    let mut all: Vec<_> = temps.chain(handles).chain(assets).filter(|(_, figures)| *figures != none).collect();
    all.sort_by_key(|(site, _)| *site);
    all
}

fn findings(old: &Capture, new: &Capture) -> Vec<FindingChange> {
    let mut changes = BTreeMap::<String, FindingChange>::new();
    for (capture, is_new) in [(old, false), (new, true)] {
        // What a reload mended in the old run is still what a fresh run is compared with.
        for entry in fingerprint::entries(capture).into_iter().filter(|it| !is_new || !capture.is_outdated(it.id)) {
            let (finding, place) = (entry.finding, capture.sources.locate(entry.finding.at.site));
            let old_count = changes.get(&entry.fingerprint).map(|known| known.old_count);
            let fate = match old_count {
                Some(_) => Fate::Kept,
                None if is_new => Fate::New,
                None if new.frames.has_shut_down() && new.frames_run() >= old.frames_run() => Fate::Gone,
                None if old.found_in(entry.id) > new.last_frame() => Fate::NotReached,
                None => Fate::Gone,
            };
            let change = FindingChange {
                fate,
                rule: finding.diagnosis.rule,
                severity: finding.diagnosis.severity,
                message: finding.diagnosis.message.clone(),
                file: place.map(|(file, _)| file.path.clone()),
                line: place.map(|(_, line)| line),
                old_count: if is_new { old_count.unwrap_or(0) } else { finding.repeats.count },
                new_count: if is_new { finding.repeats.count } else { 0 },
                fingerprint: entry.fingerprint.clone(),
                found: is_new.then_some((entry.id, finding.at.site)),
            };
            changes.insert(entry.fingerprint, change);
        }
    }
    let mut changes: Vec<FindingChange> = changes.into_values().collect();
    changes.sort_by_key(|it| (it.fate, std::cmp::Reverse(it.severity), it.file.clone(), it.line));
    changes
}
