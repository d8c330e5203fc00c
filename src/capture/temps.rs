//! The log of one frame's temp buffer.
//!
//! The buffer is cut into slots of 16 bytes. The log is a stream of 32-bit words, each a site
//! above a 3-bit tag, in the order things happened:
//!
//! | tag | meaning |
//! |---|---|
//! | 0, 1, 2 | the site took the next slot for a Vector3, a Quaternion or a Matrix4x4 |
//! | 3 | the next slot holds a later row of that matrix |
//! | 4 | the site rewound the buffer; the next word is the number of slots left |
//!
//! Loops repeat themselves, so the stream is kept in LZ4 blocks, which never split a rewind.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::place::{Frame, Site};
use crate::text::words;

pub const SLOT_BYTES: u32 = 16;
pub type TempSlot = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TempKind {
    Vector3,
    /// Colours too: to the engine both are four floats.
    Quaternion,
    Matrix4x4,
}

impl TempKind {
    pub const ALL: [Self; 3] = [Self::Vector3, Self::Quaternion, Self::Matrix4x4];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vector3 => "Vector3",
            Self::Quaternion => "Quaternion",
            Self::Matrix4x4 => "Matrix4x4",
        }
    }

    pub const fn slots(self) -> u32 {
        match self {
            Self::Vector3 | Self::Quaternion => 1,
            Self::Matrix4x4 => 4,
        }
    }

    pub fn bytes(self) -> u32 {
        self.slots() * SLOT_BYTES
    }
}

/// A temporary, as its frame and its place among that frame's allocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TempId {
    pub frame: Frame,
    pub allocation: u32,
}

/// A temporary's contents, copied out of the buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TempValue {
    Vector3([f32; 3]),
    Quaternion([f32; 4]),
    Matrix4x4([TempSlot; 4]),
}

impl TempValue {
    /// Reads a value from the start of `slots`, if it fits.
    pub fn read(kind: TempKind, slots: &[TempSlot]) -> Option<Self> {
        let [x, y, z, w] = *slots.first()?;
        Some(match kind {
            TempKind::Vector3 => Self::Vector3([x, y, z]),
            TempKind::Quaternion => Self::Quaternion([x, y, z, w]),
            TempKind::Matrix4x4 => Self::Matrix4x4(*slots.first_chunk()?),
        })
    }

    pub fn floats(&self) -> &[f32] {
        match self {
            Self::Vector3(floats) => floats,
            Self::Quaternion(floats) => floats,
            Self::Matrix4x4(rows) => rows.as_flattened(),
        }
    }
}

/// As the engine's `tostring` gives it.
impl fmt::Display for TempValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Vector3(_) => "Vector3",
            Self::Quaternion(_) => "Vector4",
            Self::Matrix4x4(_) => "Matrix4x4",
        };
        write!(f, "{name}({})", words::floats(self.floats()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Word(pub u32);

impl Word {
    pub const MATRIX_ROW: Self = Self(3);
    const REWIND: u32 = 4;

    #[inline]
    pub fn allocation(site: Site, kind: TempKind) -> Self {
        Self(site.0 << 3 | kind as u32)
    }

    pub fn rewind(site: Site) -> Self {
        Self(site.0 << 3 | Self::REWIND)
    }

    pub fn site(self) -> Site {
        Site(self.0 >> 3)
    }

    /// The kind, if this word starts an allocation.
    pub fn kind(self) -> Option<TempKind> {
        TempKind::ALL.get(self.0 as usize & 7).copied()
    }

    #[inline]
    pub fn starts(self, kind: TempKind) -> bool {
        self.0 & 7 == kind as u32
    }

    pub fn is_rewind(self) -> bool {
        self.0 & 7 == Self::REWIND
    }
}

/// A compressed stretch of the log.
#[derive(Clone, Serialize, Deserialize)]
pub struct LogBlock(pub(super) serde_bytes::ByteBuf);

impl LogBlock {
    pub fn pack(log: &[Word]) -> Self {
        let bytes: Vec<[u8; 4]> = log.iter().map(|word| word.0.to_le_bytes()).collect();
        // The compressor's own buffer has room for the worst case.
        Self(lz4_flex::compress_prepend_size(bytes.as_flattened()).as_slice().to_owned().into())
    }

    /// Gives nothing for a block that claims more than LZ4 can pack into its size.
    pub fn unpack(&self) -> Vec<Word> {
        let is_credible = lz4_flex::block::uncompressed_size(&self.0).is_ok_and(|(size, _)| size <= self.0.len() * 256);
        let bytes =
            is_credible.then(|| lz4_flex::decompress_size_prepended(&self.0).ok()).flatten().unwrap_or_default();
        let (chunks, _) = bytes.as_chunks();
        chunks.iter().map(|&chunk| Word(u32::from_le_bytes(chunk))).collect()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TempFrame {
    pub capacity_bytes: u32,
    pub allocations: u64,
    pub rewinds: u64,
    /// The bytes of each [`TempKind`] at the moment when the buffer was fullest.
    pub peak_bytes: [u32; 3],
    pub log: Vec<LogBlock>,
}

impl TempFrame {
    /// A frame is often just like the one before.
    pub fn has_log_of(&self, other: &Self) -> bool {
        self.log.iter().map(|block| &block.0).eq(other.log.iter().map(|block| &block.0))
    }

    pub fn peak(&self) -> u32 {
        self.peak_bytes.into_iter().fold(0, u32::saturating_add)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.log.iter().map(|block| block.0.len() + 32).sum::<usize>()
    }
}

/// The last value of each temporary of one frame.
#[derive(Default)]
pub struct TempValues {
    /// The buffer as the frame left it.
    pub at_end: Vec<TempSlot>,
    /// What each rewind freed, one after another. It may stop short in a frame with very many.
    pub rewound: Vec<TempSlot>,
}
