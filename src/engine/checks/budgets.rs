//! Holds each frame against the budgets in the settings.

use crate::capture::{ByKind, Moment, SLOT_BYTES, Site};
use crate::engine::Engine;
use crate::rules::{Fault, over_budget};

/// For each budget, the line that first passed it. Later frames count toward the same finding.
pub type FirstLines = [Option<Site>; 3];

impl Engine {
    pub fn check_budgets(&mut self) {
        let budgets = self.project.settings.budgets;
        if let Some(budget) = budgets.temp_bytes
            && let peak = u64::from(self.temps.log().0.peak())
            && peak > budget
        {
            let site = self.temps.owner((budget / u64::from(SLOT_BYTES)) as usize);
            self.report_over_budget(0, over_budget::temp_bytes(peak, budget), site);
        }
        let resident = self.streamer.resident_bytes();
        if let Some(budget) = budgets.resident_bytes.filter(|budget| resident > *budget) {
            self.report_over_budget(1, over_budget::resident_bytes(resident, budget), self.streamer.last_arrival());
        }
        let live = ByKind(self.handles.live_counts()).sum();
        if let Some(budget) = budgets.live_handles.filter(|budget| live > *budget) {
            let site = self.handles.newest().map_or(Site::ENGINE, |newest| newest.made.site);
            self.report_over_budget(2, over_budget::live_handles(live, budget), site);
        }
    }

    fn report_over_budget(&mut self, budget: usize, fault: Fault, site: Site) {
        let site = *self.over_budget[budget].get_or_insert(site);
        self.recorder.report(fault, Moment::new(self.frame(), site));
    }
}
