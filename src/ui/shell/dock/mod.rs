//! The views side by side, in tabs that can be dragged about.

mod arrangement;
mod panes;
mod tabs;

pub use arrangement::Arrangement;
pub use panes::Dock;
