//! UE4SS and UnLua: whether a project is for one of them, and what that would run.

mod host;
pub mod ue4ss;
pub mod unlua;

pub use host::{UnrealHost, is_a_type_file};
