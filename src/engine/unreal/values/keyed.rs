//! The insides of maps and sets: in the order of insertion, with every operation in constant time.

use super::places::{Key, Places};

/// A removal leaves a gap, since closing it at once would take time in proportion to the size.
pub struct Keyed<V> {
    entries: Vec<Option<(V, V)>>,
    places: Places,
}

impl<V> Default for Keyed<V> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Places::default() }
    }
}

impl<V> Keyed<V> {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, key: &Key) -> Option<&V> {
        self.entries[self.places.get(key)?].as_ref().map(|(_, value)| value)
    }

    /// Gives whether the key is new.
    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, entry: (V, V)) -> bool {
        if self.is_mostly_gaps() && self.places.get(&key).is_none() {
            self.close_gaps();
        }
        let (end, place) = (self.entries.len(), self.places.get_or_insert(key, self.entries.len()));
        match self.entries.get_mut(place) {
            Some(earlier) => *earlier = Some(entry),
            None => self.entries.push(Some(entry)),
        }
        place == end
    }

    pub(super) fn remove(&mut self, key: &Key) -> Option<(V, V)> {
        self.entries[self.places.remove(key)?].take()
    }

    #[inline]
    pub(super) fn is_mostly_gaps(&self) -> bool {
        self.entries.len() > 2 * self.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(V, V)> {
        self.entries.iter().flatten()
    }

    /// The first entry at or after a place, with the place after it.
    pub(super) fn next_from(&self, place: usize) -> Option<(&(V, V), usize)> {
        self.entries.get(place..)?.iter().zip(place + 1..).find_map(|(entry, after)| Some((entry.as_ref()?, after)))
    }

    pub(super) fn copy_with(&self, copy: fn(&V) -> V) -> Self {
        let entries = self.entries.iter().map(|entry| entry.as_ref().map(|(key, value)| (copy(key), copy(value))));
        Self { entries: entries.collect(), places: self.places.clone() }
    }

    pub(super) fn clear(&mut self, room_kept: usize) {
        self.entries.clear();
        self.entries.shrink_to(room_kept);
        self.places.clear();
        self.places.shrink_to(room_kept);
    }

    pub(super) fn close_gaps(&mut self) {
        let mut kept = 0;
        let counts = self.entries.iter().map(|entry| (kept, kept += usize::from(entry.is_some())).0);
        let new_places: Vec<usize> = counts.collect();
        for place in self.places.all_mut() {
            *place = new_places[*place];
        }
        self.places.shrink_to(0);
        self.entries.retain(Option::is_some);
    }
}
