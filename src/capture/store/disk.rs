//! The temporary file that old pages go to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::rc::Rc;

use super::paged::{Item, Pages};

pub(super) struct Extent {
    file: Rc<File>,
    at: Range<u64>,
}

impl Extent {
    pub(super) fn read<T: Item>(&self) -> io::Result<Vec<T>> {
        let (mut file, mut packed) = (&*self.file, vec![0; (self.at.end - self.at.start) as usize]);
        file.seek(SeekFrom::Start(self.at.start))?;
        file.read_exact(&mut packed)?;
        let bytes = lz4_flex::decompress_size_prepended(&packed).map_err(io::Error::other)?;
        rmp_serde::from_slice(&bytes).map_err(io::Error::other)
    }
}

/// The file that pages go to. It is made when first needed, and is gone when the program is.
#[derive(Default)]
pub struct Disk {
    file: Option<Rc<File>>,
    pub bytes: u64,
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
        let file = self.file.clone().map_or_else(|| tempfile::tempfile().map(Rc::new), Ok)?;
        self.file = Some(file.clone());
        (&*file).seek(SeekFrom::Start(self.bytes))?;
        (&*file).write_all(&packed)?;
        let at = self.bytes..self.bytes + packed.len() as u64;
        self.bytes = at.end;
        Ok(Extent { file, at })
    }
}
