//! Every handle that ever lived, with its lifetime.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::place::index_type;
use super::{Frame, Moment, Timeline};

index_type! {
    /// Never reused, unlike the slot that the object occupies.
    HandleId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HandleKind {
    Unit,
    Actor,
    Level,
    Package,
    World,
    /// Unreal's objects and classes.
    Object,
}

impl HandleKind {
    pub const ALL: [Self; 6] = [Self::Unit, Self::Actor, Self::Level, Self::Package, Self::World, Self::Object];

    /// The name of its Lua table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unit => "Unit",
            Self::Actor => "Actor",
            Self::Level => "Level",
            Self::Package => "ResourcePackage",
            Self::World => "World",
            Self::Object => "Object",
        }
    }

    /// The engine's word for ending one.
    pub fn ended_verb(self) -> &'static str {
        match self {
            Self::Package | Self::World => "released",
            Self::Unit | Self::Actor | Self::Level => "destroyed",
            Self::Object => "marked as garbage",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub moment: Moment,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Call,
    /// A call that was aimed at its owner, of this kind.
    Owner(HandleKind),
    Collection,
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
        if self.cause == Cause::Collection { "collected" } else { kind.ended_verb() }
    }

    /// What the line that it points to does not say.
    pub fn reason(self) -> Option<String> {
        match self.cause {
            Cause::Call => None,
            Cause::Owner(owner) => Some(format!("with its {}", owner.name().to_lowercase())),
            Cause::Collection => Some("for want of a hard reference".to_owned()),
        }
    }
}

#[derive(Clone, Debug)]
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
    pub ended: Option<Ending>,
}

impl HandleRecord {
    /// Its ending, if that had come by the end of `frame`.
    pub fn ended_by(&self, frame: Frame) -> Option<Ending> {
        self.ended.filter(|ending| ending.moment.frame <= frame)
    }
}

#[derive(Default)]
pub struct HandleChanges {
    pub made: Vec<HandleRecord>,
    pub ended: Vec<(HandleId, Ending)>,
    pub renamed: Vec<(HandleId, Frame, Arc<str>)>,
}

#[derive(Default)]
pub struct Handles {
    records: Vec<HandleRecord>,
    names: FxHashMap<HandleId, Timeline<Arc<str>>>,
}

impl std::ops::Index<HandleId> for Handles {
    type Output = HandleRecord;

    fn index(&self, id: HandleId) -> &HandleRecord {
        &self.records[id.index()]
    }
}

impl Handles {
    pub(super) fn apply(&mut self, changes: HandleChanges) {
        self.records.extend(changes.made);
        for (id, ending) in changes.ended {
            self.records[id.index()].ended = Some(ending);
        }
        for (id, frame, name) in changes.renamed {
            self.names.entry(id).or_default().push(frame, name);
        }
    }

    pub fn get(&self, id: HandleId) -> Option<&HandleRecord> {
        self.records.get(id.index())
    }

    /// The handles made up to the end of `frame`, dead or alive.
    pub fn made_by(&self, frame: Frame) -> impl Iterator<Item = (HandleId, &HandleRecord)> {
        let count = self.records.partition_point(|record| record.made.frame <= frame);
        (0..).map(HandleId).zip(&self.records[..count])
    }

    /// The name that a level or a script had given it by the end of `frame`.
    pub fn name_at(&self, id: HandleId, frame: Frame) -> Option<&str> {
        self.names.get(&id)?.at(frame).map(|name| &**name)
    }
}
