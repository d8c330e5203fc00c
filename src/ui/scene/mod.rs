//! What every panel is a function of, and what it may ask for.

pub mod commands;
mod state;
mod time_window;
mod view;

pub use state::{Action, Actions, NoHolders, Saved, Scene, Selection};
pub use time_window::TimeWindow;
pub use view::View;
