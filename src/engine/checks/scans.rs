//! Judges what a walk of the heap saw: kept temporaries, orphaned units, and dead handles in tables.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::capture::{HandleId, Moment, Reach, Site};
use crate::engine::Engine;
use crate::engine::stingray::{Actor, Serial, Thing};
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

impl Engine {
    pub fn judge_scan(&mut self, scan: Scan, sightings: Sightings) {
        let Sightings { temps, mut handles } = sightings;
        // An actor leads to its unit.
        let actors: Vec<_> = handles.keys().filter_map(|id| self.handles.live::<Actor>(*id)).collect();
        actors.into_iter().for_each(|actor| _ = handles.entry(self.actors[actor].unit.id).or_default());

        // So do its camera and its mover.
        let parts = handles.keys().filter_map(|id| self.handles.live::<Thing>(*id));
        let owners: Vec<_> = parts.filter_map(|part| self.things[part].owner).collect();
        owners.into_iter().for_each(|owner| _ = handles.entry(owner).or_default());
        let spawned = self.units.iter().filter(|(_, unit)| unit.level.is_none()).map(|(handle, _)| handle.id);
        let is_orphan =
            |id: &HandleId| !handles.contains_key(id) && self.recorder.is_inspected(self.handles.entry(*id).made.site);
        let orphans: BTreeSet<HandleId> = spawned.filter(is_orphan).collect();
        let dead: BTreeSet<HandleId> =
            handles.keys().copied().filter(|id| self.handles.entry(*id).ended.is_some()).collect();
        let marks = orphans.iter().map(|id| (*id, Reach::Orphaned)).chain(dead.iter().map(|id| (*id, Reach::HeldDead)));
        self.mark(marks.collect());

        if scan != Scan::Marks {
            self.report_new(Reach::Orphaned, orphans);
        }
        if scan == Scan::Everything {
            self.report_new(Reach::HeldDead, dead.into_iter().filter(|id| handles[id]).collect());
            self.report_kept(temps);
        }
    }

    fn mark(&mut self, marks: BTreeMap<HandleId, Reach>) {
        let earlier = std::mem::replace(&mut self.scans.marks, marks);
        let marks = &self.scans.marks;
        let gone = earlier.keys().filter(|id| !marks.contains_key(id)).map(|id| (*id, None));
        let new = marks.iter().filter(|(id, mark)| earlier.get(id) != Some(mark)).map(|(id, mark)| (*id, Some(*mark)));
        self.handles.changes.reach.get_or_insert_default().extend(gone.chain(new));
    }

    fn report_new(&mut self, reach: Reach, found: BTreeSet<HandleId>) {
        let (reported, frame) = (&mut self.scans.reported[reach as usize], self.recorder.frame);
        for id in found.difference(reported) {
            let entry = self.handles.entry(*id);
            let fault = match entry.ended {
                Some(ending) => rules::dead_key::held(*id, entry.kind, &entry.resource, ending, frame),
                None => rules::orphaned_handle::unreached(*id, &entry.resource, frame),
            };
            self.recorder.report(fault, entry.made);
        }
        *reported = found;
    }

    fn report_kept(&mut self, mut temps: Vec<Serial>) {
        temps.retain(|serial| Some(*serial) > self.scans.newest_reported_temp);
        temps.sort();
        temps.dedup();
        self.scans.newest_reported_temp = self.scans.newest_reported_temp.max(temps.last().copied());
        let frame_of = |serial: &Serial| self.temp_history.frame_of(*serial, &self.temps);
        let frames = temps.chunk_by(|a, b| frame_of(a) == frame_of(b)).rev().take(MOST_FRAMES_TRACED);
        let traced: usize = frames.map(<[Serial]>::len).sum();

        let mut by_line = BTreeMap::new();
        for serial in &temps[temps.len() - traced..] {
            let origin = self.temp_history.origin(*serial, &mut self.temps);
            by_line.entry(origin.site.line()).or_insert((origin, 0)).1 += 1;
        }
        for (origin, count) in by_line.into_values().filter(|(origin, _)| origin.site != Site::ENGINE) {
            self.recorder.report_times(
                rules::kept_temp::held(&origin),
                Moment::new(origin.id.frame, origin.site),
                count,
            );
        }
    }
}
