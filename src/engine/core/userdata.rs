//! Counts births and deaths of full userdata by line.
//!
//! When a finaliser runs varies from run to run, so deaths are dated to the next full collection.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::recorder::Recorder;
use crate::capture::{
    ByKind, Collection, Moment, Site, Tally, UserdataChanges, UserdataKind, UserdataLine, UserdataLineId,
};
use crate::rules::box_churn;

struct LineState {
    kind: UserdataKind,
    type_name: Arc<str>,
    tally: Tally,
    /// Finalised, and waiting for a full collection to date them.
    finalised: u64,
    changed: bool,
    churn: box_churn::Detector,
    site: Site,
}

type LineKey = (Site, UserdataKind, Option<usize>);

#[derive(Default)]
pub struct UserdataLedger {
    ids: FxHashMap<LineKey, UserdataLineId>,
    /// Most come from a loop, and so from the same line as the last.
    last: Option<(LineKey, UserdataLineId)>,
    lines: Vec<LineState>,
    changed: Vec<UserdataLineId>,
    totals: [Tally; UserdataKind::ALL.len()],
    pub in_frame: Tally,
    changes: UserdataChanges,
}

impl UserdataLedger {
    /// `of` is the id and the name of an Unreal value's type.
    #[inline(always)]
    pub fn born(
        &mut self,
        kind: UserdataKind,
        of: Option<(usize, &Arc<str>)>,
        bytes_each: u32,
        now: Moment,
    ) -> UserdataLineId {
        let Moment { site, frame, .. } = now;
        let id = match self.last {
            Some((key, id)) if key == (site.line(), kind, of.map(|(id, _)| id)) => id,
            _ => self.line_of(kind, of, bytes_each, site),
        };
        let line = &mut self.lines[id.index()];
        line.tally.made += 1;
        self.totals[kind as usize].made += 1;
        self.in_frame.made += 1;
        if !std::mem::replace(&mut line.changed, true) {
            self.changed.push(id);
        }
        line.churn.made_in(frame);
        id
    }

    fn line_of(
        &mut self,
        kind: UserdataKind,
        of: Option<(usize, &Arc<str>)>,
        bytes_each: u32,
        site: Site,
    ) -> UserdataLineId {
        let key = (site.line(), kind, of.map(|(id, _)| id));
        let id = *self.ids.entry(key).or_insert_with(|| {
            let (tally, churn) = Default::default();
            let type_name: Arc<str> = of.map_or_else(|| kind.name().into(), |(_, name)| name.clone());
            self.lines.push(LineState {
                kind,
                type_name: type_name.clone(),
                tally,
                finalised: 0,
                changed: false,
                churn,
                site,
            });
            self.changes.lines.push(UserdataLine { kind, type_name, site, bytes_each });
            UserdataLineId(self.lines.len() as u32 - 1)
        });
        self.last.insert((key, id)).1
    }

    #[inline]
    pub fn finalised(&mut self, id: UserdataLineId) {
        self.lines[id.index()].finalised += 1;
    }

    pub fn collected(&mut self, moment: Moment, took_ms: f64) {
        let mut collected = 0;
        for (id, line) in (0..).map(UserdataLineId).zip(&mut self.lines).filter(|(_, line)| line.finalised > 0) {
            let died = std::mem::take(&mut line.finalised);
            line.tally.collected += died;
            self.totals[line.kind as usize].collected += died;
            collected += died;
            if !std::mem::replace(&mut line.changed, true) {
                self.changed.push(id);
            }
        }
        self.in_frame.collected += collected;
        // A script that collects in a loop gets one mark for the frame.
        match self.changes.collections.last_mut().filter(|last| last.moment == moment) {
            Some(last) => (last.collected, last.took_ms) = (last.collected + collected, last.took_ms + took_ms),
            None => self.changes.collections.push(Collection { moment, collected, took_ms }),
        }
    }

    pub fn begin_frame(&mut self) {
        self.in_frame = Tally::default();
    }

    pub fn live_counts(&self) -> ByKind<{ UserdataKind::ALL.len() }> {
        ByKind(self.totals.map(|tally| tally.live() as u32))
    }

    /// Where a line is, and the type that it makes.
    pub fn line(&self, id: UserdataLineId) -> (Site, &Arc<str>) {
        (self.lines[id.index()].site, &self.lines[id.index()].type_name)
    }

    /// How many each line has that are not collected. Worlds are left to be counted as handles.
    pub fn live_by_line(&self) -> impl Iterator<Item = (UserdataLineId, u64)> {
        let lines = (0..).map(UserdataLineId).zip(&self.lines).filter(|(_, line)| line.kind != UserdataKind::World);
        lines.map(|(id, line)| (id, line.tally.live()))
    }

    pub fn take_changes(&mut self) -> UserdataChanges {
        for id in self.changed.drain(..) {
            let line = &mut self.lines[id.index()];
            line.changed = false;
            self.changes.counts.push((id, line.tally));
        }
        std::mem::take(&mut self.changes)
    }

    /// Call right after a full collection, when all that is garbage has been finalised.
    pub fn report_churn(&mut self, recorder: &mut Recorder) {
        for (id, line) in (0..).map(UserdataLineId).zip(&mut self.lines) {
            let total = Tally { made: line.tally.made, collected: line.tally.collected + line.finalised };
            if let Some((fault, garbage)) = line.churn.judge(id, line.kind, total) {
                recorder.report_times(fault, Moment::new(recorder.frame, line.site), garbage);
            }
        }
    }
}
