//! Which code has run, and since which frame.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::place::{FileId, Frame, GAME_FOLDER};
use super::{Capture, tokens};
use crate::text::words;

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
    /// Present if the run was stressed.
    pub stress_seed: Option<u32>,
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

#[derive(Clone, Copy, Default)]
pub struct Share {
    pub functions: usize,
    pub ran: usize,
}

impl Share {
    /// `3 of 8 functions ran (37%)`. It rounds down, so that only all of them are 100%.
    pub fn text(&self) -> String {
        let (ran, all) = (words::count(self.ran as u64), words::plural(self.functions as u64, "function"));
        format!("{ran} of {all} ran ({}%)", (self.ran * 100).checked_div(self.functions).unwrap_or(100))
    }
}

/// Where a script's functions are known from.
enum Script<'a> {
    Loaded(FileId, &'a Outline),
    NeverLoaded(&'a [(u32, String)]),
}

impl Capture {
    /// The game's, as `frame` ended: the loaded ones by path, and then the rest. A reloaded one is its latest version.
    fn scripts(&self, frame: Frame) -> Vec<(&str, Script<'_>)> {
        let Coverage { outlines, inventory, .. } = &self.coverage;
        let loaded = outlines.iter().filter(|(file, _)| self.coverage.has_run(**file, 1, frame));
        let latest: BTreeMap<&str, Script> =
            loaded.map(|(file, outline)| (&*self.sources[*file].path, Script::Loaded(*file, outline))).collect();
        let others = inventory.scripts.iter().filter(|(path, _)| !latest.contains_key(&**path));
        let others: Vec<_> = others.map(|(path, functions)| (&**path, Script::NeverLoaded(functions))).collect();
        latest
            .into_iter()
            .chain(others)
            .filter(|(path, _)| Some(*path) != inventory.scenario.as_deref() && !path.starts_with(GAME_FOLDER))
            .collect()
    }

    pub fn share_run(&self, frame: Frame) -> Share {
        let mut share = Share::default();
        for (_, script) in self.scripts(frame) {
            match script {
                Script::Loaded(file, Outline { functions, .. }) => {
                    share.functions += functions.len();
                    share.ran +=
                        functions.iter().filter(|(_, stretch)| self.coverage.has_run(file, *stretch, frame)).count();
                }
                Script::NeverLoaded(functions) => share.functions += functions.len(),
            }
        }
        share
    }

    /// By file and line.
    pub fn unrun(&self, frame: Frame) -> Vec<Unrun<'_>> {
        let mut unrun = Vec::new();
        let mut add = |path, file, line, name| {
            let is_flow_callback = self.coverage.inventory.flow_callbacks.iter().any(|callback| callback == name);
            unrun.push(Unrun { path, file, line, name, is_flow_callback });
        };
        for (path, script) in self.scripts(frame) {
            match script {
                Script::Loaded(file, Outline { functions, .. }) => {
                    for &(line, _) in
                        functions.iter().filter(|(_, stretch)| !self.coverage.has_run(file, *stretch, frame))
                    {
                        add(
                            path,
                            Some(file),
                            line,
                            tokens::function_name(self.sources[file].line(line).unwrap_or_default()),
                        );
                    }
                }
                Script::NeverLoaded(functions) => {
                    functions.iter().for_each(|(line, name)| add(path, None, *line, name))
                }
            }
        }
        unrun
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

    fn has_run(&self, file: FileId, stretch: Stretch, frame: Frame) -> bool {
        self.first_run(file, stretch).is_some_and(|first| first <= frame)
    }

    /// Whether the line has code that had certainly not run by the end of `frame`.
    pub fn never_ran(&self, file: FileId, line: u32, frame: Frame) -> bool {
        let stretch = self.outlines.get(&file).and_then(|outline| outline.stretch_of(line));
        stretch.is_some_and(|stretch| !self.has_run(file, stretch, frame))
    }
}
