//! Counts what each line keeps alive, for the rule `growth`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::leaks::scripts_handles;
use crate::capture::{HandleId, HandleKind, Moment, Site, Subject};
use crate::engine::core::Core;
use crate::engine::stingray::Stingray;
use crate::engine::unreal::Unreal;
use crate::rules::growth::{self, Detector};

#[derive(Default)]
pub struct Growth(BTreeMap<Site, Detector>);

/// The live objects of one type from one line, and one to stand for them.
struct Cohort {
    count: u64,
    type_name: Arc<str>,
    subject: Subject,
}

fn cohorts(core: &Core, stingray: &Stingray, unreal: &Unreal) -> BTreeMap<Site, Vec<Cohort>> {
    // Between their own collections, most objects may be garbage.
    let counts_objects = core.frame().0.is_multiple_of(core.project.settings.objects.gc_frames);
    let mut handles = BTreeMap::<_, Vec<HandleId>>::new();
    for id in scripts_handles(core, stingray, unreal) {
        let entry = core.handles.entry(id);
        if counts_objects || entry.kind != HandleKind::Object {
            handles.entry((entry.made.site.line(), entry.kind)).or_default().push(id);
        }
    }
    let mut cohorts = BTreeMap::<Site, Vec<Cohort>>::new();
    for ((site, kind), ids) in handles {
        // The oldest may have been meant to stay, and the newest may be about to go.
        let subject = Subject::Handle(ids[ids.len() / 2]);
        cohorts.entry(site).or_default().push(Cohort {
            count: ids.len() as u64,
            type_name: kind.name().into(),
            subject,
        });
    }
    for (id, count) in core.userdata.live_by_line() {
        let (site, type_name) = core.userdata.line(id);
        let cohort = Cohort { count, type_name: type_name.clone(), subject: Subject::Userdata(id) };
        cohorts.entry(site.line()).or_default().push(cohort);
    }
    cohorts.remove(&Site::ENGINE);
    cohorts
}

impl Growth {
    /// Call as frame 0 ends, so that what booting made is no rise.
    pub fn begin(&mut self, core: &Core, stingray: &Stingray, unreal: &Unreal) {
        let starts = cohorts(core, stingray, unreal)
            .into_iter()
            .map(|(site, cohorts)| (site, Detector::starting_at(total(&cohorts))));
        self.0 = starts.collect();
    }

    /// Call right after each scheduled collection.
    pub fn report(&mut self, core: &mut Core, stingray: &Stingray, unreal: &Unreal) {
        // In a host, code that is not at hand destroys much of what scripts spawn.
        if core.project.host.is_some() {
            return;
        }
        let cohorts = cohorts(core, stingray, unreal);
        for site in cohorts.keys() {
            self.0.entry(*site).or_default();
        }
        for (site, detector) in &mut self.0 {
            let cohorts = cohorts.get(site).map_or(&[][..], Vec::as_slice);
            match detector.judge(total(cohorts)).zip(cohorts.iter().max_by_key(|cohort| cohort.count)) {
                Some((from, most)) => {
                    let fault = growth::grew(most.subject, &most.type_name, from, total(cohorts));
                    detector.raised = Some(core.recorder.report(fault, Moment::new(core.recorder.frame, *site)));
                }
                None => {
                    if let Some(id) = detector.raised.take() {
                        core.recorder.withdraw(id);
                    }
                }
            }
        }
    }
}

fn total(cohorts: &[Cohort]) -> u64 {
    cohorts.iter().map(|cohort| cohort.count).sum()
}
