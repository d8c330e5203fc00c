//! What ran and what did not, as text and as JSON.

use serde::Serialize;

use crate::capture::{Skipped, Tested, Unrun};
use crate::text::words;

/// Of those that did not run. The JSON and the window have them all.
const MOST_FILES: usize = 40;
const MOST_FUNCTIONS: usize = 6;

#[derive(Serialize)]
pub struct Json<'a> {
    functions: usize,
    ran: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    branches: Option<Branches>,
    not_run: Vec<NotRun<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<Vec<Lines<'a>>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    excluded: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmeasured: Vec<Unmeasured<'a>>,
}

#[derive(Serialize)]
struct Branches {
    total: usize,
    taken: usize,
}

#[derive(Serialize)]
struct NotRun<'a> {
    file: &'a str,
    line: u32,
    function: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    flow_callback: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    never_loaded: bool,
}

#[derive(Serialize)]
struct Lines<'a> {
    file: &'a str,
    first: u32,
    last: u32,
}

#[derive(Serialize)]
struct Unmeasured<'a> {
    file: &'a str,
    reason: &'a str,
}

pub fn json<'a>(tested: &Tested<'a>) -> Json<'a> {
    let not_run = |unrun: Unrun<'a>| NotRun {
        file: unrun.path,
        line: unrun.line,
        function: unrun.name,
        flow_callback: unrun.is_flow_callback,
        never_loaded: unrun.file.is_none(),
    };
    let lines = |Skipped { path, first, last }| Lines { file: path, first, last };
    let functions = tested.functions();
    Json {
        functions: functions.total,
        ran: functions.ran,
        branches: tested.branches().map(|share| Branches { total: share.total, taken: share.ran }),
        not_run: tested.unrun().into_iter().map(not_run).collect(),
        skipped: tested.skipped().map(|skipped| skipped.into_iter().map(lines).collect()),
        excluded: tested.excluded(),
        unmeasured: tested.unmeasured.iter().map(|(file, reason)| Unmeasured { file, reason }).collect(),
    }
}

pub fn unrun_list(unrun: &[Unrun]) -> Vec<String> {
    let mut lines = vec!["These functions did not run, so they were not checked:".to_owned()];
    let callbacks: Vec<&str> = unrun.iter().filter(|unrun| unrun.is_flow_callback).map(|unrun| unrun.name).collect();
    if !callbacks.is_empty() {
        lines.push(format!("Flow callbacks: {}", callbacks.join(", ")));
    }
    let files: Vec<&[Unrun]> = unrun.chunk_by(|a, b| a.path == b.path).collect();
    for file in files.iter().take(MOST_FILES) {
        let mut names: Vec<_> =
            file.iter().take(MOST_FUNCTIONS).map(|unrun| format!("{} ({})", unrun.name, unrun.line)).collect();
        if file.len() > MOST_FUNCTIONS {
            names.push(format!("and {} more", file.len() - MOST_FUNCTIONS));
        }
        let state = if file[0].file.is_none() { ", never loaded" } else { "" };
        lines.push(format!("{}{state}: {}", file[0].path, names.join(", ")));
    }
    lines.extend(
        (files.len() > MOST_FILES)
            .then(|| format!("and {}", words::plural((files.len() - MOST_FILES) as u64, "more file"))),
    );
    lines
}

/// What the share of functions does not say.
pub fn remarks(tested: &Tested) -> Vec<String> {
    let mut remarks = Vec::new();
    for (path, reason) in &tested.unmeasured {
        remarks.push(format!("{path} was checked, but what ran in it is not known: {reason}."));
    }
    if !tested.excluded().is_empty() {
        remarks.push(format!("The figures leave out {} (coverage.exclude).", tested.excluded().join(", ")));
    }
    if let Some(branches) = tested.branches().filter(|share| share.ran < share.total) {
        remarks.push(format!("{}.", branches.branches_text()));
    }
    remarks
}
