//! What a script holds: a way to a node, with what it may do there and until when.

use std::cell::Cell;
use std::rc::Rc;

use super::storage::{Data, Node, Val, Watch};
use super::types::Shape;
use crate::capture::{HandleId, Moment, Phase, StorageId};
use crate::engine::core::Result;
use crate::rules;

/// A value that is part of no other. References keep it alive.
pub struct Root {
    pub node: Rc<Node>,
    pub made: Moment,
    /// The object whose fields these are.
    pub object: Option<HandleId>,
    pub copy_of: Option<StorageId>,
    /// If it is a copy that looks like the original, so that a write to it may be meant for that.
    pub copied_from: Option<CopiedFrom>,
    pub unread_write: Cell<Option<(Moment, Phase)>>,
    /// Whether the running call reads it only to print it, which saves no write.
    pub is_printed: Cell<bool>,
    /// In a host, its memory can go while references to it remain.
    pub ended: Cell<Option<(RootEnd, Moment)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CopiedFrom {
    Container,
    Result,
}

#[derive(Clone, Copy)]
pub enum RootEnd {
    /// It was a parameter, and the call has returned.
    Returned,
    /// Lua owned it, and has collected it.
    Collected,
}

#[derive(Clone)]
pub enum Step {
    Field(Rc<str>),
    /// From 1.
    Index(usize),
    Key(Val),
    /// An optional's value, a set's element or a map's key.
    Inside,
}

/// One step on the way from the root.
pub struct PathSegment {
    pub before: Option<Rc<PathSegment>>,
    pub step: Step,
    /// For a step into a container: its next change, and the container.
    guard: Option<(Watch, Rc<Node>)>,
    /// For a step into a map: the removal of that one entry.
    removal: Option<Watch>,
    made: Moment,
}

#[derive(Clone)]
pub struct Ref {
    pub root: Rc<Root>,
    pub node: Rc<Node>,
    pub way: Option<Rc<PathSegment>>,
    /// Where it became const, if it is. Behind a pointer, so that a reference fits in registers.
    pub const_since: Option<Rc<Moment>>,
}

pub fn segments(way: &Option<Rc<PathSegment>>) -> impl Iterator<Item = &PathSegment> {
    std::iter::successors(way.as_deref(), |segment| segment.before.as_deref())
}

impl PathSegment {
    /// The container that has changed since this step was taken, and when.
    pub fn broken(&self) -> Option<(&Node, Moment)> {
        let (watch, container) = self.guard.as_ref()?;
        Some((&**container, *watch.get().or_else(|| self.removal.as_ref()?.get())?))
    }
}

fn watch(slot: &Cell<Option<Watch>>) -> Watch {
    let watch = slot.take().unwrap_or_default();
    slot.set(Some(watch.clone()));
    watch
}

impl Ref {
    fn of(root: Root) -> Self {
        Self { node: root.node.clone(), root: Rc::new(root), way: None, const_since: None }
    }

    fn plain_root(node: Rc<Node>, made: Moment) -> Root {
        let (unread_write, is_printed, ended) = Default::default();
        Root { node, made, object: None, copy_of: None, copied_from: None, unread_write, is_printed, ended }
    }

    pub fn new(node: Rc<Node>, made: Moment) -> Self {
        Self::of(Self::plain_root(node, made))
    }

    pub fn to_fields(object: HandleId, fields: Rc<Node>, made: Moment) -> Self {
        Self::of(Root { object: Some(object), ..Self::plain_root(fields, made) })
    }

    pub fn to_copy(copy: Rc<Node>, copy_of: StorageId, copied_from: Option<CopiedFrom>, made: Moment) -> Self {
        Self::of(Root { copy_of: Some(copy_of), copied_from, ..Self::plain_root(copy, made) })
    }

    pub fn into_part(self, part: Rc<Node>, step: Step, now: Moment) -> Self {
        let removal = matches!(step, Step::Key(_)).then(|| watch(&part.shape_watch));
        let guard = self.node.of.is_container().then(|| (watch(&self.node.shape_watch), self.node));
        Self {
            node: part,
            way: Some(Rc::new(PathSegment { before: self.way, step, guard, removal, made: now })),
            ..self
        }
    }

    pub fn into_const(self, is_const: bool, now: Moment) -> Self {
        Self { const_since: self.const_since.or_else(|| is_const.then(|| Rc::new(now))), ..self }
    }

    #[inline(always)]
    pub fn check_not_dangling(&self) -> Result<()> {
        if self.way.is_none() && self.root.ended.get().is_none() { Ok(()) } else { self.check_whole_way() }
    }

    fn check_whole_way(&self) -> Result<()> {
        if let Some((how, ended)) = self.root.ended.get() {
            let word = match how {
                RootEnd::Returned => rules::dangling_ref::parameter,
                RootEnd::Collected => rules::dangling_ref::field,
            };
            return Err(word(&self.node.of.name, self.root.node.id, self.root.made, ended));
        }
        let outermost = segments(&self.way).filter_map(|segment| Some((segment.made, segment.broken()?))).last();
        outermost.map_or(Ok(()), |(made, (container, ended))| {
            Err(rules::dangling_ref::used(&self.node.of.name, &container.of.name, self.root.node.id, made, ended))
        })
    }

    #[inline]
    pub fn check_writable(&self) -> Result<()> {
        self.const_since
            .as_ref()
            .map_or(Ok(()), |since| Err(rules::const_write::written(&self.node.of.name, self.root.node.id, **since)))
    }

    #[inline]
    pub fn note_read(&self) {
        if !self.root.is_printed.get() {
            self.root.unread_write.set(None);
        }
    }

    #[inline]
    pub fn note_write(&self, now: Moment, phase: Phase) {
        self.root.node.version.update(|version| version + 1);
        if self.root.copied_from.is_some() {
            self.root.unread_write.update(|earlier| earlier.or(Some((now, phase))));
        }
    }
}

/// A loop over a container.
#[derive(Clone)]
pub struct Cursor {
    pub container: Rc<Ref>,
    place: usize,
    watch: Watch,
    began: Moment,
}

impl Cursor {
    pub fn new(container: Ref, began: Moment) -> Self {
        Self { watch: watch(&container.node.length_watch), container: Rc::new(container), place: 0, began }
    }

    /// The next key and value. A set's element is both.
    pub fn advance(&mut self, now: Moment) -> Result<Option<(Val, Val, Step)>> {
        let node = &self.container.node;
        if let Some(change) = self.watch.get() {
            return Err(rules::changed_while_iterating::advanced(
                &node.of.name,
                self.container.root.node.id,
                self.began,
                *change,
                now,
            ));
        }
        self.container.check_not_dangling()?;
        Ok(match &*node.data.borrow() {
            Data::Items(items) => items.get(self.place).map(|item| {
                self.place += 1;
                (Val::Integer(self.place as i64), item.clone(), Step::Index(self.place))
            }),
            Data::Keyed(keyed) => keyed.next_from(self.place).map(|((key, value), after)| {
                self.place = after;
                let is_set = matches!(node.of.shape, Shape::Set(_));
                (key.clone(), if is_set { key } else { value }.clone(), Step::Key(key.clone()))
            }),
            _ => None,
        })
    }
}
