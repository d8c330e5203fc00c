//! Files that were run again, and what their old versions left behind.

use serde::{Deserialize, Serialize};

use super::Capture;
use super::finding::FindingId;
use super::holders::Holder;
use super::place::{FileId, Frame, Site};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reload {
    /// It came after this frame.
    pub frame: Frame,
    /// The new version.
    pub file: FileId,
    /// False if it did not compile, so that the old code runs on.
    pub compiled: bool,
    pub leftovers: Vec<Leftover>,
}

/// Things of one type that one line of an old version made, and that outlived the reload.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Leftover {
    pub type_name: String,
    pub site: Site,
    pub count: u64,
    /// Missing if no script reaches any of them.
    pub holder: Option<Holder>,
}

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
