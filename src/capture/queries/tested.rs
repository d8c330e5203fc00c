//! How much of the project's scripts ran, and what did not.

use std::collections::BTreeMap;

use crate::capture::coverage::{Inventory, ScriptSummary};
use crate::capture::place::{FileId, Frame};
use crate::capture::recording::Capture;
use crate::syntax::{BasicBlock, FIRST_BLOCK, Outline};
use crate::text::words;

/// A function that has not run.
pub struct Unrun<'a> {
    pub path: &'a str,
    /// Missing if the file was never loaded.
    pub file: Option<FileId>,
    pub line: u32,
    pub name: &'a str,
    pub is_flow_callback: bool,
}

/// Lines in a row that have not run. Lines with no code do not break a row.
pub struct Skipped<'a> {
    pub path: &'a str,
    pub first: u32,
    pub last: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Share {
    pub total: usize,
    pub ran: usize,
}

impl Share {
    /// It rounds down, so that only all of them are 100%.
    fn percent(self) -> usize {
        (self.ran * 100).checked_div(self.total).unwrap_or(100)
    }

    /// `3 of 8 functions ran (37%)`
    pub fn functions_text(self) -> String {
        let (ran, all) = (words::count(self.ran as u64), words::plural(self.total as u64, "function"));
        format!("{ran} of {all} ran ({}%)", self.percent())
    }

    /// `3 of 8 branches ran (37%)`. There is never just one.
    pub fn branches_text(self) -> String {
        let (ran, all) = (words::count(self.ran as u64), words::count(self.total as u64));
        format!("{ran} of {all} branches ran ({}%)", self.percent())
    }
}

/// A script that was loaded.
struct Loaded<'a> {
    outline: &'a Outline,
    /// Each run that loaded it, with its id there and the last frame that counts.
    runs: Vec<(&'a Capture, FileId, Frame)>,
}

impl Loaded<'_> {
    fn has_run(&self, block: BasicBlock) -> bool {
        self.runs.iter().any(|(capture, file, frame)| capture.coverage.has_run(*file, block, *frame))
    }

    fn count_run(&self, blocks: impl Iterator<Item = BasicBlock>) -> usize {
        blocks.filter(|block| self.has_run(*block)).count()
    }
}

/// What one or more runs of a project tried. Every list has the loaded scripts by path, and then the rest.
pub struct Tested<'a> {
    inventory: &'a Inventory,
    loaded: BTreeMap<&'a str, Loaded<'a>>,
    never_loaded: Vec<&'a ScriptSummary>,
    /// The scripts that ran with no probes, each with the reason. They are in no figure.
    pub unmeasured: BTreeMap<&'a str, &'a str>,
}

impl Capture {
    /// As `frame` ended.
    pub fn tested_by(&self, frame: Frame) -> Tested<'_> {
        Tested::by(&self.coverage.inventory, [(self, frame)])
    }
}

impl<'a> Tested<'a> {
    /// A script that was reloaded counts in its latest version.
    pub fn by(inventory: &'a Inventory, runs: impl IntoIterator<Item = (&'a Capture, Frame)>) -> Self {
        let (mut loaded, mut unmeasured) = (BTreeMap::<&str, Loaded>::new(), BTreeMap::new());
        for (capture, frame) in runs {
            let (coverage, path) = (&capture.coverage, |file: &FileId| &*capture.sources[*file].path);
            let begun = coverage.outlines.iter().filter(|(file, _)| coverage.has_run(**file, FIRST_BLOCK, frame));
            let latest: BTreeMap<_, _> = begun.map(|(file, outline)| (path(file), (*file, outline))).collect();
            for (path, (file, outline)) in latest {
                loaded.entry(path).or_insert(Loaded { outline, runs: Vec::new() }).runs.push((capture, file, frame));
            }
            unmeasured.extend(coverage.unmeasured.iter().map(|(file, reason)| (path(file), &**reason)));
        }
        loaded.retain(|path, _| inventory.counts(path));
        unmeasured.retain(|path, _| inventory.counts(path));
        let is_left =
            |path: &str| inventory.counts(path) && !loaded.contains_key(path) && !unmeasured.contains_key(path);
        let never_loaded = inventory.scripts.iter().filter(|script| is_left(&script.path)).collect();
        Self { inventory, loaded, never_loaded, unmeasured }
    }

    pub fn excluded(&self) -> &'a [String] {
        &self.inventory.excluded
    }

    pub fn scripts(&self) -> Share {
        let ran = self.loaded.len() + self.unmeasured.len();
        Share { total: ran + self.never_loaded.len(), ran }
    }

    pub fn functions(&self) -> Share {
        let mut share = Share { total: self.never_loaded.iter().map(|script| script.functions.len()).sum(), ran: 0 };
        for script in self.loaded.values() {
            share.total += script.outline.functions.len();
            share.ran += script.count_run(script.outline.functions.iter().map(|function| function.block));
        }
        share
    }

    /// Gives nothing for a capture from before they were counted.
    pub fn branches(&self) -> Option<Share> {
        let mut share = Share { total: self.never_loaded.iter().map(|script| script.branches).sum(), ran: 0 };
        for script in self.loaded.values() {
            share.total += script.outline.branches.len();
            share.ran += script.count_run(script.outline.branches.iter().copied());
        }
        self.inventory.counts_branches.then_some(share)
    }

    pub fn unrun(&self) -> Vec<Unrun<'a>> {
        let mut unrun = Vec::new();
        let mut add = |path, file, line, name| {
            let is_flow_callback = self.inventory.flow_callbacks.iter().any(|callback| callback == name);
            unrun.push(Unrun { path, file, line, name, is_flow_callback });
        };
        for (path, script) in &self.loaded {
            for function in script.outline.functions.iter().filter(|function| !script.has_run(function.block)) {
                add(*path, script.runs.first().map(|(_, file, _)| *file), function.line, &function.name);
            }
        }
        for script in &self.never_loaded {
            for (line, name) in &script.functions {
                add(&script.path, None, *line, name);
            }
        }
        unrun
    }

    /// Gives nothing for a capture from before branches were counted, which lacks the lines of unloaded scripts.
    pub fn skipped(&self) -> Option<Vec<Skipped<'a>>> {
        let mut skipped = Vec::new();
        for (path, script) in &self.loaded {
            let code = (1..).zip(&script.outline.lines).filter(|(_, block)| **block > 0);
            let lines: Vec<(u32, bool)> = code.map(|(line, block)| (line, script.has_run(*block))).collect();
            for row in lines.chunk_by(|(_, one), (_, next)| one == next).filter(|row| !row[0].1) {
                skipped.push(Skipped { path, first: row[0].0, last: row[row.len() - 1].0 });
            }
        }
        for script in &self.never_loaded {
            if let Some((first, last)) = script.code_lines {
                skipped.push(Skipped { path: &script.path, first, last });
            }
        }
        self.inventory.counts_branches.then_some(skipped)
    }
}
