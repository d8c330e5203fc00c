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

/// A long run mixes each frame's large buffers with small values that stay. Under glibc's allocator the holes that
/// this leaves grow without end.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub use cli::main;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use ui::Driver;
