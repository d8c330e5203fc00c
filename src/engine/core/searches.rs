//! Rations the walks of the heap that find a finding's holders, so that findings do not cost findings times heap.

use crate::capture::{FindingId, Moment, Subject};

/// In slots looked at. An ordinary project never comes near it, and so has each search made as its finding occurs.
const ALLOWANCE: usize = 4_000_000;
const REGAINED_EACH_FRAME: usize = 2000;

pub struct Unexplained {
    pub id: FindingId,
    pub subject: Option<Subject>,
    pub at: Moment,
}

#[derive(Default)]
pub struct Searches {
    spent: usize,
    /// The findings that came while the allowance was used up. They share the next walk between frames.
    pub put_off: Vec<Unexplained>,
}

impl Searches {
    pub fn begin_frame(&mut self) {
        self.spent = self.spent.saturating_sub(REGAINED_EACH_FRAME);
    }

    pub fn may_walk(&self) -> bool {
        self.spent < ALLOWANCE
    }

    pub fn spend(&mut self, effort: usize) {
        self.spent += effort;
    }
}
