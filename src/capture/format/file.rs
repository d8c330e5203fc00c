//! The `.tenure` file. `docs/captures.md` describes it for other programs.
//!
//! Entries are written with their fields and variants by name. So the names of the types that an
//! [`Entry`] holds are the format: they stay as they are, and a new field needs a default.

use std::io::{self, Read};

use super::entry::Entry;
use crate::capture::catalog::AssetId;
use crate::capture::finding::FindingId;
use crate::capture::handles::HandleId;
use crate::capture::place::{FileId, Frame, StackId};
use crate::capture::userdata::UserdataLineId;
use crate::capture::values::ValueLineId;

pub const EXTENSION: &str = "tenure";
pub const VERSION: u32 = 1;
const MAGIC: &[u8; 8] = b"TENURE\x1a\n";
const COMPRESSION_LEVEL: i32 = 1;
const LARGEST_BLOCK_BYTES: u64 = 1 << 30;

pub fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

pub fn has_magic(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

pub fn encode(entry: &Entry) -> Vec<u8> {
    // Plain data with known lengths cannot fail to be written to memory.
    rmp_serde::to_vec_named(entry).unwrap_or_default()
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

/// How long the tables are that the entries so far have filled.
#[derive(Default)]
struct Lengths {
    frames: usize,
    files: usize,
    stacks: usize,
    findings: usize,
    handles: usize,
    userdata_lines: usize,
    value_lines: usize,
    assets: Option<usize>,
}

impl Lengths {
    /// Counts an entry in, and gives whether it names only what exists.
    fn admit(&mut self, entry: &Entry) -> bool {
        match (entry, &mut self.assets) {
            (Entry::Project(heading), None) => self.assets = Some(heading.assets.len()),
            (Entry::Project(_), _) | (_, None) => return false,
            (Entry::Batch(batch), _) if !(self.frames..=self.frames + 1).contains(&(batch.frame.index() + 1)) => {
                return false;
            }
            (Entry::Batch(batch), Some(assets)) => {
                self.frames = batch.frame.index() + 1;
                self.files += batch.journal.files.len();
                self.stacks += batch.journal.stacks.len();
                self.findings += batch.journal.findings.len();
                self.handles += batch.handles.made.len();
                self.userdata_lines += batch.userdata.lines.len();
                self.value_lines += batch.traffic.lines.len();
                *assets += batch.assets.defined.len();
            }
            _ => {}
        }
        self.tables().into_iter().all(|(named, length)| named.get() <= length as u64)
    }

    fn tables(&self) -> [(&'static std::thread::LocalKey<std::cell::Cell<u64>>, usize); 8] {
        [
            // A temporary's story ends in the frame after its own.
            (Frame::entries_named(), self.frames + 1),
            (FileId::entries_named(), self.files),
            (StackId::entries_named(), self.stacks),
            (FindingId::entries_named(), self.findings),
            (HandleId::entries_named(), self.handles),
            (UserdataLineId::entries_named(), self.userdata_lines),
            (ValueLineId::entries_named(), self.value_lines),
            (AssetId::entries_named(), self.assets.unwrap_or(0)),
        ]
    }
}

pub struct Reader<R> {
    input: R,
    block: io::Cursor<Vec<u8>>,
    blocks_read: usize,
    lengths: Lengths,
}

impl<R: Read> Reader<R> {
    pub fn new(mut input: R) -> Result<Self, Refusal> {
        let start = read_up_to(&mut input, 12)?;
        match start.strip_prefix(MAGIC).ok_or(Refusal::Foreign)?.try_into().map(u32::from_le_bytes) {
            Ok(0) => Err(Refusal::Foreign),
            Ok(1..=VERSION) => {
                Ok(Self { input, block: Default::default(), blocks_read: 0, lengths: Lengths::default() })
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
        self.lengths.tables().into_iter().for_each(|(named, _)| named.set(0));
        let entry = rmp_serde::from_read(&mut self.block).ok().filter(|entry| self.lengths.admit(entry));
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
