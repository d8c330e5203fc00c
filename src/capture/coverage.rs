//! Which code has run, and since which frame.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Capture, FileId, Frame, tokens};

/// A run of statements that is entered at its top only, numbered from 1 within its file.
pub type Stretch = u32;

/// How a file is cut into stretches.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// The stretch in which each line starts, or 0 for a line with no code.
    pub lines: Vec<Stretch>,
    /// The line on which each function begins, and its first stretch.
    pub functions: Vec<(u32, Stretch)>,
}

impl Outline {
    pub fn stretch_of(&self, line: u32) -> Option<Stretch> {
        self.lines.get((line as usize).checked_sub(1)?).copied().filter(|stretch| *stretch > 0)
    }
}

/// What there is to run, whether or not it is ever loaded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Inventory {
    /// Each script's path, with the line and name of each of its functions.
    pub scripts: Vec<(String, Vec<(u32, String)>)>,
    /// The functions that Flow nodes call.
    pub flow_callbacks: Vec<String>,
    /// Its functions are not the game's.
    pub scenario: Option<String>,
}

/// A function that has not run.
pub struct Unrun<'a> {
    pub path: &'a str,
    /// Missing if the file was never loaded.
    pub file: Option<FileId>,
    pub line: u32,
    pub name: &'a str,
    pub is_flow_callback: bool,
}

/// How many functions there are, and those that have not run, by file and line.
pub struct Share<'a> {
    pub functions: usize,
    pub unrun: Vec<Unrun<'a>>,
}

impl Share<'_> {
    pub fn ran(&self) -> usize {
        self.functions - self.unrun.len()
    }

    /// `3 of 8 functions ran (37%)`. It rounds down, so that only all of them are 100%.
    pub fn text(&self) -> String {
        let (ran, all) =
            (super::words::count(self.ran() as u64), super::words::plural(self.functions as u64, "function"));
        format!("{ran} of {all} ran ({}%)", (self.ran() * 100).checked_div(self.functions).unwrap_or(100))
    }
}

impl Capture {
    /// As `frame` ended. A reloaded file counts by its latest version.
    pub fn share_run(&self, frame: Frame) -> Share<'_> {
        let Coverage { outlines, inventory, .. } = &self.coverage;
        let is_loaded = |file: FileId| self.coverage.first_run(file, 1).is_some_and(|first| first <= frame);
        let loaded = outlines.keys().filter(|file| is_loaded(**file));
        let latest: BTreeMap<&str, FileId> = loaded.map(|file| (self.sources[*file].path.as_str(), *file)).collect();
        let mut share = Share { functions: 0, unrun: Vec::new() };
        let unrun = |path, file, line, name| {
            let is_flow_callback = inventory.flow_callbacks.iter().any(|callback| callback == name);
            Unrun { path, file, line, name, is_flow_callback }
        };
        let is_the_games = |path: &str| Some(path) != inventory.scenario.as_deref();
        for (&path, &file) in latest.iter().filter(|(path, _)| is_the_games(path)) {
            share.functions += outlines[&file].functions.len();
            for &(line, stretch) in &outlines[&file].functions {
                if self.coverage.first_run(file, stretch).is_none_or(|first| first > frame) {
                    let name = tokens::function_name(self.sources[file].line(line).unwrap_or_default());
                    share.unrun.push(unrun(path, Some(file), line, name));
                }
            }
        }
        for (path, functions) in
            inventory.scripts.iter().filter(|(path, _)| !latest.contains_key(&**path) && is_the_games(path))
        {
            share.functions += functions.len();
            share.unrun.extend(functions.iter().map(|(line, name)| unrun(path, None, *line, name)));
        }
        share
    }
}

#[derive(Default)]
pub struct Coverage {
    pub inventory: Inventory,
    pub outlines: BTreeMap<FileId, Outline>,
    first_runs: FxHashMap<(FileId, Stretch), Frame>,
}

impl Coverage {
    pub(super) fn apply(&mut self, frame: Frame, outlines: Vec<(FileId, Outline)>, ran: Vec<(FileId, Stretch)>) {
        self.outlines.extend(outlines);
        for stretch in ran {
            self.first_runs.entry(stretch).or_insert(frame);
        }
    }

    pub fn first_run(&self, file: FileId, stretch: Stretch) -> Option<Frame> {
        self.first_runs.get(&(file, stretch)).copied()
    }

    /// Whether the line has code that had certainly not run by the end of `frame`.
    pub fn never_ran(&self, file: FileId, line: u32, frame: Frame) -> bool {
        let stretch = self.outlines.get(&file).and_then(|outline| outline.stretch_of(line));
        stretch.is_some_and(|stretch| self.first_run(file, stretch).is_none_or(|first| first > frame))
    }
}
