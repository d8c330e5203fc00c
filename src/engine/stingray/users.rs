//! The live things that are made from one resource.

use crate::capture::HandleId;
use crate::engine::core::HandleTable;

/// The dead stay in its list until they are half of it, so that an end costs no search.
#[derive(Default)]
pub struct Users {
    count: usize,
    ids: Vec<HandleId>,
}

impl Users {
    #[inline(always)]
    pub fn add(&mut self, id: HandleId, handles: &HandleTable) {
        const FEWEST_SWEPT: usize = 16;
        if self.count == 0 {
            self.ids.clear();
        } else if self.ids.len() >= FEWEST_SWEPT + 2 * self.count {
            self.sweep(handles);
        }
        self.ids.push(id);
        self.count += 1;
    }

    fn sweep(&mut self, handles: &HandleTable) {
        self.ids.retain(|id| handles.is_live(*id));
    }

    #[inline]
    pub fn remove_one(&mut self) {
        self.count -= 1;
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Oldest first.
    pub fn live(&self, handles: &HandleTable) -> impl Iterator<Item = HandleId> {
        self.ids.iter().copied().filter(|id| handles.is_live(*id))
    }
}
