//! Counts what each line keeps alive, for the rule `growth`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::capture::{HandleId, HandleKind, Moment, Site, Subject};
use crate::engine::Engine;
use crate::engine::stingray::State;
use crate::rules::growth::{self, Detector};

pub type Growth = BTreeMap<Site, Detector>;

/// The live objects of one type from one line, and one to stand for them.
struct Brood {
    count: u64,
    type_name: Arc<str>,
    subject: Subject,
}

impl Engine {
    /// The live handles that scripts made one by one, oldest first. What an owner brought along is left out.
    pub fn scripts_handles(&self) -> Vec<HandleId> {
        let units = self.units.iter().filter(|(_, unit)| unit.level.is_none()).map(|(handle, _)| handle.id);
        let levels = self.levels.iter().map(|(handle, _)| handle.id);
        let packages = self.packages.iter().filter(|(_, package)| !package.is_boot).map(|(handle, _)| handle.id);
        let worlds = self.worlds.iter().map(|(handle, _)| handle.id);
        let objects =
            self.objects.iter().filter(|(_, object)| object.stands_for.is_none()).map(|(handle, _)| handle.id);
        let things =
            self.things.iter().filter(|(_, thing)| matches!(thing.state, State::Made)).map(|(handle, _)| handle.id);
        let mut all: Vec<HandleId> =
            units.chain(levels).chain(packages).chain(worlds).chain(objects).chain(things).collect();
        all.retain(|id| self.recorder.is_inspected(self.handles.entry(*id).made.site));
        all.sort();
        all
    }

    fn broods(&self) -> BTreeMap<Site, Vec<Brood>> {
        // Between their own collections, most objects may be garbage.
        let counts_objects = self.frame().0.is_multiple_of(self.project.settings.objects.gc_frames);
        let mut handles = BTreeMap::<_, Vec<HandleId>>::new();
        for id in self.scripts_handles() {
            let entry = self.handles.entry(id);
            if counts_objects || entry.kind != HandleKind::Object {
                handles.entry((entry.made.site.line(), entry.kind)).or_default().push(id);
            }
        }
        let mut broods = BTreeMap::<Site, Vec<Brood>>::new();
        for ((site, kind), ids) in handles {
            // The oldest may have been meant to stay, and the newest may be about to go.
            let subject = Subject::Handle(ids[ids.len() / 2]);
            broods.entry(site).or_default().push(Brood {
                count: ids.len() as u64,
                type_name: kind.name().into(),
                subject,
            });
        }
        for (id, count) in self.userdata.live_by_line() {
            let (site, type_name) = self.userdata.line(id);
            let brood = Brood { count, type_name: type_name.clone(), subject: Subject::Userdata(id) };
            broods.entry(site.line()).or_default().push(brood);
        }
        broods.remove(&Site::ENGINE);
        broods
    }

    /// Call as frame 0 ends, so that what booting made is no rise.
    pub fn begin_growth(&mut self) {
        let starts = self.broods().into_iter().map(|(site, broods)| (site, Detector::starting_at(total(&broods))));
        self.growth = starts.collect();
    }

    /// Call right after each scheduled collection.
    pub fn report_growth(&mut self) {
        let broods = self.broods();
        broods.keys().for_each(|site| _ = self.growth.entry(*site).or_default());
        for (site, detector) in &mut self.growth {
            let broods = broods.get(site).map_or(&[][..], Vec::as_slice);
            match detector.judge(total(broods)).zip(broods.iter().max_by_key(|brood| brood.count)) {
                Some((from, most)) => {
                    let fault = growth::grew(most.subject, &most.type_name, from, total(broods));
                    detector.raised = Some(self.recorder.report(fault, Moment::new(self.recorder.frame, *site)));
                }
                None => detector.raised.take().into_iter().for_each(|id| self.recorder.withdraw(id)),
            }
        }
    }
}

fn total(broods: &[Brood]) -> u64 {
    broods.iter().map(|brood| brood.count).sum()
}
