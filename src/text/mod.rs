//! Names, numbers and sizes in words, and safe writes: what every other folder may use.

pub mod home;
mod label;
mod name;
pub mod replace;
mod speller;
pub mod words;

pub use label::Label;
pub use name::Name;
pub use speller::Speller;
