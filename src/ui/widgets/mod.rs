//! Pieces that views, details and the shell share. They queue actions, and change nothing themselves.

mod basics;
pub mod chart;
pub mod code;
pub mod listing;
pub mod marks;
mod replay;
pub mod table;

pub use basics::{
    cards_ui, empty_ui, frame_link_ui, heading_ui, legend_ui, name, site_link_ui, strong, swatch_ui, tab_ui, text_in,
};
pub use replay::replay_of;
