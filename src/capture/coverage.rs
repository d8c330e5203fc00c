//! Which code has run, and since which frame.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::place::{FileId, Frame};

/// A run of statements that is entered at its top only, numbered from 1 within its file.
pub type Stretch = u32;

/// How a file is cut into stretches.
#[derive(Clone, Debug, Default)]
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
#[derive(Clone, Debug, Default)]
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

    pub fn has_run(&self, file: FileId, stretch: Stretch, frame: Frame) -> bool {
        self.first_run(file, stretch).is_some_and(|first| first <= frame)
    }

    /// Whether the line has code that had certainly not run by the end of `frame`.
    pub fn never_ran(&self, file: FileId, line: u32, frame: Frame) -> bool {
        let stretch = self.outlines.get(&file).and_then(|outline| outline.stretch_of(line));
        stretch.is_some_and(|stretch| !self.has_run(file, stretch, frame))
    }
}
