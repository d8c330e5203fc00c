//! Every handle that ever lived, with its lifetime.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::holders::Reach;
use super::place::{Frame, Moment, Site};
use super::store::{Item, Paged, Pages, Timeline};
use super::userdata::Tally;
use crate::text::Name;

/// Never reused, unlike the slot that the object occupies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HandleId(pub u64);

impl HandleId {
    /// Ids travel in light userdata, which has this many bits to spare.
    pub const BITS: u32 = 39;

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Serialize, Deserialize)]
pub enum HandleKind {
    #[default]
    Unit,
    Actor,
    Level,
    Package,
    World,
    /// Unreal's objects and classes.
    Object,
    /// Any other type that a declaration names, such as Gui.
    Other(Name),
}

impl HandleKind {
    /// Stands for all the other types.
    pub const OTHER: Self = Self::Other(Name(&"Other"));
    pub const FORGOTTEN: Self = Self::Other(Name(&"forgotten handle"));
    pub const ALL: [Self; 7] =
        [Self::Unit, Self::Actor, Self::Level, Self::Package, Self::World, Self::Object, Self::OTHER];

    /// Its place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Unit => 0,
            Self::Actor => 1,
            Self::Level => 2,
            Self::Package => 3,
            Self::World => 4,
            Self::Object => 5,
            Self::Other(_) => 6,
        }
    }

    /// The name of its Lua table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unit => "Unit",
            Self::Actor => "Actor",
            Self::Level => "Level",
            Self::Package => "ResourcePackage",
            Self::World => "World",
            Self::Object => "Object",
            Self::Other(name) => name.as_str(),
        }
    }

    /// The engine's word for ending one.
    pub fn ended_verb(self) -> &'static str {
        match self {
            Self::Package | Self::World => "released",
            Self::Unit | Self::Actor | Self::Level | Self::Other(_) => "destroyed",
            Self::Object => "marked as garbage",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub moment: Moment,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Call,
    /// A call that was aimed at its owner, of this kind.
    Owner(HandleKind),
    Collection,
    /// A particle effect that played to its end.
    Finished,
}

impl Ending {
    pub fn at(moment: Moment) -> Self {
        Self { moment, cause: Cause::Call }
    }

    /// The same ending, for what an owner takes along.
    pub fn through(self, owner: HandleKind) -> Self {
        Self { cause: if self.cause == Cause::Call { Cause::Owner(owner) } else { self.cause }, ..self }
    }

    pub fn verb(self, kind: HandleKind) -> &'static str {
        match self.cause {
            Cause::Collection => "collected",
            Cause::Finished => "finished",
            Cause::Call | Cause::Owner(_) => kind.ended_verb(),
        }
    }

    /// What the line that it points to does not say.
    pub fn reason(self) -> Option<String> {
        match self.cause {
            Cause::Call | Cause::Finished => None,
            Cause::Owner(owner) => Some(format!("with its {}", owner.name().to_lowercase())),
            Cause::Collection => Some("for want of a hard reference".to_owned()),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HandleRecord {
    pub kind: HandleKind,
    pub slot: u32,
    /// How many objects of this kind had the slot before.
    pub generation: u32,
    /// The resource it was made from; an actor's name within its unit; an object's class.
    pub resource: Arc<str>,
    pub world: Option<HandleId>,
    /// An actor's unit, the level that placed a unit, or an object's outer.
    pub owner: Option<HandleId>,
    pub made: Moment,
    /// This and the rest are filled in as later batches come.
    pub ended: Option<Ending>,
    /// What a level or a script has called it.
    pub names: Vec<(Frame, Arc<str>)>,
    pub reach: Vec<(Frame, Option<Reach>)>,
    /// The frame in which it first had script data.
    pub data_since: Option<Frame>,
}

impl Item for HandleRecord {
    fn key(&self) -> u64 {
        self.made.frame.0.into()
    }

    fn heap_bytes(&self) -> usize {
        self.names.len() * 64 + self.reach.len() * 16
    }
}

impl HandleRecord {
    /// Its ending, if that had come by the end of `frame`.
    pub fn ended_by(&self, frame: Frame) -> Option<Ending> {
        self.ended.filter(|ending| ending.moment.frame <= frame)
    }

    pub fn name_at(&self, frame: Frame) -> Option<&str> {
        self.names.iter().rfind(|(since, _)| *since <= frame).map(|(_, name)| &**name)
    }

    /// What the last scan up to `frame` found, if that still applies.
    pub fn reach_at(&self, frame: Frame) -> Option<Reach> {
        let found = self.reach.iter().rfind(|(since, _)| *since <= frame)?.1;
        found.filter(|found| (*found == Reach::HeldDead) == self.ended_by(frame).is_some())
    }
}

/// The part of a [`HandleRecord`] that is known from the start.
#[derive(Clone, Default)]
pub struct Birth {
    pub kind: HandleKind,
    pub slot: u32,
    pub generation: u32,
    pub resource: Arc<str>,
    pub world: Option<HandleId>,
    pub owner: Option<HandleId>,
    pub made: Moment,
}

#[derive(Default)]
pub struct HandleChanges {
    pub made: Vec<Birth>,
    pub ended: Vec<(HandleId, Ending)>,
    pub renamed: Vec<(HandleId, Arc<str>)>,
    pub first_data: Vec<HandleId>,
    /// Present if the heap was scanned: what has changed since the scan before.
    pub reach: Option<Vec<(HandleId, Option<Reach>)>>,
}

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
