//! Which findings count, and in what order.

use crate::capture::finding::{Finding, FindingId, Severity};
use crate::capture::recording::Capture;

impl Capture {
    /// The findings that are neither withdrawn nor allowed.
    pub fn standing_findings(&self) -> impl Iterator<Item = (FindingId, &Finding)> {
        (0..)
            .map(FindingId)
            .zip(&self.findings)
            .filter(|(_, finding)| finding.withdrawn.is_none() && !finding.is_allowed)
    }

    /// Worst first, then in the order they occurred.
    pub fn ranked_findings(&self) -> Vec<(FindingId, &Finding)> {
        let mut ranked: Vec<_> = self.standing_findings().collect();
        ranked
            .sort_by_cached_key(|(id, finding)| (self.is_outdated(*id), std::cmp::Reverse(finding.diagnosis.severity)));
        ranked
    }

    pub fn count_findings(&self, severity: Severity) -> usize {
        let findings = self.standing_findings().filter(|(id, _)| !self.is_outdated(*id));
        findings.filter(|(_, finding)| finding.diagnosis.severity == severity).count()
    }

    /// Whether the code that a finding tells of was reloaded, and the finding has not occurred since.
    pub fn is_outdated(&self, id: FindingId) -> bool {
        let (finding, sources) = (&self.findings[id.index()], &self.sources);
        let last = self.occurrences[id.index()].latest().map(|(frame, _)| *frame);
        let places = finding.diagnosis.related.iter().map(|step| step.moment).chain([finding.at]);
        let mut files = places.filter_map(|moment| sources.line(moment.site)).map(|line| line.file);
        let since = self.reloads.iter().filter(|reload| reload.compiled && Some(reload.frame) >= last);
        files.any(|file| {
            since.clone().any(|reload| reload.file > file && sources[reload.file].path == sources[file].path)
        })
    }
}
