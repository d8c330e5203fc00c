//! The handles of a run, with their lifetimes.
//!
//! Records lie in pages by their ids. One that outlasts its neighbours is copied out, so that it keeps no page in memory.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::LazyLock;

use indexmap::IndexMap;

use super::handles::{Birth, Ending, HandleChanges, HandleId, HandleKind, HandleRecord};
use super::place::{Frame, Moment, Site};
use super::store::{Budget, Disk, Paged, Pages, Segment, Timeline};
use super::userdata::Tally;

const PAGE: usize = 256;

/// Enough about a page of handles to pass it over without reading it. It leaves out those that were copied out.
#[derive(Clone, Copy, Default)]
struct Span {
    present: u32,
    last_change: Frame,
}

#[derive(Default)]
pub struct Handles {
    records: Paged<HandleRecord, PAGE>,
    /// One for each page that is not forgotten.
    spans: VecDeque<Span>,
    /// The pages before this one are no longer changed in place.
    first_open_page: usize,
    /// These overrule the pages.
    lasting: BTreeMap<HandleId, HandleRecord>,
    /// Those of them that are no longer present, in the order in which they go back to their pages.
    retired: VecDeque<HandleId>,
    /// Before this frame, some that were present are forgotten.
    pub(super) remembered_from: Frame,
    pub(super) by_line: IndexMap<(Site, HandleKind), Timeline<Tally>, rustc_hash::FxBuildHasher>,
    /// Each scan of the heap, as its own frame.
    pub scans: Timeline<Frame>,
}

/// One that is forgotten reads as dead, and of no known kind.
impl std::ops::Index<HandleId> for Handles {
    type Output = HandleRecord;

    fn index(&self, id: HandleId) -> &HandleRecord {
        static FORGOTTEN: LazyLock<HandleRecord> = LazyLock::new(|| HandleRecord {
            kind: HandleKind::FORGOTTEN,
            resource: "a forgotten handle".into(),
            ended: Some(Ending::at(Moment::default())),
            ..HandleRecord::default()
        });
        self.get(id).unwrap_or(&FORGOTTEN)
    }
}

fn id_at(place: usize) -> HandleId {
    HandleId(place as u64)
}

impl Handles {
    pub(super) fn apply(&mut self, frame: Frame, changes: HandleChanges, budget: Budget, disk: &mut Disk) {
        let mut by_line = IndexMap::<_, Tally, rustc_hash::FxBuildHasher>::default();
        for Birth { kind, slot, generation, resource, world, owner, made } in changes.made {
            by_line.entry((made.site.line(), kind)).or_default().made += 1;
            let resource = changes.resources[resource as usize].clone();
            self.push(HandleRecord { kind, slot, generation, resource, world, owner, made, ..HandleRecord::default() });
        }
        for (id, ending) in changes.ended {
            self.change(id, frame, |record| {
                record.ended = Some(ending);
                by_line.entry((record.made.site.line(), record.kind)).or_default().collected += 1;
            });
        }
        for (line, change) in by_line {
            let history = self.by_line.entry(line).or_default();
            history.push(frame, history.latest().map_or(change, |(_, earlier)| *earlier + change));
        }
        for (id, name) in changes.renamed {
            self.change(id, frame, |record| record.names.push((frame, name)));
        }
        for id in changes.first_data {
            self.change(id, frame, |record| record.data_since = Some(frame));
        }
        if let Some(found) = changes.reach {
            self.scans.push(frame, frame);
            for (id, reach) in found {
                self.change(id, frame, |record| record.reach.push((frame, reach)));
                // One scan can find dead handles on thousands of old pages.
                disk.fit(budget.pages_bytes(), &mut [&mut self.records]);
            }
        }
        let open_pages = (budget.pages_bytes() / 3 / (PAGE * size_of::<HandleRecord>())).max(1);
        while self.first_open_page + open_pages < self.records.len() / PAGE {
            self.copy_out(self.first_open_page, frame);
        }
        self.put_back(budget.pages_bytes() / 6 / size_of::<HandleRecord>());
    }

    fn push(&mut self, record: HandleRecord) {
        if self.records.len().is_multiple_of(PAGE) {
            self.spans.push_back(Span::default());
        }
        if let Some(span) = self.spans.back_mut() {
            span.present += 1;
        }
        self.records.push(record);
    }

    fn span_place(&self, page: usize) -> Option<usize> {
        page.checked_sub(self.records.first() / PAGE).filter(|place| *place < self.spans.len())
    }

    fn change(&mut self, id: HandleId, frame: Frame, change: impl FnOnce(&mut HandleRecord)) {
        let page = id.index() / PAGE;
        if let Some(place) = self.span_place(page).filter(|_| page >= self.first_open_page) {
            let span = &mut self.spans[place];
            return self.records.change(id.index(), |record| {
                span.present -= u32::from(record.is_present_at(frame));
                change(record);
                span.present += u32::from(record.is_present_at(frame));
                span.last_change = frame;
            });
        }
        let Some(mut record) = self.lasting.remove(&id).or_else(|| self.records.get(id.index()).cloned()) else {
            return;
        };
        change(&mut record);
        self.keep(id, record, frame);
    }

