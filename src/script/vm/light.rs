//! A light userdata: a tag above a payload. In the address that Lua is given, the tag is the top byte.
//!
//! LuaJIT stores the low 39 bits in the value, and looks the rest up in a list of at most 254 prefixes.

pub const PAYLOAD_BITS: u32 = 39;
const TAG_IN_ADDRESS: u32 = 56;
/// The VM enters each in that list as it starts.
pub const TAGS: u64 = 16;

/// Its tag is one of those. LuaJIT would look any other up past the end of its list.
#[derive(Clone, Copy)]
pub struct Light(u64);

impl Light {
    /// What any other value reads as.
    pub const NONE: Self = Self(0);

    /// It keeps only the bits of each that there is room for.
    #[inline]
    pub const fn new(tag: u64, payload: u64) -> Self {
        Self((tag % TAGS) << PAYLOAD_BITS | payload & ((1 << PAYLOAD_BITS) - 1))
    }

    /// Gives `NONE` for what has too many.
    #[inline]
    pub(super) const fn from_bits(bits: u64) -> Self {
        if bits < TAGS << PAYLOAD_BITS { Self(bits) } else { Self::NONE }
    }

    /// Gives nothing for a real one.
    #[inline]
    pub(super) fn from_address(address: u64) -> Option<Self> {
        Some(Self::new(address >> TAG_IN_ADDRESS, address)).filter(|light| light.address() == address)
    }

    #[inline]
    pub const fn tag(self) -> u64 {
        self.0 >> PAYLOAD_BITS
    }

    #[inline]
    pub fn payload_under(self, tag: u64) -> Option<u64> {
        Some(self.0 ^ tag << PAYLOAD_BITS).filter(|payload| payload >> PAYLOAD_BITS == 0)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) const fn address(self) -> u64 {
        self.tag() << TAG_IN_ADDRESS | self.0 & ((1 << PAYLOAD_BITS) - 1)
    }
}
