//! A light userdata's 64 bits: a tag in the top byte, and a payload at the bottom.
//!
//! LuaJIT stores the low 39 bits in the value, and looks the rest up in a list of at most 254 prefixes.

pub const PAYLOAD_BITS: u32 = 39;
pub const TAG_SHIFT: u32 = 56;
/// The VM enters each in that list as it starts.
pub const TAGS: u64 = 16;

#[derive(Clone, Copy)]
pub struct Light(pub u64);
