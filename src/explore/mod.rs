//! The search: runs a mod on many tapes, keeps those that reach new code, and shortens those that show a fault.

#[cfg(feature = "gui")]
mod background;
mod budget;
mod search;
mod shrink;
mod trial;
mod vary;

#[cfg(feature = "gui")]
pub use background::Background;
pub use search::search;
