//! Judges what a walk of the heap saw: kept temporaries, orphaned units, and dead handles in tables.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::capture::{HandleId, Moment, Reach, Site};
use crate::engine::core::Core;
use crate::engine::stingray::{Actor, Instance, Serial, Stingray};
use crate::rules;

/// Tracing a temporary means reading its frame's log, so a scan goes back no further.
const MOST_FRAMES_TRACED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scan {
    /// For the window alone, at times that the user chooses. It reports nothing.
    Marks,
    Orphans,
    Everything,
}

#[derive(Default)]
pub struct Sightings {
    pub temps: Vec<Serial>,
    /// Each with whether a table holds it.
    pub handles: FxHashMap<HandleId, bool>,
}

#[derive(Default)]
pub struct Scans {
    marks: BTreeMap<HandleId, Reach>,
    /// What earlier scans have reported, so that each thing counts once.
    reported: [BTreeSet<HandleId>; 2],
    newest_reported_temp: Option<Serial>,
}

impl Scans {
    pub fn judge(&mut self, core: &mut Core, stingray: &mut Stingray, scan: Scan, sightings: Sightings) {
        let Sightings { temps, mut handles } = sightings;
        // An actor leads to its unit.
        let actors: Vec<_> = handles.keys().filter_map(|id| core.handles.live::<Actor>(*id)).collect();
        for actor in actors {
            handles.entry(stingray.actors[actor].unit.id).or_default();
        }

        // So do its camera and its mover.
        let parts = handles.keys().filter_map(|id| core.handles.live::<Instance>(*id));
        let owners: Vec<_> = parts.filter_map(|part| stingray.instances[part].owner).collect();
        for owner in owners {
            handles.entry(owner).or_default();
        }
        let spawned = stingray.units.iter().filter(|(_, unit)| unit.level.is_none()).map(|(handle, _)| handle.id);
        let is_orphan =
            |id: &HandleId| !handles.contains_key(id) && core.recorder.is_inspected(core.handles.entry(*id).made.site);
        let orphans: BTreeSet<HandleId> = spawned.filter(is_orphan).collect();
        let dead: BTreeSet<HandleId> =
            handles.keys().copied().filter(|id| core.handles.entry(*id).ended.is_some()).collect();
        let marks = orphans.iter().map(|id| (*id, Reach::Orphaned)).chain(dead.iter().map(|id| (*id, Reach::HeldDead)));
        self.mark(core, marks.collect());

        if scan != Scan::Marks {
            self.report_new(core, Reach::Orphaned, orphans);
        }
        if scan == Scan::Everything {
            // In a host, to keep an object behind `IsValid` is the accepted way.
            if core.project.host.is_none() {
                self.report_new(core, Reach::HeldDead, dead.into_iter().filter(|id| handles[id]).collect());
            }
            self.report_kept(core, stingray, temps);
        }
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// As of the last scan.
    pub fn is_held_dead(&self, id: HandleId) -> bool {
        self.marks.get(&id) == Some(&Reach::HeldDead)
    }

    fn mark(&mut self, core: &mut Core, marks: BTreeMap<HandleId, Reach>) {
        let earlier = std::mem::replace(&mut self.marks, marks);
        let marks = &self.marks;
        let gone = earlier.keys().filter(|id| !marks.contains_key(id)).map(|id| (*id, None));
        let new = marks.iter().filter(|(id, mark)| earlier.get(id) != Some(mark)).map(|(id, mark)| (*id, Some(*mark)));
        core.handles.changes.reach.get_or_insert_default().extend(gone.chain(new));
    }

    fn report_new(&mut self, core: &mut Core, reach: Reach, found: BTreeSet<HandleId>) {
        let (reported, frame) = (&mut self.reported[reach as usize], core.recorder.frame);
        for id in found.difference(reported) {
            let entry = core.handles.entry(*id);
            let fault = match entry.ended {
                Some(ending) => rules::dead_key::held(*id, entry.kind, &entry.resource, ending, frame),
                None => rules::orphaned_handle::unreached(*id, &entry.resource, frame),
            };
            core.recorder.report(fault, entry.made);
        }
        *reported = found;
    }

    fn report_kept(&mut self, core: &mut Core, stingray: &mut Stingray, mut temps: Vec<Serial>) {
        temps.retain(|serial| Some(*serial) > self.newest_reported_temp);
        temps.sort();
        temps.dedup();
        self.newest_reported_temp = self.newest_reported_temp.max(temps.last().copied());
        let frame_of = |serial: &Serial| stingray.temp_history.frame_of(*serial, &stingray.temps);
        let frames = temps.chunk_by(|a, b| frame_of(a) == frame_of(b)).rev().take(MOST_FRAMES_TRACED);
        let traced: usize = frames.map(<[Serial]>::len).sum();

        let mut by_line = BTreeMap::new();
        for serial in &temps[temps.len() - traced..] {
            let Some(origin) = stingray.temp_history.origin(*serial, &mut stingray.temps) else { continue };
            by_line.entry(origin.site.line()).or_insert((origin, 0)).1 += 1;
        }
        for (origin, count) in by_line.into_values().filter(|(origin, _)| origin.site != Site::ENGINE) {
            core.recorder.report_times(
                rules::kept_temp::held(&origin),
                Moment::new(origin.id.frame, origin.site),
                count,
            );
        }
    }
}
