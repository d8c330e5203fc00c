//! An open project, and what the user may ask of it.

mod open;
mod orders;
mod rate;
mod searching;
mod updates;

pub use open::Inspector;
