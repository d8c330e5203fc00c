//! The container: a header, and then blocks of entries, each packed and with a checksum.

use std::io::{self, Read};

use super::decoder::{Decoder, VERSION};
use super::entry::Entry;
use super::wire::Wired;

pub const EXTENSION: &str = "tenure";
const MAGIC: &[u8; 8] = b"TENURE\x1a\n";
const COMPRESSION_LEVEL: i32 = 1;
const LARGEST_BLOCK_BYTES: u64 = 1 << 30;

pub fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

pub fn has_magic(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// In the latest version.
pub fn encode(entry: &Entry) -> Vec<u8> {
    // Plain data with known lengths cannot fail to be written to memory.
    rmp_serde::to_vec_named(&entry.to_wire()).unwrap_or_default()
}

/// Packs encoded entries.
pub fn block(entries: &[u8]) -> io::Result<Vec<u8>> {
    if entries.len() as u64 > LARGEST_BLOCK_BYTES {
        return Err(io::Error::other("one frame recorded more than 1 GiB"));
    }
    let packed = zstd::bulk::compress(entries, COMPRESSION_LEVEL)?;
    Ok([&(packed.len() as u32).to_le_bytes()[..], &crc32fast::hash(&packed).to_le_bytes(), &packed].concat())
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("is not a Tenure capture")]
    Foreign,
    #[error("is a capture of version {0}, and this Tenure reads up to version {VERSION}: open it with a newer one")]
    Newer(u32),
    #[error("holds no whole frame: {0}")]
    Empty(String),
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

pub struct Reader<R> {
    input: R,
    block: io::Cursor<Vec<u8>>,
    blocks_read: usize,
    decoder: Decoder,
}

impl<R: Read> Reader<R> {
    pub fn new(mut input: R) -> Result<Self, Refusal> {
        let start = read_up_to(&mut input, 12)?;
        match start.strip_prefix(MAGIC).ok_or(Refusal::Foreign)?.try_into().map(u32::from_le_bytes) {
            Ok(0) => Err(Refusal::Foreign),
            Ok(version @ 1..=VERSION) => {
                Ok(Self { input, block: Default::default(), blocks_read: 0, decoder: Decoder::new(version) })
            }
            Ok(newer) => Err(Refusal::Newer(newer)),
            Err(_) => Err(Refusal::Empty("it is cut short in its header".to_owned())),
        }
    }

    /// Gives nothing at the end of the file, and fails with the reason if it breaks off before.
    pub fn next(&mut self) -> Result<Option<Entry>, String> {
        self.read_entry().map_err(|error| format!("block {} {error}", self.blocks_read))
    }

    fn read_entry(&mut self) -> io::Result<Option<Entry>> {
        while self.block.position() >= self.block.get_ref().len() as u64 {
            self.blocks_read += 1;
            let Some(entries) = self.read_block()? else { return Ok(None) };
            self.block = io::Cursor::new(entries);
        }
        let entry = self.decoder.read(&mut self.block);
        entry.map(Some).ok_or_else(|| io::Error::other("is damaged: its contents make no sense"))
    }

    fn read_block(&mut self) -> io::Result<Option<Vec<u8>>> {
        let (head, cut_short) = (read_up_to(&mut self.input, 8)?, || io::Error::other("is cut short"));
        let ([length, checksum], _) = head.as_chunks() else {
            return if head.is_empty() { Ok(None) } else { Err(cut_short()) };
        };
        let length = u32::from_le_bytes(*length).into();
        let packed = read_up_to(&mut self.input, length)?;
        if (packed.len() as u64) < length {
            return Err(cut_short());
        } else if crc32fast::hash(&packed) != u32::from_le_bytes(*checksum) {
            return Err(io::Error::other("is damaged: its checksum is wrong"));
        }
        let entries = zstd::Decoder::new(&*packed).and_then(|unpacked| read_up_to(unpacked, LARGEST_BLOCK_BYTES + 1));
        match entries.map_err(|error| io::Error::other(format!("is damaged: {error}")))? {
            entries if entries.len() as u64 > LARGEST_BLOCK_BYTES => Err(io::Error::other("unpacks to over 1 GiB")),
            entries => Ok(Some(entries)),
        }
    }
}

/// It allocates for what is there, and not for what a file claims.
fn read_up_to(input: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
