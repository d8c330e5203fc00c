//! The game's classes, from generated annotations, C++ headers and Blueprints.

mod classes;
pub mod headers;
pub mod stubs;

pub use classes::{Class, Member, Reflection};
