//! The `.tenure` file. `docs/captures.md` describes it for other programs.

mod convert;
mod decoder;
mod entry;
mod file;
mod handles;
mod migrations;
mod steps;
#[cfg(test)]
mod tests;
mod v1;
mod v2;
mod wire;

pub use entry::{Entry, Heading};
pub use file::{EXTENSION, Reader, Refusal, block, encode, has_magic, header};