    fn keep(&mut self, id: HandleId, record: HandleRecord, frame: Frame) {
        self.retired.extend((!record.is_present_at(frame)).then_some(id));
        self.lasting.insert(id, record);
    }

    /// Copies out the page's handles that were present in that frame, or may have been since.
    fn copy_out(&mut self, page: usize, since: Frame) {
        self.first_open_page = self.first_open_page.max(page + 1);
        let Some(span) = self.span_place(page).map(|place| &mut self.spans[place]) else { return };
        if std::mem::take(&mut span.present) == 0 && span.last_change <= since {
            return;
        }
        for id in (page * PAGE..(page + 1) * PAGE).map(id_at) {
            let record = &self.records[id.index()];
            if (record.is_present_at(since) || record.last_change() > since) && !self.lasting.contains_key(&id) {
                self.keep(id, record.clone(), since.max(record.last_change()));
            }
        }
    }

    /// A few pages at a time, since each may have to be read.
    fn put_back(&mut self, most_retired: usize) {
        let (mut pages_left, mut last_page) = (16 + self.retired.len().saturating_sub(most_retired) / 1024, None);
        while pages_left > 0
            && self.retired.len() > most_retired
            && let Some(id) = self.retired.pop_front()
        {
            let is_gone = |record: &HandleRecord| !record.is_present_at(record.last_change());
            let Some(record) = self.lasting.get(&id).is_some_and(is_gone).then(|| self.lasting.remove(&id)).flatten()
            else {
                continue;
            };
            let page = id.index() / PAGE;
            let Some(span) = self.span_place(page).map(|place| &mut self.spans[place]) else {
                self.remembered_from = self.remembered_from.max(record.last_change());
                continue;
            };
            span.last_change = span.last_change.max(record.last_change());
            self.records.change(id.index(), |earlier| *earlier = record);
            pages_left -= usize::from(last_page.replace(page) != Some(page));
        }
    }

    /// Lets go of the pages that the segment takes along, and keeps what later frames need of them.
    pub(super) fn forget(&mut self, segment: &Segment) {
        for page in self.records.first() / PAGE..self.records.pages_lost_with(segment) {
            self.copy_out(page, segment.last_frame);
            self.records.forget_pages(page + 1);
            self.spans.pop_front();
        }
    }

    pub fn get(&self, id: HandleId) -> Option<&HandleRecord> {
        self.lasting.get(&id).or_else(|| self.records.get(id.index()))
    }

    /// What cannot go to disk. A B-tree is about half full.
    pub(super) fn lasting_bytes(&self) -> usize {
        self.lasting.len() * size_of::<HandleRecord>() * 3 / 2
    }

    pub fn is_forgotten(&self, id: HandleId) -> bool {
        id.index() < self.records.first() && !self.lasting.contains_key(&id)
    }

    pub fn count_by(&self, frame: Frame) -> usize {
        self.records.count_below(frame.next().0.into())
    }

    fn lasting_among(&self, places: Range<usize>) -> impl DoubleEndedIterator<Item = (HandleId, &HandleRecord)> {
        self.lasting.range(id_at(places.start)..id_at(places.end.max(places.start))).map(|(id, record)| (*id, record))
    }

    /// By their ids, leaving out what is forgotten.
    pub fn among(&self, places: Range<usize>) -> impl DoubleEndedIterator<Item = (HandleId, &HandleRecord)> {
        let first = self.records.first();
        let paged = (places.start.max(first)..places.end).map(id_at).filter_map(|id| Some((id, self.get(id)?)));
        self.lasting_among(places.start..places.end.min(first)).chain(paged)
    }

    /// The handles made up to the end of `frame`, dead or alive.
    pub fn made_by(&self, frame: Frame) -> impl DoubleEndedIterator<Item = (HandleId, &HandleRecord)> {
        self.among(0..self.count_by(frame))
    }

    /// Those that were alive as `frame` ended, or dead and held at the last scan. It reads no page that has none.
    pub fn present_among(&self, places: Range<usize>, frame: Frame) -> impl Iterator<Item = (HandleId, &HandleRecord)> {
        let pages = (places.start.max(self.records.first()) / PAGE..places.end.div_ceil(PAGE)).filter(|page| {
            self.span_place(*page)
                .map(|place| self.spans[place])
                .is_some_and(|it| it.present > 0 || it.last_change > frame)
        });
        let paged = pages.flat_map(|page| self.among(places.start.max(page * PAGE)..places.end.min((page + 1) * PAGE)));
        let candidates = self.lasting_among(places.clone()).chain(paged);
        let mut present = Vec::from_iter(candidates.filter(|(_, record)| record.is_present_at(frame)));
        present.sort_by_key(|(id, _)| *id);
        present.dedup_by_key(|(id, _)| *id);
        present.into_iter()
    }

    pub fn alive_at(&self, frame: Frame) -> impl Iterator<Item = (HandleId, &HandleRecord)> {
        self.present_among(0..self.count_by(frame), frame).filter(move |(_, record)| record.ended_by(frame).is_none())
    }

    pub(super) fn pages(&mut self) -> impl Iterator<Item = &mut dyn Pages> {
        let lists = [&mut self.records as &mut dyn Pages, self.scans.pages()];
        lists.into_iter().chain(self.by_line.values_mut().map(Timeline::pages))
    }
}
