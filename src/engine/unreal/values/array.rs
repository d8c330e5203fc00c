//! What arrays and optionals can do. Places count from 0, and have been checked.

use super::storage::{Data, Node, Val};
use crate::capture::Moment;

impl Node {
    /// Whatever adds or removes elements changes the shape. Whatever does not, changes nothing.
    #[inline(always)]
    pub fn change_items(&self, now: Moment, change: impl FnOnce(&mut Vec<Val>)) {
        let data = &mut *self.data.borrow_mut();
        let Data::Items(items) = data else { return };
        let length = items.len();
        change(items);
        if items.len() != length {
            self.charge(data.own_bytes());
            self.tell_watches(true, now);
        }
    }

    pub fn items(&self) -> Vec<Val> {
        if let Data::Items(items) = &*self.data.borrow() { items.clone() } else { Vec::new() }
    }

    pub fn position(&self, wanted: &Val) -> Option<usize> {
        let wanted = wanted.key();
        if let Data::Items(items) = &*self.data.borrow() {
            items.iter().position(|item| item.key() == wanted)
        } else {
            None
        }
    }

    /// Swaps the contents, as C++ does: a reference to either place then sees the other's value.
    pub fn swap(&self, a: usize, b: usize, now: Moment) {
        if let (Some(first), Some(second), true) = (self.part(a), self.part(b), a != b) {
            let first = first.copy();
            self.set_part(a, second.copy(), now);
            self.set_part(b, first, now);
        }
    }

    /// Empties any container.
    pub fn clear(&self, now: Moment) {
        // Most are filled again at once.
        const ROOM_KEPT: usize = 4096;
        if self.len() == 0 {
            return;
        }
        match &mut *self.data.borrow_mut() {
            Data::Keyed(keyed) => keyed.clear(ROOM_KEPT),
            Data::Items(items) => {
                items.clear();
                items.shrink_to(ROOM_KEPT);
            }
            _ => {}
        }
        self.reshaped(true, now);
    }
}
