//! What can be done to a map or a set.

use super::storage::{Data, Node, Val};
use crate::capture::Moment;

/// A set is a map whose values are all true.
impl Node {
    pub fn entries(&self) -> Vec<(Val, Val)> {
        if let Data::Keyed(keyed) = &*self.data.borrow() { keyed.iter().cloned().collect() } else { Vec::new() }
    }

    #[inline]
    pub fn find(&self, key: &Val) -> Option<Val> {
        let key = key.key();
        let Data::Keyed(keyed) = &*self.data.borrow() else { return None };
        keyed.entries[*keyed.places.get(&key)?].as_ref().map(|(_, value)| value.clone())
    }

    /// Both must be fresh copies. A key that is there keeps its place, and gets the new value.
    pub fn put(&self, key: Val, value: Val, now: Moment) {
        let length = self.len();
        if let Data::Keyed(keyed) = &mut *self.data.borrow_mut() {
            if keyed.entries.len() > 2 * keyed.len() && !keyed.places.contains_key(&key.key()) {
                keyed.close_gaps();
            }
            let place = *keyed.places.entry(key.key()).or_insert(keyed.entries.len());
            match keyed.entries.get_mut(place) {
                Some(entry) => *entry = Some((key, value)),
                None => keyed.entries.push(Some((key, value))),
            }
        }
        self.reshaped(length != self.len(), now);
    }

    /// As UnLua does it, where the other entries stay in their places and a loop goes on (`LuaMap.h`).
    pub fn remove_in_place(&self, key: &Val, now: Moment) -> bool {
        let key = key.key();
        let Data::Keyed(keyed) = &mut *self.data.borrow_mut() else { return false };
        let Some(entry) = keyed.places.remove(&key).and_then(|place| keyed.entries[place].take()) else { return false };
        if let Val::Node(value) = entry.1 {
            value.reshaped(false, now);
        }
        true
    }

    /// Gives whether the key was there.
    pub fn remove_key(&self, key: &Val, now: Moment) -> bool {
        let key = key.key();
        if let Data::Keyed(keyed) = &mut *self.data.borrow_mut() {
            let Some(place) = keyed.places.remove(&key) else { return false };
            keyed.entries[place] = None;
            if keyed.entries.len() > 2 * keyed.len() {
                keyed.close_gaps();
            }
        }
        self.reshaped(true, now);
        true
    }
}
