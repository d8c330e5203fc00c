//! Handles: an id that is never reused, leading to a slot that is.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::result::Result;
use super::stories::{Entry, Stories};
use crate::capture::{Birth, Ending, Frame, HandleChanges, HandleId, HandleKind, Moment};
use crate::rules::{self, Fault};
use crate::text::Label;

/// Something that scripts hold by handle.
pub trait Object {
    const KIND: HandleKind;
}

/// A handle that was found to be live.
pub struct Handle<T> {
    pub id: HandleId,
    slot: u32,
    of: PhantomData<fn() -> T>,
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

#[derive(Default)]
struct Slots {
    generations: Vec<u32>,
    free: Vec<u32>,
    /// Where the resource of the last of this kind is among the changes, if those have not been taken since.
    last_resource: usize,
}

/// Where a new handle belongs.
#[derive(Clone, Copy, Default)]
pub struct Within {
    pub world: Option<HandleId>,
    pub owner: Option<HandleId>,
}

#[derive(Default)]
pub struct HandleTable {
    pub stories: Stories,
    forgotten: Entry,
    slots: [Slots; HandleKind::ALL.len()],
    pub changes: HandleChanges,
    /// Whether the capture is told. Findings tell their own stories, so only a window or a file needs that.
    pub is_watched: bool,
    limit: u32,
    live: u32,
    made_this_frame: u32,
}

impl HandleTable {
    pub fn new(limit: u32) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn begin_frame(&mut self) {
        self.made_this_frame = 0;
    }

