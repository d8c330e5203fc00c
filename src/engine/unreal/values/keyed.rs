//! The insides of maps and sets: in the order of insertion, with every operation in constant time.

use std::collections::HashMap;

use super::storage::{Data, Node, Val};
use crate::capture::Moment;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Bits(u64),
    Text(Box<str>),
    List(Box<[Key]>),
}

/// A removal leaves a gap, since closing it at once would take time in proportion to the size.
#[derive(Default)]
pub struct Keyed {
    entries: Vec<Option<(Val, Val)>>,
    places: HashMap<Key, usize>,
}

impl Keyed {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Val, Val)> {
        self.entries.iter().flatten()
    }

    /// The first entry at or after a place, with the place after it.
    pub(super) fn next_from(&self, place: usize) -> Option<(&(Val, Val), usize)> {
        self.entries.get(place..)?.iter().zip(place + 1..).find_map(|(entry, after)| Some((entry.as_ref()?, after)))
    }

    pub(super) fn copy(&self) -> Self {
        let entries = self.entries.iter().map(|entry| entry.as_ref().map(|(key, value)| (key.copy(), value.copy())));
        Self { entries: entries.collect(), places: self.places.clone() }
    }

    fn close_gaps(&mut self) {
        let mut kept = 0;
        let counts = self.entries.iter().map(|entry| (kept, kept += usize::from(entry.is_some())).0);
        let new_places: Vec<usize> = counts.collect();
        self.places.values_mut().for_each(|place| *place = new_places[*place]);
        self.places.shrink_to_fit();
        self.entries.retain(Option::is_some);
    }
}

/// A set is a map whose values are all true.
impl Node {
    pub fn entries(&self) -> Vec<(Val, Val)> {
        if let Data::Keyed(keyed) = &*self.data.borrow() { keyed.iter().cloned().collect() } else { Vec::new() }
    }

    pub fn find(&self, key: &Val) -> Option<Val> {
        let key = key.key();
        let Data::Keyed(keyed) = &*self.data.borrow() else { return None };
        keyed.entries[*keyed.places.get(&key)?].as_ref().map(|(_, value)| value.clone())
    }

    /// Both must be fresh copies. A key that is there keeps its place, and gets the new value.
    pub fn put(&self, key: Val, value: Val, now: Moment) {
        let length = self.len();
        if let Data::Keyed(keyed) = &mut *self.data.borrow_mut() {
            let place = *keyed.places.entry(key.key()).or_insert(keyed.entries.len());
            match keyed.entries.get_mut(place) {
                Some(entry) => *entry = Some((key, value)),
                None => keyed.entries.push(Some((key, value))),
            }
        }
        self.reshaped(length != self.len(), now);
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
