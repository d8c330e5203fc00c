//! Finds the place of a map's entry by its key.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Bits(u64),
    Text(Box<str>),
    List(Box<[Key]>),
}

/// Numbers and objects are the most common keys, and have a smaller table of their own.
#[derive(Clone, Default)]
pub struct Places {
    of_bits: HashMap<u64, usize, BuildHasherDefault<KeepsNeighbours>>,
    of_others: FxHashMap<Key, usize>,
}

/// Ids often count up. Eight in a row get slots in a row, so that a large map costs fewer reads of memory.
#[derive(Default)]
struct KeepsNeighbours(u64);

impl Hasher for KeepsNeighbours {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = FxBuildHasher.hash_one(bytes);
    }

    #[inline]
    fn write_u64(&mut self, bits: u64) {
        // The table finds a slot by the lowest bits of a hash, and tells keys apart by the highest.
        const AT_BOTH_ENDS: u64 = 1 << 61 | 1;
        self.0 = FxBuildHasher.hash_one(bits / 8).wrapping_add(bits % 8 * AT_BOTH_ENDS);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl Places {
    #[inline]
    pub fn len(&self) -> usize {
        self.of_bits.len() + self.of_others.len()
    }

    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<usize> {
        if let Key::Bits(bits) = key { self.of_bits.get(bits) } else { self.of_others.get(key) }.copied()
    }

    #[inline(always)]
    pub fn get_or_insert(&mut self, key: Key, place: usize) -> usize {
        match key {
            Key::Bits(bits) => *self.of_bits.entry(bits).or_insert(place),
            other => *self.of_others.entry(other).or_insert(place),
        }
    }

    pub fn remove(&mut self, key: &Key) -> Option<usize> {
        if let Key::Bits(bits) = key { self.of_bits.remove(bits) } else { self.of_others.remove(key) }
    }

    pub fn clear(&mut self) {
        self.of_bits.clear();
        self.of_others.clear();
    }

    pub fn shrink_to(&mut self, room: usize) {
        self.of_bits.shrink_to(room);
        self.of_others.shrink_to(room);
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut usize> {
        self.of_bits.values_mut().chain(self.of_others.values_mut())
    }
}
