//! What every panel is a function of, and what it may ask for.

mod actions;
pub mod commands;
mod inquiries;
mod later;
mod load_times;
mod selection;
mod state;
mod time_window;
mod trial;

pub use actions::{Action, Actions, Saved, Wish};
pub use inquiries::{Answered, Inquiries};
pub use later::Later;
pub use load_times::LoadTimes;
pub use selection::Selection;
pub use state::{Debug, NoHolders, Scene};
pub use time_window::TimeWindow;
pub use trial::Trial;
