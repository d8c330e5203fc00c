//! Which code has run, and since which frame.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::place::{FileId, Frame};
use crate::syntax::{BasicBlock, Outline};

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

    pub fn has_run(&self, file: FileId, block: BasicBlock, frame: Frame) -> bool {
        self.first_run(file, block).is_some_and(|first| first <= frame)
    }

    /// Whether the line has code that had certainly not run by the end of `frame`.
    pub fn never_ran(&self, file: FileId, line: u32, frame: Frame) -> bool {
        let block = self.outlines.get(&file).and_then(|outline| outline.block_of(line));
        block.is_some_and(|block| !self.has_run(file, block, frame))
    }
}
