//! Findings that a reload has overtaken.

use crate::capture::finding::FindingId;
use crate::capture::recording::Capture;

impl Capture {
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
