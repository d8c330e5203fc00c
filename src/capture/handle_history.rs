//! The handles of a run, with their lifetimes.

use std::ops::Range;

use indexmap::IndexMap;

use super::handles::{Birth, HandleChanges, HandleId, HandleKind, HandleRecord};
use super::holders::Reach;
use super::place::{Frame, Site};
use super::store::{Paged, Pages, Timeline};
use super::userdata::Tally;

const PAGE: usize = 256;

/// Enough about a page of handles to pass it over without reading it.
#[derive(Clone, Copy, Default)]
struct Span {
    live: u32,
    last_death: Frame,
    /// Whether a scan ever found one of them dead and held.
    was_held_dead: bool,
}

#[derive(Default)]
pub struct Handles {
    records: Paged<HandleRecord, PAGE>,
    spans: Vec<Span>,
    pub(super) by_line: IndexMap<(Site, HandleKind), Timeline<Tally>, rustc_hash::FxBuildHasher>,
    /// Each scan of the heap, as its own frame.
    pub scans: Timeline<Frame>,
}

impl std::ops::Index<HandleId> for Handles {
    type Output = HandleRecord;

    fn index(&self, id: HandleId) -> &HandleRecord {
        &self.records[id.index()]
    }
}

impl Handles {
    pub(super) fn apply(&mut self, frame: Frame, changes: HandleChanges) {
        let mut by_line = IndexMap::<_, Tally, rustc_hash::FxBuildHasher>::default();
        for Birth { kind, slot, generation, resource, world, owner, made } in changes.made {
            let record =
                HandleRecord { kind, slot, generation, resource, world, owner, made, ..HandleRecord::default() };
            let page = self.records.len() / PAGE;
            self.spans.resize(page + 1, Span::default());
            self.spans[page].live += 1;
            by_line.entry((record.made.site.line(), record.kind)).or_default().made += 1;
            self.records.push(record);
        }
        for (id, ending) in changes.ended {
            let span = &mut self.spans[id.index() / PAGE];
            *span = Span { live: span.live.saturating_sub(1), last_death: frame, ..*span };
            self.records.change(id.index(), |record| {
                record.ended = Some(ending);
                by_line.entry((record.made.site.line(), record.kind)).or_default().collected += 1;
            });
        }
        for (line, change) in by_line {
            let history = self.by_line.entry(line).or_default();
            history.push(frame, history.latest().map_or(change, |(_, earlier)| *earlier + change));
        }
        for (id, name) in changes.renamed {
            self.records.change(id.index(), |record| record.names.push((frame, name)));
        }
        for id in changes.first_data {
            self.records.change(id.index(), |record| record.data_since = Some(frame));
        }
        if let Some(found) = changes.reach {
            self.scans.push(frame, frame);
            for (id, reach) in found {
                self.spans[id.index() / PAGE].was_held_dead |= reach == Some(Reach::HeldDead);
                self.records.change(id.index(), |record| record.reach.push((frame, reach)));
            }
        }
    }

    pub fn get(&self, id: HandleId) -> Option<&HandleRecord> {
        self.records.get(id.index())
    }

    pub fn count_by(&self, frame: Frame) -> usize {
        self.records.count_below(frame.next().0.into())
    }

    /// By their ids.
    pub fn among(&self, places: Range<usize>) -> impl DoubleEndedIterator<Item = (HandleId, &HandleRecord)> {
        places.map(|index| (HandleId(index as u64), &self.records[index]))
    }

    /// The handles made up to the end of `frame`, dead or alive.
    pub fn made_by(&self, frame: Frame) -> impl DoubleEndedIterator<Item = (HandleId, &HandleRecord)> {
        self.among(0..self.count_by(frame))
    }

    /// Those that were alive as `frame` ended, or dead and held at the last scan. It reads no page that has none.
    pub fn present_among(&self, places: Range<usize>, frame: Frame) -> impl Iterator<Item = (HandleId, &HandleRecord)> {
        let pages = (places.start / PAGE..places.end.div_ceil(PAGE)).filter(move |page| {
            self.spans.get(*page).is_some_and(|span| span.live > 0 || span.last_death > frame || span.was_held_dead)
        });
        let candidates =
            pages.flat_map(move |page| self.among(places.start.max(page * PAGE)..places.end.min((page + 1) * PAGE)));
        candidates.filter(move |(_, it)| it.ended_by(frame).is_none() || it.reach_at(frame) == Some(Reach::HeldDead))
    }

    pub fn alive_at(&self, frame: Frame) -> impl Iterator<Item = (HandleId, &HandleRecord)> {
        self.present_among(0..self.count_by(frame), frame).filter(move |(_, record)| record.ended_by(frame).is_none())
    }

    pub(super) fn pages(&mut self) -> impl Iterator<Item = &mut dyn Pages> {
        let lists = [&mut self.records as &mut dyn Pages, self.scans.pages()];
        lists.into_iter().chain(self.by_line.values_mut().map(Timeline::pages))
    }
}
