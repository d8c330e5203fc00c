//! Names, numbers and sizes in words, and safe writes: what every other folder may use.

pub mod home;
mod name;
pub mod replace;
pub mod words;

pub use name::Name;
