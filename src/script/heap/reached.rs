//! What a walk has come to so far.

use rustc_hash::{FxHashMap, FxHashSet};

use super::targets::Node;
use crate::engine::unreal::Link;
use crate::script::vm::HeapValue;

const WORDS_IN_A_PAGE: usize = 128;

#[derive(Default)]
pub struct Reached {
    /// A bit for each address. Objects that were made together lie together, so a large heap stays in the caches.
    pages: FxHashMap<usize, Box<[u64; WORDS_IN_A_PAGE]>>,
    links: FxHashSet<Link>,
}

/// Its page, its word in that, and its bit.
#[inline]
fn place_of(object: HeapValue) -> (usize, usize, u64) {
    const ALIGNMENT: usize = 8;
    let (number, bits) = (object.id() as usize / ALIGNMENT, u64::BITS as usize);
    (number / bits / WORDS_IN_A_PAGE, number / bits % WORDS_IN_A_PAGE, 1 << (number % bits))
}

impl Reached {
    /// Gives whether it is new.
    #[inline]
    pub fn insert(&mut self, node: Node) -> bool {
        match node {
            Node::Engine(link) => self.links.insert(link),
            Node::Lua(object) => {
                let (page, word, bit) = place_of(object);
                let word = &mut self.pages.entry(page).or_insert_with(|| Box::new([0; WORDS_IN_A_PAGE]))[word];
                std::mem::replace(word, *word | bit) & bit == 0
            }
        }
    }

    pub fn contains(&self, object: HeapValue) -> bool {
        let (page, word, bit) = place_of(object);
        self.pages.get(&page).is_some_and(|page| page[word] & bit != 0)
    }
}
