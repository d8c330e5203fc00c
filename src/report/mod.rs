//! Findings for people and for programs.

pub mod assets;
mod hooks;
pub mod json;
pub mod scenario;
pub mod text;

use crate::capture::{Capture, End};

/// A run that has ended.
pub struct Report<'a> {
    pub capture: &'a Capture,
    pub end: &'a End,
}
