//! Which particle effects were destroyed, and did not finish. Only to use one of those is a mistake.

use std::collections::VecDeque;

use roaring::RoaringTreemap;

use crate::capture::HandleId;

const STORIES_KEPT: usize = 1 << 14;

/// Scripts hold effects as numbers, which no walk of the heap can tell from others.
#[derive(Default)]
pub struct DestroyedEffects {
    latest: VecDeque<HandleId>,
    /// They take two bytes each at most.
    earlier: RoaringTreemap,
}

impl DestroyedEffects {
    pub fn add(&mut self, id: HandleId) {
        self.latest.push_back(id);
        if self.latest.len() > STORIES_KEPT {
            self.earlier.extend(self.latest.pop_front().map(|id| id.0));
        }
    }

    /// Those whose stories must not be forgotten.
    pub fn latest(&self) -> impl Iterator<Item = HandleId> {
        self.latest.iter().copied()
    }

    pub fn is_earlier(&self, id: HandleId) -> bool {
        self.earlier.contains(id.0)
    }
}
