//! A light userdata's 64 bits: a tag in the top byte, and a payload at the bottom.
//!
//! LuaJIT stores the low 39 bits in the value, and looks the rest up in a list of at most 254 prefixes.

pub const PAYLOAD_BITS: u32 = 39;
const TAG_SHIFT: u32 = 56;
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
        Self((tag % TAGS) << TAG_SHIFT | payload & ((1 << PAYLOAD_BITS) - 1))
    }

    /// Gives nothing for an address.
    #[inline]
    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        Some(Self::new(bits >> TAG_SHIFT, bits)).filter(|light| light.0 == bits)
    }

    #[inline]
    pub const fn tag(self) -> u64 {
        self.0 >> TAG_SHIFT
    }

    #[inline]
    pub const fn payload(self) -> u64 {
        self.0 & ((1 << PAYLOAD_BITS) - 1)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }
}
