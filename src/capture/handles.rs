//! What is recorded of a handle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::holders::Reach;
use super::place::{Frame, Moment};
use super::store::Item;
use super::type_name::TypeName;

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
    Other(TypeName),
}

impl HandleKind {
    /// Stands for all the other types.
    pub const OTHER: Self = Self::Other(TypeName::OTHER);
    pub const FORGOTTEN: Self = Self::Other(TypeName::FORGOTTEN);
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
    #[inline]
    pub fn at(moment: Moment) -> Self {
        Self { moment, cause: Cause::Call }
    }

    /// The same ending, for what an owner takes along.
    #[inline]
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
        // A page that comes back from disk shares no names.
        32 + self.resource.len() + self.names.len() * 64 + self.reach.len() * 16
    }
}

impl HandleRecord {
    /// Its ending, if that had come by the end of `frame`.
    pub fn ended_by(&self, frame: Frame) -> Option<Ending> {
        self.ended.filter(|ending| ending.moment.frame <= frame)
    }

    /// Whether it was alive as `frame` ended, or dead and held at the last scan. It must have been made by then.
    pub fn is_present_at(&self, frame: Frame) -> bool {
        self.ended_by(frame).is_none() || self.reach_at(frame) == Some(Reach::HeldDead)
    }

    /// The last frame in which that can have changed.
    pub(super) fn last_change(&self) -> Frame {
        let scanned = self.reach.last().map(|(frame, _)| *frame);
        self.ended.map(|ending| ending.moment.frame).max(scanned).unwrap_or_default()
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
#[derive(Clone, Copy, Default)]
pub struct Birth {
    pub kind: HandleKind,
    pub slot: u32,
    pub generation: u32,
    /// Its place in [`HandleChanges::resources`].
    pub resource: u32,
    pub world: Option<HandleId>,
    pub owner: Option<HandleId>,
    pub made: Moment,
}

#[derive(Default)]
pub struct HandleChanges {
    pub made: Vec<Birth>,
    /// Those that are made one after another share one, which spares two threads fighting over its count.
    pub resources: Vec<Arc<str>>,
    pub ended: Vec<(HandleId, Ending)>,
    pub renamed: Vec<(HandleId, Arc<str>)>,
    pub first_data: Vec<HandleId>,
    /// Present if the heap was scanned: what has changed since the scan before.
    pub reach: Option<Vec<(HandleId, Option<Reach>)>>,
}
