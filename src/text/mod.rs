//! Names, numbers and sizes in words, and safe writes: what every other folder may use.

mod name;
pub mod replace;
pub mod words;

pub use name::Name;
