//! What every panel is a function of, and what it may ask for.

mod actions;
pub mod commands;
mod inquiries;
mod load_times;
mod selection;
mod state;
mod time_window;

pub use actions::{Action, Actions, Saved, Wish};
pub use inquiries::{Answered, Inquiries};
pub use load_times::LoadTimes;
pub use selection::Selection;
pub use state::{Debug, NoHolders, Scene};
pub use time_window::TimeWindow;