    /// Asked before a script makes anything, so that a refusal changes nothing.
    #[inline]
    pub fn check_room(&self) -> Result<()> {
        // One call can make a whole level, so ids are not used to the last.
        const LAST_ID: u64 = (1 << HandleId::BITS) - (1 << 32);
        if self.live.max(self.made_this_frame) >= self.limit {
            Err(rules::over_limit::handles(self.limit))
        } else if self.stories.next_id().0 > LAST_ID {
            Err(rules::over_limit::serials("handles"))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn make<T: Object>(&mut self, resource: Label, within: Within, made: Moment) -> Handle<T> {
        self.make_as(T::KIND, resource, within, made)
    }

    #[inline(always)]
    pub fn make_as<T: Object>(&mut self, kind: HandleKind, resource: Label, within: Within, made: Moment) -> Handle<T> {
        let slots = &mut self.slots[T::KIND.index()];
        let slot = slots.free.pop().unwrap_or_else(|| {
            slots.generations.push(0);
            slots.generations.len() as u32 - 1
        });
        let generation = slots.generations[slot as usize];
        let Within { world, owner } = within;
        if self.is_watched {
            let resource = self.place_among_resources(T::KIND, &resource);
            self.changes.made.push(Birth { kind, slot, generation, resource, world, owner, made });
        }
        let id = self.stories.push(|| Entry { kind, resource, made, ended: None, slot, is_held: false });
        self.live += 1;
        self.made_this_frame += 1;
        Handle { id, slot, of: PhantomData }
    }

    #[inline(always)]
    fn place_among_resources(&mut self, kind: HandleKind, resource: &Label) -> u32 {
        let (resources, last) = (&mut self.changes.resources, &mut self.slots[kind.index()].last_resource);
        if !resources.get(*last).is_some_and(|known| resource.is(known)) {
            *last = resources.len();
            resources.push(resource.shared());
        }
        *last as u32
    }

    #[inline(always)]
    pub fn end<T: Object>(&mut self, handle: Handle<T>, ending: Ending) {
        self.stories.end(handle.id, ending);
        if self.is_watched {
            self.changes.ended.push((handle.id, ending));
        }
        let slots = &mut self.slots[T::KIND.index()];
        slots.generations[handle.slot as usize] += 1;
        slots.free.push(handle.slot);
        self.live -= 1;
    }

    pub fn newest(&self) -> Option<&Entry> {
        self.stories.newest()
    }

    pub fn rename(&mut self, id: HandleId, name: Arc<str>) {
        self.changes.renamed.pop_if(|(last, _)| *last == id);
        self.changes.renamed.push((id, name));
    }

    /// Gives nothing for one that is forgotten, or not made yet.
    pub fn find(&self, id: HandleId) -> Option<&Entry> {
        self.stories.get(id)
    }

    pub fn was_made(&self, id: HandleId) -> bool {
        id < self.stories.next_id()
    }

    /// One that is forgotten reads as dead, and of no known kind.
    #[inline]
    pub fn entry(&self, id: HandleId) -> &Entry {
        self.stories.get(id).unwrap_or(&self.forgotten)
    }

    #[inline]
    pub fn live<T: Object>(&self, id: HandleId) -> Option<Handle<T>> {
        let entry = self.stories.get(id)?;
        (entry.ended.is_none() && entry.kind.index() == T::KIND.index()).then_some(Handle {
            id,
            slot: entry.slot,
            of: PhantomData,
        })
    }

    #[inline]
    pub fn is_live(&self, id: HandleId) -> bool {
        self.stories.get(id).is_some_and(|entry| entry.ended.is_none())
    }

    /// The fault of using this handle now, if it is dead.
    pub fn death(&self, id: HandleId, now: Frame) -> Option<Fault> {
        let Some(entry) = self.stories.get(id) else { return Some(rules::dead_handle::forgotten(id, now)) };
        Some(rules::dead_handle::used(id, entry.kind, &entry.resource, entry.made, entry.ended?, now))
    }

    pub fn live_counts(&self) -> [u32; HandleKind::ALL.len()] {
        self.slots.each_ref().map(|slots| (slots.generations.len() - slots.free.len()) as u32)
    }

    pub fn take_changes(&mut self) -> HandleChanges {
        // The next frame is likely to be like this one.
        let (made, ended) = (Vec::with_capacity(self.changes.made.len()), Vec::with_capacity(self.changes.ended.len()));
        std::mem::replace(&mut self.changes, HandleChanges { made, ended, ..HandleChanges::default() })
    }
}

/// The live objects of one kind, each in its handle's slot.
pub struct Store<T>(Vec<Option<(HandleId, T)>>);

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Store<T> {
    #[inline(always)]
    pub fn insert(&mut self, handle: Handle<T>, object: T) {
        self.insert_with(handle, || object);
    }

    /// Builds it in its slot, which spares a large object two copies.
    #[inline(always)]
    pub fn insert_with(&mut self, handle: Handle<T>, build: impl FnOnce() -> T) -> &mut T {
        let slot = handle.slot as usize;
        if slot >= self.0.len() {
            self.make_room_for(slot);
        }
        // The slot is empty, and to drop what it had would make the compiler build the object elsewhere.
        std::mem::forget(self.0[slot].replace((handle.id, build())));
        &mut self[handle]
    }

    #[cold]
    fn make_room_for(&mut self, slot: usize) {
        self.0.resize_with(slot + 1, || None);
    }

    pub fn remove(&mut self, handle: Handle<T>) -> T {
        self.0[handle.slot as usize].take().map_or_else(|| outlived(), |(_, object)| object)
    }

    /// As `remove`, without moving it.
    #[inline]
    pub fn discard(&mut self, handle: Handle<T>) {
        self.0[handle.slot as usize] = None;
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        let filled = (0..).zip(&self.0).filter_map(|(slot, object)| Some((slot, object.as_ref()?)));
        filled.map(|(slot, (id, object))| (Handle { id: *id, slot, of: PhantomData }, object))
    }

    /// The objects that pass the test, oldest first.
    pub fn matching(&self, wanted: impl Fn(&T) -> bool) -> Vec<Handle<T>> {
        let mut handles: Vec<_> = self.iter().filter(|(_, object)| wanted(object)).map(|(handle, _)| handle).collect();
        handles.sort_by_key(|handle| handle.id);
        handles
    }
}

impl<T> Index<Handle<T>> for Store<T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: Handle<T>) -> &T {
        self.0[handle.slot as usize].as_ref().map_or_else(|| outlived(), |(_, object)| object)
    }
}

impl<T> IndexMut<Handle<T>> for Store<T> {
    #[inline]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        self.0[handle.slot as usize].as_mut().map_or_else(|| outlived(), |(_, object)| object)
    }
}

fn outlived() -> ! {
    unreachable!("the engine kept a handle past its object's end")
}
