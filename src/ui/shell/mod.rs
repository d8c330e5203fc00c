//! The application around the views: its menus, panels and dialogs, and the open project.

mod act;
pub mod app;
mod dialogs;
#[cfg(feature = "bench")]
pub mod driver;
mod editor;
mod findings;
pub mod inspector;
mod layout;
mod palette;
mod script_input;
mod start_page;
mod status_bar;
mod strip;
mod top_bar;
pub mod workspace;
