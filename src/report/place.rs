//! A line of a script, as JSON has it.

use serde::Serialize;

use crate::capture::{Site, Sources};

#[derive(Serialize)]
pub(super) struct Place<'a> {
    file: &'a str,
    line: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    tail_call: bool,
}

pub(super) fn place(sources: &Sources, site: Site) -> Option<Place<'_>> {
    sources.locate(site).map(|(file, line)| Place { file: &file.path, line, tail_call: site.is_tail_call() })
}
