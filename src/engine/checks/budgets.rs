//! Holds each frame against the budgets in the settings.

use crate::capture::{ByKind, Moment, SLOT_BYTES, Site};
use crate::engine::core::Core;
use crate::engine::stingray::Stingray;
use crate::rules::{Fault, over_budget};

/// For each budget, the line that first passed it. Later frames count toward the same finding.
#[derive(Default)]
pub struct Budgets([Option<Site>; 3]);

impl Budgets {
    pub fn check(&mut self, core: &mut Core, stingray: &mut Stingray) {
        let settings = &core.project.settings.budgets;
        let (temp_bytes, resident_bytes, live_handles) =
            (settings.temp_bytes, settings.resident_bytes, settings.live_handles);
        if let Some(budget) = temp_bytes
            && let peak = u64::from(stingray.temps.log().0.peak())
            && peak > budget
        {
            let site = stingray.temps.owner((budget / u64::from(SLOT_BYTES)) as usize);
            self.report(core, 0, over_budget::temp_bytes(peak, budget), site);
        }
        let resident = core.streamer.resident_bytes();
        if let Some(budget) = resident_bytes.filter(|budget| resident > *budget) {
            let site = core.streamer.last_arrival();
            self.report(core, 1, over_budget::resident_bytes(resident, budget), site);
        }
        let live = ByKind(core.handles.live_counts()).sum();
        if let Some(budget) = live_handles.filter(|budget| live > *budget) {
            let site = core.handles.newest().map_or(Site::ENGINE, |newest| newest.made.site);
            self.report(core, 2, over_budget::live_handles(live, budget), site);
        }
    }

    fn report(&mut self, core: &mut Core, budget: usize, fault: Fault, site: Site) {
        let site = *self.0[budget].get_or_insert(site);
        core.recorder.report(fault, Moment::new(core.frame(), site));
    }
}
