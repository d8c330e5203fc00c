//! Lists that can outgrow memory: full pages go to a temporary file, and come back when they are read.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{Disk, Extent};

pub trait Item: Serialize + DeserializeOwned {
    /// For lists that are searched. It must not fall from one item to the next.
    fn key(&self) -> u64 {
        0
    }

    /// An estimate of the memory that it points to.
    fn heap_bytes(&self) -> usize {
        0
    }
}

pub trait Pages {
    fn resident_bytes(&self) -> usize;

    /// Frees about that much, oldest first. It spares pages that were read since it last looked at them.
    fn shed(&mut self, bytes: usize, disk: &mut Disk) -> io::Result<()>;
}

struct Page<T> {
    items: OnceCell<Vec<T>>,
    /// Missing if it was never written, or has changed since.
    on_disk: Option<Extent>,
    first_key: u64,
    bytes: usize,
    was_read: Cell<bool>,
}

/// A page holds `N` items.
pub struct Paged<T, const N: usize = 256> {
    full: Vec<Page<T>>,
    open: Vec<T>,
    /// The full pages that are in memory.
    resident: RefCell<VecDeque<usize>>,
    resident_bytes: Cell<usize>,
}

impl<T, const N: usize> Default for Paged<T, N> {
    fn default() -> Self {
        Self { full: Vec::new(), open: Vec::new(), resident: RefCell::default(), resident_bytes: Cell::new(0) }
    }
}

fn weigh<T: Item>(item: &T) -> usize {
    size_of::<T>() + item.heap_bytes()
}

impl<T: Item, const N: usize> Paged<T, N> {
    #[inline]
    pub fn len(&self) -> usize {
        self.full.len() * N + self.open.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.open.len() == N {
            self.close_page();
        }
        *self.resident_bytes.get_mut() += weigh(&item);
        self.open.push(item);
    }

    fn close_page(&mut self) {
        let items = std::mem::replace(&mut self.open, Vec::with_capacity(N));
        let (first_key, bytes) = (items[0].key(), items.iter().map(weigh).sum());
        // What is known of a page stays when its items go.
        *self.resident_bytes.get_mut() += size_of::<Page<T>>();
        self.resident.get_mut().push_back(self.full.len());
        self.full.push(Page { items: items.into(), on_disk: None, first_key, bytes, was_read: Cell::new(false) });
    }

    #[inline]
    fn page(&self, number: usize) -> &[T] {
        let Some(page) = self.full.get(number) else { return &self.open };
        page.was_read.set(true);
        page.items.get_or_init(|| self.read_back(number))
    }

    #[cold]
    fn read_back(&self, number: usize) -> Vec<T> {
        let page = &self.full[number];
        self.resident.borrow_mut().push_back(number);
        self.resident_bytes.update(|bytes| bytes + page.bytes);
        let items = page.on_disk.as_ref().map_or(Err(io::ErrorKind::NotFound.into()), Extent::read);
        // As fatal as memory that cannot be paged in: nothing could stand in for the items.
        items.unwrap_or_else(|error| panic!("the history could not be read back from its temporary file: {error}"))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len()).then(|| &self[index])
    }

    pub fn last(&self) -> Option<&T> {
        self.open.last()
    }

    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut T)) {
        let before = weigh(&self[index]);
        let mut page = self.full.get_mut(index / N);
        let items = page.as_mut().and_then(|page| page.items.get_mut()).unwrap_or(&mut self.open);
        change(&mut items[index % N]);
        let after = weigh(&items[index % N]);
        if let Some(page) = page {
            (page.on_disk, page.bytes) = (None, page.bytes + after - before);
        }
        self.resident_bytes.update(|bytes| bytes + after - before);
    }

    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &T> {
        range.map(|index| &self[index])
    }

    /// Goes through them all, and leaves in memory no page that was not there.
    pub fn visit<E>(&self, mut visit: impl FnMut(&T) -> Result<(), E>, unread: fn(io::Error) -> E) -> Result<(), E> {
        for page in &self.full {
            match (page.items.get(), &page.on_disk) {
                (None, Some(extent)) => extent.read().map_err(unread)?.iter().try_for_each(&mut visit)?,
                (items, _) => items.into_iter().flatten().try_for_each(&mut visit)?,
            }
        }
        self.open.iter().try_for_each(visit)
    }

    /// How many items have a key below this one. It reads one page.
    pub fn count_below(&self, key: u64) -> usize {
        let pages = match self.open.first().is_some_and(|first| first.key() < key) {
            true => self.full.len() + 1,
            false => self.full.partition_point(|page| page.first_key < key),
        };
        pages.checked_sub(1).map_or(0, |last| last * N + self.page(last).partition_point(|item| item.key() < key))
    }
}

impl<T: Item, const N: usize> std::ops::Index<usize> for Paged<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.page(index / N)[index % N]
    }
}

impl<T: Item, const N: usize> Extend<T> for Paged<T, N> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}

impl<T: Item, const N: usize> Pages for Paged<T, N> {
    fn resident_bytes(&self) -> usize {
        self.resident_bytes.get()
    }

    fn shed(&mut self, bytes: usize, disk: &mut Disk) -> io::Result<()> {
        let (resident, resident_bytes) = (self.resident.get_mut(), self.resident_bytes.get_mut());
        let goal = resident_bytes.saturating_sub(bytes);
        for _ in 0..resident.len() {
            let Some(&number) = resident.front().filter(|_| *resident_bytes > goal) else { break };
            let page = &mut self.full[number];
            if page.was_read.take() {
                resident.rotate_left(1);
                continue;
            }
            if let (None, Some(items)) = (&page.on_disk, page.items.get()) {
                page.on_disk = Some(disk.write(items)?);
            }
            page.items.take();
            resident.pop_front();
            *resident_bytes -= page.bytes;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Item for u64 {
        fn key(&self) -> u64 {
            *self
        }
    }

    #[test]
    fn it_answers_like_a_vec_whatever_is_on_disk() {
        let (mut paged, mut plain, mut disk) = (Paged::<u64, 4>::default(), Vec::new(), Disk::default());
        let mut random = fastrand::Rng::with_seed(5);
        for step in 0..500 {
            paged.push(step * 10);
            plain.push(step * 10);
            let (index, key) = (random.usize(..plain.len()), random.u64(..5100));
            if index % 4 > 0 {
                plain[index] = index as u64 * 10 + random.u64(..10);
                paged.change(index, |item| *item = plain[index]);
            }
            assert_eq!(paged.count_below(key), plain.partition_point(|item| *item < key));
            assert!(disk.fit(64, &mut [&mut paged]) <= 5 * 32 + paged.full.len() * size_of::<Page<u64>>());
        }
        let mut visited = Vec::new();
        paged.visit(|item| io::Result::Ok(*item).map(|item| visited.push(item)), |error| error).unwrap();
        assert!(disk.bytes > 0 && paged.resident_bytes() <= 5 * 32 + paged.full.len() * size_of::<Page<u64>>());
        assert_eq!((&visited, &paged.range(0..paged.len()).copied().collect()), (&plain, &plain));
    }
}
