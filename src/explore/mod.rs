//! The search: runs a mod on many tapes, keeps those that reach new code, and shortens those that show a fault.

mod budget;
mod search;
mod shrink;
mod trial;
mod vary;

pub use search::{Progress, search};
