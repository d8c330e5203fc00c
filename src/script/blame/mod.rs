//! Whose fault an error is: the script's, or that of something which Tenure made up.

mod assumptions;
pub mod misspelling;
mod nils;
pub mod stand_ins;

pub use stand_ins::{Absence, Blame, Nil, StandIns};
