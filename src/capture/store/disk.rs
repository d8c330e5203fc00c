//! The temporary files that old pages go to. They are filled in turn, and the oldest is given up whole.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::capture::place::Frame;

/// How many files share the limit, and so how much of the history goes at a time.
const SEGMENTS: u64 = 8;
/// What is known of a page stays in memory, so the limit must bound their number too.
const LEAST_PAGE_BYTES: u64 = 4096;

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

    /// Lets go of the pages that are in the segment, and of all before them.
    fn forget(&mut self, segment: &Segment);
}

pub(super) struct Extent {
    file: Rc<File>,
    at: Range<u64>,
}

impl Extent {
    pub(super) fn is_in(&self, segment: &Segment) -> bool {
        Rc::ptr_eq(&self.file, &segment.file)
    }

    pub(super) fn read<T: Item>(&self) -> io::Result<Vec<T>> {
        let (mut file, mut packed) = (&*self.file, vec![0; (self.at.end - self.at.start) as usize]);
        file.seek(SeekFrom::Start(self.at.start))?;
        file.read_exact(&mut packed)?;
        let bytes = lz4_flex::decompress_size_prepended(&packed).map_err(io::Error::other)?;
        rmp_serde::from_slice(&bytes).map_err(io::Error::other)
    }
}

/// One file. It is made when first needed, and is gone when nothing refers to it.
pub struct Segment {
    file: Rc<File>,
    length: u64,
    /// What it counts as toward the limit.
    charge: u64,
    /// Nothing in it is of a later frame.
    pub last_frame: Frame,
}

#[derive(Default)]
pub struct Disk {
    segments: VecDeque<Segment>,
    /// Without one, nothing is forgotten.
    pub limit_bytes: Option<u64>,
    pub now: Frame,
    /// Why it took no more. From then on every page stays in memory.
    pub failure: Option<String>,
}

impl Disk {
    /// Sends pages away until the lists take no more than `limit_bytes`. Gives what they take then.
    pub fn fit(&mut self, limit_bytes: usize, lists: &mut [&mut dyn Pages]) -> usize {
        let mut bytes: usize = lists.iter().map(|list| list.resident_bytes()).sum();
        for list in lists {
            if bytes <= limit_bytes || self.failure.is_some() {
                break;
            }
            let before = list.resident_bytes();
            self.failure = list.shed(bytes - limit_bytes, self).err().map(|error| error.to_string());
            bytes -= before - list.resident_bytes();
        }
        bytes
    }

    pub(super) fn write<T: Item>(&mut self, items: &[T]) -> io::Result<Extent> {
        let packed = lz4_flex::compress_prepend_size(&rmp_serde::to_vec(items).map_err(io::Error::other)?);
        let has_room = |open: &Segment| self.limit_bytes.is_none_or(|limit| open.charge < limit / SEGMENTS);
        let mut open = match self.segments.pop_back_if(|open| has_room(open)) {
            Some(open) => open,
            None => Segment { file: Rc::new(tempfile::tempfile()?), length: 0, charge: 0, last_frame: self.now },
        };
        let extent = open.append(&packed, self.now);
        self.segments.push_back(open);
        extent
    }

    pub fn bytes(&self) -> u64 {
        self.segments.iter().map(|segment| segment.length).sum()
    }

    /// The oldest, if it must go and is of past frames alone. Each list must then forget what it has there.
    pub fn take_excess(&mut self) -> Option<Segment> {
        let is_over = self.segments.iter().map(|segment| segment.charge).sum::<u64>() > self.limit_bytes?;
        self.segments.pop_front_if(|oldest| is_over && oldest.last_frame.next() < self.now)
    }
}

impl Segment {
    fn append(&mut self, packed: &[u8], now: Frame) -> io::Result<Extent> {
        (&*self.file).seek(SeekFrom::Start(self.length))?;
        (&*self.file).write_all(packed)?;
        let at = self.length..self.length + packed.len() as u64;
        (self.length, self.last_frame) = (at.end, now);
        self.charge += LEAST_PAGE_BYTES.max(packed.len() as u64);
        Ok(Extent { file: self.file.clone(), at })
    }
}
