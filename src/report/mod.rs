//! Findings for people and for programs.

pub mod assets;
pub mod baseline;
pub mod comparison;
pub mod coverage;
pub mod diff;
mod entry;
mod fingerprint;
mod hooks;
pub mod json;
pub mod manual;
mod origin;
mod place;
pub mod sarif;
pub mod scenario;
pub mod short;
mod survey;
pub mod text;
pub mod trace;
pub mod unreadable;
pub mod verdict;
mod whole;

pub use entry::{Entry, steps};
pub use origin::Origin;
pub use survey::{Lead, Survey};
pub use whole::{Report, Run, Search, Story};
