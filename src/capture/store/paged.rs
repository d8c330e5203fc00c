//! Lists that can outgrow memory: full pages go to a temporary file, and come back when they are read.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use super::disk::{Disk, Extent, Item, Pages, Segment};

struct Page<T> {
    items: OnceCell<Vec<T>>,
    /// Missing if it was never written, or has changed since.
    on_disk: Option<Extent>,
    first_key: u64,
    bytes: usize,
    was_read: Cell<bool>,
}

/// A page holds `N` items. Places count from the first item ever pushed, whatever has been forgotten since.
pub struct Paged<T, const N: usize = 256> {
    full: VecDeque<Page<T>>,
    forgotten_pages: usize,
    open: Vec<T>,
    /// The full pages that are in memory.
    resident: RefCell<VecDeque<usize>>,
    resident_bytes: Cell<usize>,
}

impl<T, const N: usize> Default for Paged<T, N> {
    fn default() -> Self {
        Self {
            full: VecDeque::new(),
            forgotten_pages: 0,
            open: Vec::new(),
            resident: RefCell::default(),
            resident_bytes: Cell::new(0),
        }
    }
}

fn weigh<T: Item>(item: &T) -> usize {
    size_of::<T>() + item.heap_bytes()
}

impl<T: Item, const N: usize> Paged<T, N> {
    #[inline]
    pub fn len(&self) -> usize {
        (self.forgotten_pages + self.full.len()) * N + self.open.len()
    }

    /// The place of the first that is not forgotten.
    #[inline]
    pub fn first(&self) -> usize {
        self.forgotten_pages * N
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
        self.resident.get_mut().push_back(self.forgotten_pages + self.full.len());
        self.full.push_back(Page { items: items.into(), on_disk: None, first_key, bytes, was_read: Cell::new(false) });
    }

    #[inline]
    fn page(&self, number: usize) -> &[T] {
        assert!(number >= self.forgotten_pages, "a forgotten part of the history was asked for");
        let Some(page) = self.full.get(number - self.forgotten_pages) else { return &self.open };
        page.was_read.set(true);
        page.items.get_or_init(|| self.read_back(number))
    }

    #[cold]
    fn read_back(&self, number: usize) -> Vec<T> {
        let page = &self.full[number - self.forgotten_pages];
        self.resident.borrow_mut().push_back(number);
        self.resident_bytes.update(|bytes| bytes + page.bytes);
        let items = page.on_disk.as_ref().map_or(Err(io::ErrorKind::NotFound.into()), Extent::read);
        // As fatal as memory that cannot be paged in: nothing could stand in for the items.
        items.unwrap_or_else(|error| panic!("the history could not be read back from its temporary file: {error}"))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        (self.first()..self.len()).contains(&index).then(|| &self[index])
    }

    pub fn last(&self) -> Option<&T> {
        self.open.last()
    }

    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut T)) {
        let before = weigh(&self[index]);
        let mut page = self.full.get_mut(index / N - self.forgotten_pages);
        let items = page.as_mut().and_then(|page| page.items.get_mut()).unwrap_or(&mut self.open);
        change(&mut items[index % N]);
        let after = weigh(&items[index % N]);
        if let Some(page) = page {
            (page.on_disk, page.bytes) = (None, page.bytes + after - before);
        }
        self.resident_bytes.update(|bytes| bytes + after - before);
    }

    /// Leaves out what is forgotten.
    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &T> {
        (range.start.max(self.first())..range.end).map(|index| &self[index])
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

    /// How many items have a key below this one, counting all that are forgotten. It reads one page.
    pub fn count_below(&self, key: u64) -> usize {
        let pages = match self.open.first().is_some_and(|first| first.key() < key) {
            true => self.full.len() + 1,
            false => self.full.partition_point(|page| page.first_key < key),
        };
        let last = pages.checked_sub(1).map(|last| last + self.forgotten_pages);
        last.map_or(self.first(), |last| last * N + self.page(last).partition_point(|item| item.key() < key))
    }

    /// How many pages would be forgotten in all, if the segment were.
    pub fn pages_lost_with(&self, segment: &Segment) -> usize {
        let is_there = |page: &Page<T>| page.on_disk.as_ref().is_some_and(|extent| extent.is_in(segment));
        self.forgotten_pages + self.full.iter().rposition(is_there).map_or(0, |last| last + 1)
    }

    /// Forgets until that many are forgotten in all.
    pub fn forget_pages(&mut self, count: usize) {
        for page in self.full.drain(..count - self.forgotten_pages) {
            *self.resident_bytes.get_mut() -= size_of::<Page<T>>() + page.items.get().map_or(0, |_| page.bytes);
        }
        self.forgotten_pages = count;
        self.resident.get_mut().retain(|number| *number >= count);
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
            let page = &mut self.full[number - self.forgotten_pages];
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

    fn forget(&mut self, segment: &Segment) {
        self.forget_pages(self.pages_lost_with(segment));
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
        assert!(disk.bytes() > 0 && paged.resident_bytes() <= 5 * 32 + paged.full.len() * size_of::<Page<u64>>());
        assert_eq!((&visited, &paged.range(0..paged.len()).copied().collect()), (&plain, &plain));
    }

    #[test]
    fn past_the_disks_limit_the_oldest_go_and_all_later_frames_stay() {
        let (mut paged, mut disk) = (Paged::<u64, 4>::default(), Disk::default());
        disk.limit_bytes = Some(16 * 4096);
        for frame in 0..2000 {
            disk.now.0 = frame;
            paged.push(frame.into());
            disk.fit(0, &mut [&mut paged]);
            while let Some(segment) = disk.take_excess() {
                paged.forget(&segment);
                assert!(paged.first() <= segment.last_frame.index());
            }
            assert!(paged.full.len() <= 18);
        }
        assert_eq!((paged.get(0), paged.count_below(5), paged.count_below(1990)), (None, paged.first(), 1990));
        assert!(paged.range(0..2000).copied().eq(paged.first() as u64..2000) && paged.first() < 1950);
    }
}
