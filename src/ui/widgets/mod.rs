//! Pieces that views, details and the shell share. They queue actions, and change nothing themselves.

mod basics;
mod cell;
pub mod chart;
pub mod code;
mod inquiry;
mod links;
pub mod listing;
pub mod marks;
mod replay;
mod soft_switch;
pub mod table;
pub mod tree;

pub use basics::{
    blocks_ui, cards_ui, checkbox_ui, empty_ui, frame_field_ui, heading_ui, legend_ui, name, remove_ui, strong,
    swatch_ui, text_in, text_width,
};
pub use inquiry::inquiry_ui;
pub use links::{fitting_place, frame_link_ui, line_link_ui, return_ui, site_link_ui};
pub use replay::replay_of;
pub use soft_switch::soft_switch_ui;
