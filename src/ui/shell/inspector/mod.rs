//! An open project, and what the user may ask of it.

mod looking;
mod open;
mod orders;
mod rate;
mod restarting;
mod scenes;
mod searching;
mod updates;
mod visiting;

pub use open::{Inspector, pause_on};
