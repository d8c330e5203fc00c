//! Reads the numbers, strings and names of a package file.
//!
//! The `uasset` crate allocates whatever counts a file claims, so a corrupt one can abort the
//! process. Here every count is met by reading, which stops where the header does.

use std::io::Read;

const MAGIC: u32 = 0x9E2A_83C1;
const LARGEST_HEADER_BYTES: u64 = 256 << 20;
const NEWEST_UE4: i32 = 522;
const NEWEST_UE5: i32 = 1013;

/// The error says why the file cannot be read.
pub type Result<T> = std::result::Result<T, String>;

/// Reads a file only as far as it is asked about.
pub struct Cursor<R> {
    pub file: R,
    pub bytes: Vec<u8>,
    pub at: usize,
}

impl<R: Read> Cursor<R> {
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

    /// A count and an offset.
    pub fn table(&mut self) -> Result<(usize, usize)> {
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

    /// An index, then a number: n above 0 adds the suffix `_` and n - 1.
    pub fn name(&mut self, names: &[String]) -> Result<String> {
        let (index, number) = self.table()?;
        let name = names
            .get(index)
            .ok_or_else(|| format!("corrupt: name {index} of {} at byte {}", names.len(), self.at - 8))?;
        Ok(if number == 0 { name.clone() } else { format!("{name}_{}", number - 1) })
    }

    pub fn each<T>(
        &mut self,
        (count, offset): (usize, usize),
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.at = offset;
        (0..count).map(|_| read(self)).collect()
    }

    /// Gives the object versions of Unreal 4 and 5.
    pub fn versions(&mut self) -> Result<(i32, i32)> {
        if self.int()? as u32 != MAGIC {
            let is_pointer = self.bytes.starts_with(b"version https://git-lfs");
            return Err(if is_pointer {
                "a Git LFS pointer: pull its content"
            } else {
                "not an Unreal package, or one cooked for the I/O store"
            }
            .to_owned());
        }
        let (layout, _, ue4) = (self.int()?, self.int()?, self.int()?);
        let ue5 = if layout == -8 { self.int()? } else { 0 };
        match (layout, ue4) {
            (..-8, _) => return Err(format!("too new: file layout {layout}, and -8 (Unreal 5.5) is the newest known")),
            (-4.., _) => return Err(format!("too old or corrupt: file layout {layout}")),
            (_, 0) => return Err("cooked without versions: open the editor's own files".to_owned()),
            _ if ue4 > NEWEST_UE4 || ue5 > NEWEST_UE5 => {
                return Err(format!(
                    "too new: object version {}, and {NEWEST_UE5} (Unreal 5.5) is the newest known",
                    ue4.max(ue5)
                ));
            }
            _ => self.int()?,
        };
        for _ in 0..self.size()? {
            self.take(20)?;
            if layout == -5 {
                self.string()?;
            }
        }
        Ok((ue4, ue5))
    }
}
