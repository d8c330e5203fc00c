//! A step from each version of the format to the next. An old file takes them all in turn, an entry at a time.

mod to_v2;

pub use to_v2::ToV2;
