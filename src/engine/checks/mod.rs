//! The rules that look at the whole model from time to time, and at no one call.

mod budgets;
mod growth;
mod idleness;
mod leaks;
mod load_budgets;
mod places;
mod scans;

use budgets::Budgets;
use growth::Growth;
pub use idleness::report_idleness;
pub use leaks::{report_leaks, scripts_handles};
pub use load_budgets::check_load_budgets;
use scans::Scans;
pub use scans::{Scan, Sightings};

#[derive(Default)]
pub struct Checks {
    pub growth: Growth,
    pub budgets: Budgets,
    pub places: places::Places,
    pub scans: Scans,
}
