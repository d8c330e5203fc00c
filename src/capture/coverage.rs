//! Which code has run, and since which frame.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::place::{FileId, Frame, GAME_FOLDER};
use crate::syntax::{BasicBlock, Outline};

/// What there is to run, whether or not it is ever loaded.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub scripts: Vec<ScriptSummary>,
    /// False in the captures of releases that counted none.
    pub counts_branches: bool,
    /// The folders that the figures leave out, each with its slash.
    pub excluded: Vec<String>,
    /// The functions that Flow nodes call.
    pub flow_callbacks: Vec<String>,
    /// Its functions are not the game's.
    pub scenario: Option<String>,
    /// Present if the run was stressed.
    pub stress_seed: Option<u32>,
}

/// What counts of a script that is never loaded.
#[derive(Clone, Debug)]
pub struct ScriptSummary {
    pub path: String,
    /// The line and the name of each.
    pub functions: Vec<(u32, String)>,
    pub branches: usize,
    /// The first and the last.
    pub code_lines: Option<(u32, u32)>,
}

impl ScriptSummary {
    pub fn of(path: String, outline: Outline) -> Self {
        let code = (1..).zip(outline.lines).filter(|(_, block)| *block > 0).map(|(line, _)| line);
        Self {
            path,
            functions: outline.functions.into_iter().map(|function| (function.line, function.name)).collect(),
            branches: outline.branches.len(),
            code_lines: code.clone().next().zip(code.last()),
        }
    }
}

impl Inventory {
    /// Whether the script is the project's own, and in no folder that is left out.
    pub fn counts(&self, path: &str) -> bool {
        let is_excluded = self.excluded.iter().any(|folder| path.starts_with(folder));
        !is_excluded && Some(path) != self.scenario.as_deref() && !path.starts_with(GAME_FOLDER)
    }
}

#[derive(Default)]
pub struct Coverage {
    pub inventory: Inventory,
    pub outlines: BTreeMap<FileId, Outline>,
    /// The files that ran with no probes, each with the reason.
    pub unmeasured: BTreeMap<FileId, String>,
    first_runs: FxHashMap<(FileId, BasicBlock), Frame>,
}

impl Coverage {
    pub(super) fn apply(&mut self, frame: Frame, outlines: Vec<(FileId, Outline)>, ran: Vec<(FileId, BasicBlock)>) {
        self.outlines.extend(outlines);
        for block in ran {
            self.first_runs.entry(block).or_insert(frame);
        }
    }

    pub fn first_run(&self, file: FileId, block: BasicBlock) -> Option<Frame> {
        self.first_runs.get(&(file, block)).copied()
    }

    pub fn blocks_run(&self) -> impl Iterator<Item = (FileId, BasicBlock)> {
        self.first_runs.keys().copied()
    }

    pub fn has_run(&self, file: FileId, block: BasicBlock, frame: Frame) -> bool {
        self.first_run(file, block).is_some_and(|first| first <= frame)
    }

    /// Whether the line has code that had certainly not run by the end of `frame`.
    pub fn never_ran(&self, file: FileId, line: u32, frame: Frame) -> bool {
        let block = self.outlines.get(&file).and_then(|outline| outline.block_of(line));
        block.is_some_and(|block| !self.has_run(file, block, frame))
    }
}
