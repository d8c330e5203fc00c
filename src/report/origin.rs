//! Where a finding lies, for a program that opens files from the working folder.

use std::path::PathBuf;

use super::entry::Entry;
use crate::capture::{Site, SourceFile};

#[derive(Default)]
pub struct Origin {
    /// Leads from the working folder to the project's root.
    pub folder: PathBuf,
    /// The project's file that stands for all of it, such as its `tenure.toml`.
    pub marker: String,
}

impl Origin {
    /// With forward slashes.
    pub fn path(&self, file: &str) -> String {
        self.folder.join(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

impl Entry<'_> {
    /// Its own line, or else one that holds the thing, or else the first that ran.
    pub fn nearest_line(&self) -> Option<(&SourceFile, u32)> {
        let holders = self.finding.held_by.paths.iter().flat_map(|path| &path.steps).map(|step| step.site);
        let mut sites = [self.finding.at.site].into_iter().chain(holders).chain([Site::of_line(0)]);
        sites.find_map(|site| self.capture.sources.locate(site)).map(|(file, line)| (file, line.max(1)))
    }
}
