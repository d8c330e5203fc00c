//! Tenure, an inspector for the lifetimes of things in game scripts.
//!
//! This is a program, and the library's only public item runs it. `docs/architecture.md` is the map.

// Much of the capture is there to be looked at, which only the window does.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod capture;
mod cli;
mod engine;
mod explore;
#[cfg(test)]
mod fuzz;
mod project;
mod report;
mod rules;
mod runner;
mod script;
mod syntax;
mod text;
#[cfg(feature = "gui")]
mod ui;

pub use cli::main;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use ui::Driver;
