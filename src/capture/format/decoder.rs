//! Turns a file's entries into the working types, and refuses any that names what does not exist.

use std::io::Read;

use super::entry::Entry;
use super::migrations::ToV2;
use super::v2 as latest;
use super::wire::{Lengths, Wired};

/// The one that is written.
pub const VERSION: u32 = 2;

pub struct Decoder {
    /// The file's.
    version: u32,
    to_v2: ToV2,
    /// Missing until the heading has been read.
    lengths: Option<Lengths>,
}

impl Decoder {
    pub fn new(version: u32) -> Self {
        Self { version, to_v2: ToV2::default(), lengths: None }
    }

    /// Gives nothing if the entry makes no sense.
    pub fn read(&mut self, input: impl Read) -> Option<Entry> {
        let entry = self.read_as_latest(input)?;
        let lengths = self.count_in(&entry)?;
        Entry::from_wire(entry, lengths)
    }

    fn read_as_latest(&mut self, input: impl Read) -> Option<latest::Entry> {
        match self.version {
            1 => self.to_v2.entry(rmp_serde::from_read(input).ok()?),
            _ => rmp_serde::from_read(input).ok(),
        }
    }

    /// The heading comes first and once, and each batch is of the frame before's or the next.
    fn count_in(&mut self, entry: &latest::Entry) -> Option<&Lengths> {
        match (entry, &mut self.lengths) {
            (latest::Entry::Project(heading), None) => {
                self.lengths = Some(Lengths { assets: heading.assets.len(), ..Lengths::default() });
            }
            (latest::Entry::Project(_), _) | (_, None) => return None,
            (latest::Entry::Batch(batch), Some(lengths)) => {
                let frames = batch.frame as usize + 1;
                if !(lengths.frames..=lengths.frames + 1).contains(&frames) {
                    return None;
                }
                lengths.frames = frames;
                lengths.files += batch.journal.files.len();
                lengths.stacks += batch.journal.stacks.len();
                lengths.findings += batch.journal.findings.len();
                lengths.handles += batch.handles.births.len();
                lengths.userdata_lines += batch.userdata.lines.len();
                lengths.value_lines += batch.traffic.lines.len();
                lengths.assets += batch.assets.defined.len();
            }
            _ => {}
        }
        self.lengths.as_ref()
    }
}
