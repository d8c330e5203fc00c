//! The application around the views: its menus, panels and dialogs, and the open project.

mod act;
pub mod app;
mod debug_bar;
mod dialogs;
pub mod dock;
#[cfg(feature = "bench")]
pub mod driver;
mod editor;
mod findings;
mod icons;
pub mod inspector;
mod keys;
mod layout;
mod menus;
mod palette;
mod script_input;
mod start_page;
mod status_bar;
mod strip;
mod top_bar;
pub mod workspace;
