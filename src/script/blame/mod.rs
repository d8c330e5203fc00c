//! Whose fault an error is: the script's, or that of something which Tenure made up.

mod assumptions;
mod failure;
pub mod misspelling;
mod nils;
pub mod stand_ins;

pub use failure::{Cause, Failure};
pub use stand_ins::{Absence, Blame, Nil, StandIns};
