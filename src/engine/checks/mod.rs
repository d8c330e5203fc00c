//! The rules that look at the whole model from time to time, and at no one call.

mod budgets;
mod growth;
mod scans;

pub use budgets::FirstLines;
pub use growth::Growth;
pub use scans::{Scan, Scans, Sightings};
