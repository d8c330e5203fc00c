//! How much of the scripts ran, and what did not.

use std::collections::BTreeMap;

use crate::capture::coverage::Coverage;
use crate::capture::place::{FileId, Frame, GAME_FOLDER};
use crate::capture::recording::Capture;
use crate::syntax::{FIRST_BLOCK, Outline};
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
        let loaded = outlines.iter().filter(|(file, _)| self.coverage.has_run(**file, FIRST_BLOCK, frame));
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
                    share.ran += functions.iter().filter(|it| self.coverage.has_run(file, it.block, frame)).count();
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
                    for function in functions.iter().filter(|it| !self.coverage.has_run(file, it.block, frame)) {
                        add(path, Some(file), function.line, &function.name);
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
