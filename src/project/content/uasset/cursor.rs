//! Reads the numbers, strings and names of a package file.
//!
//! The `uasset` crate allocates whatever counts a file claims, so a corrupt one can abort the
//! process. Here every count is met by reading, which stops where the header does.

use std::io::Read;

const LARGEST_HEADER_BYTES: u64 = 256 << 20;

/// The error says why the file cannot be read.
pub type Result<T> = std::result::Result<T, String>;

/// Reads a file only as far as it is asked about.
pub struct Cursor<R> {
    file: R,
    bytes: Vec<u8>,
    pub at: usize,
}

/// A count and an offset.
pub type Table = (usize, usize);

impl<R: Read> Cursor<R> {
    pub fn new(file: R) -> Self {
        Self { file, bytes: Vec::new(), at: 0 }
    }

    pub fn take(&mut self, count: usize) -> Result<&[u8]> {
        let end = self.at + count;
        if end > self.bytes.len() && end as u64 <= LARGEST_HEADER_BYTES {
            let more = (end - self.bytes.len()).max(16 << 10);
            self.bytes.reserve(16 << 10);
            self.file.by_ref().take(more as u64).read_to_end(&mut self.bytes).map_err(|error| error.to_string())?;
        }
        let taken =
            self.bytes.get(self.at..end).ok_or_else(|| format!("corrupt or cut short: its header needs byte {end}"))?;
        self.at = end;
        Ok(taken)
    }

    pub fn int(&mut self) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4)?.try_into().unwrap_or_default()))
    }

    pub fn size(&mut self) -> Result<usize> {
        usize::try_from(self.int()?).map_err(|_| format!("corrupt: a negative count or offset at byte {}", self.at - 4))
    }

    pub fn table(&mut self) -> Result<Table> {
        Ok((self.size()?, self.size()?))
    }

    pub fn skip_if(&mut self, is_there: bool, count: usize) {
        self.at += if is_there { count } else { 0 };
    }

    /// A negative length counts UTF-16 units.
    pub fn string(&mut self) -> Result<String> {
        let length = self.int()?;
        let (encoding, width) = if length < 0 { (encoding_rs::UTF_16LE, 2) } else { (encoding_rs::WINDOWS_1252, 1) };
        let text = encoding.decode_without_bom_handling(self.take(length.unsigned_abs() as usize * width)?).0;
        Ok(text.trim_end_matches('\0').to_owned())
    }

    pub fn skip_string(&mut self) -> Result<()> {
        let length = self.int()?;
        self.at += length.unsigned_abs() as usize * if length < 0 { 2 } else { 1 };
        Ok(())
    }

    /// An index, then a number: n above 0 adds the suffix `_` and n - 1.
    pub fn name(&mut self, names: &[String]) -> Result<String> {
        let (index, number) = self.table()?;
        let name = names
            .get(index)
            .ok_or_else(|| format!("corrupt: name {index} of {} at byte {}", names.len(), self.at - 8))?;
        Ok(if number == 0 { name.clone() } else { format!("{name}_{}", number - 1) })
    }

    pub fn each<T>(&mut self, (count, offset): Table, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.at = offset;
        (0..count).map(|_| read(self)).collect()
    }
}
