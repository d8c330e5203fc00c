//! Findings for people and for programs.

pub mod assets;
pub mod json;
pub mod text;

use crate::capture::Capture;

/// A run that has ended.
pub struct Report<'a> {
    pub capture: &'a Capture,
    /// False if it stopped early on an error.
    pub complete: bool,
}
