//! What can be done to a map or a set.

use super::storage::{Data, Node, Val};
use crate::capture::Moment;

/// A set is a map whose values are all true.
impl Node {
    pub fn entries(&self) -> Vec<(Val, Val)> {
        if let Data::Keyed(keyed) = &*self.data.borrow() { keyed.iter().cloned().collect() } else { Vec::new() }
    }

    #[inline(always)]
    pub fn find(&self, key: &Val) -> Option<Val> {
        let key = key.key();
        let Data::Keyed(keyed) = &*self.data.borrow() else { return None };
        keyed.get(&key).cloned()
    }

    /// Both must be fresh copies. A key that is there keeps its place, and gets the new value.
    #[inline(always)]
    pub fn put(&self, key: Val, value: Val, now: Moment) {
        let data = &mut *self.data.borrow_mut();
        let Data::Keyed(keyed) = data else { return };
        let is_new = keyed.put(key.key(), (key, value));
        self.charge(data.own_bytes());
        self.tell_watches(is_new, now);
    }

    /// As UnLua does it, where the other entries stay in their places and a loop goes on (`LuaMap.h`).
    pub fn remove_in_place(&self, key: &Val, now: Moment) -> bool {
        let key = key.key();
        let Data::Keyed(keyed) = &mut *self.data.borrow_mut() else { return false };
        let Some((_, value)) = keyed.remove(&key) else { return false };
        if let Val::Node(value) = value {
            value.reshaped(false, now);
        }
        true
    }

    /// Gives whether the key was there.
    pub fn remove_key(&self, key: &Val, now: Moment) -> bool {
        let key = key.key();
        if let Data::Keyed(keyed) = &mut *self.data.borrow_mut() {
            if keyed.remove(&key).is_none() {
                return false;
            } else if keyed.is_mostly_gaps() {
                keyed.close_gaps();
            }
        }
        self.reshaped(true, now);
        true
    }
}
