//! Where each handle was made and how it ended. Ids only rise, so one that was made and is not here is dead.

use rustc_hash::FxHashMap;

use crate::capture::{Ending, HandleId, HandleKind, Moment};
use crate::text::Label;

/// Nothing is forgotten before this many handles have ended since the last time.
const FEWEST_RECENT: usize = 1 << 14;
/// However large the budget: more would not stay in the processor's caches, which slows each spawn.
const MOST_RECENT: usize = 1 << 15;

#[derive(Clone)]
pub struct Entry {
    pub kind: HandleKind,
    pub resource: Label,
    pub made: Moment,
    pub ended: Option<Ending>,
    pub(super) slot: u32,
    /// It gets the story through one forgetting.
    pub(super) is_held: bool,
}

/// It stands for any that is forgotten.
impl Default for Entry {
    fn default() -> Self {
        let (made, resource) = Default::default();
        Self { kind: HandleKind::FORGOTTEN, resource, made, ended: Some(Ending::at(made)), slot: 0, is_held: false }
    }
}

#[derive(Default)]
pub struct Stories {
    /// Every handle from `first_recent` on.
    recent: Vec<Entry>,
    first_recent: u64,
    older: FxHashMap<HandleId, Entry>,
    /// Since the last forgetting.
    deaths: usize,
    /// What that had to go through. Waiting for as many deaths keeps its cost to each constant.
    effort: usize,
}

impl Stories {
    #[inline]
    pub fn next_id(&self) -> HandleId {
        HandleId(self.first_recent + self.recent.len() as u64)
    }

    /// With room made first it is built in its place. To copy it there would wait for its many small writes.
    #[inline(always)]
    pub(super) fn push(&mut self, build: impl FnOnce() -> Entry) -> HandleId {
        let id = self.next_id();
        while self.recent.len() == self.recent.capacity() {
            self.recent.reserve(1);
        }
        self.recent.push(build());
        id
    }

    #[inline(always)]
    pub(super) fn get(&self, id: HandleId) -> Option<&Entry> {
        self.recent.get(id.0.wrapping_sub(self.first_recent) as usize).or_else(|| self.older.get(&id))
    }

    #[inline(always)]
    fn get_mut(&mut self, id: HandleId) -> Option<&mut Entry> {
        self.recent.get_mut(id.0.wrapping_sub(self.first_recent) as usize).or_else(|| self.older.get_mut(&id))
    }

    #[inline(always)]
    pub(super) fn end(&mut self, id: HandleId, ending: Ending) {
        self.deaths += 1;
        if let Some(entry) = self.get_mut(id) {
            entry.ended = Some(ending);
        }
    }

    pub(super) fn newest(&self) -> Option<&Entry> {
        self.recent.last()
    }

    pub fn is_crowded(&self, budget_bytes: usize) -> bool {
        self.deaths > (budget_bytes / size_of::<Entry>()).clamp(FEWEST_RECENT, MOST_RECENT).max(self.effort)
    }

    /// Keeps the living, the latest deaths and what is `held`. `effort` is what it took to find those.
    pub fn forget(&mut self, held: impl IntoIterator<Item = HandleId>, effort: usize) {
        let count = self.recent.len() - self.recent.len().div_ceil(8);
        let Some(since) = self.recent.get(count).map(|first_kept| first_kept.made.frame) else { return };
        for id in held {
            if let Some(entry) = self.get_mut(id) {
                entry.is_held = true;
            }
        }
        let is_kept = |entry: &mut Entry| {
            std::mem::take(&mut entry.is_held) || entry.ended.is_none_or(|ending| ending.moment.frame >= since)
        };
        self.older.retain(|_, entry| is_kept(entry));
        for (id, entry) in (self.first_recent..).map(HandleId).zip(&mut self.recent[..count]) {
            if is_kept(entry) {
                self.older.insert(id, entry.clone());
            }
        }
        self.recent.drain(..count);
        self.first_recent += count as u64;
        (self.deaths, self.effort) = (0, effort.max(self.older.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::{Frame, Site};
    use crate::engine::core::{HandleTable, Within};
    use crate::engine::stingray::Unit;

    fn spawn(table: &mut HandleTable, frame: u32, ends: bool) -> HandleId {
        let now = Moment::new(Frame(frame), Site::ENGINE);
        let unit = table.make::<Unit>("rat".into(), Within::default(), now);
        if ends {
            table.end(unit, Ending::at(now));
        }
        unit.id
    }

    #[test]
    fn the_living_the_held_and_the_latest_keep_their_stories_and_the_rest_are_still_dead() {
        let mut table = HandleTable::new(1000);
        let [living, held, dropped] = [false, true, true].map(|ends| spawn(&mut table, 0, ends));
        let latest = (1..100).map(|frame| spawn(&mut table, frame, true)).last().unwrap();
        table.stories.forget([held], 0);
        let message = |id| table.death(id, Frame(100)).map(|fault| fault.message.clone());
        assert!(table.live::<Unit>(living).is_some() && message(living).is_none());
        assert!(message(held).unwrap().contains("destroyed in frame 0"));
        assert!(message(latest).unwrap().contains("destroyed in frame 99"));
        assert!(table.live::<Unit>(dropped).is_none() && message(dropped).unwrap().contains("forgotten"));
        assert!(table.stories.recent.len() + table.stories.older.len() < 20);
    }

    #[test]
    fn ids_go_past_32_bits_and_stop_short_of_39() {
        let mut table = HandleTable::new(1000);
        table.stories.first_recent = u32::MAX.into();
        let ids = [true, false].map(|ends| spawn(&mut table, 0, ends));
        assert_eq!(ids.map(|id| (id.0, table.live::<Unit>(id).is_some())), [((1 << 32) - 1, false), (1 << 32, true)]);
        assert!(table.check_room().is_ok());
        table.stories.first_recent = (1 << HandleId::BITS) - 1000;
        assert!(table.check_room().is_err());
    }
}
