//! What is known of the assets that scripts have asked for, and of their requests.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::values::ClassId;
use crate::capture::{AssetId, HandleId, Hold, LuaRef, Moment};

/// An asset, or the class that it generates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub asset: AssetId,
    pub is_class: bool,
}

/// The objects that an asset can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Object,
    Class,
    Defaults,
}

/// An asset that is in memory or on its way.
#[derive(Default)]
pub struct Loaded {
    /// By `Part`. Each is made when a script first needs it.
    pub objects: [Option<HandleId>; 3],
    /// Whether a script asked for it by name, or laid hands on it.
    pub touched: bool,
    pub holds: Vec<Hold>,
}

#[derive(Default)]
pub struct AssetState {
    pub loaded: IndexMap<AssetId, Loaded>,
    /// The requests whose userdata has not been collected, by number.
    pub handles: BTreeMap<u32, Rc<Request>>,
    /// The requests that have not called back yet, in the order in which they were made.
    pub pending: BTreeMap<u64, Rc<Request>>,
    /// Those of them that have to be looked at, each with how many of its targets are known to be there.
    pub(super) unexamined: Vec<(u64, usize)>,
    /// The others, by the asset that each waits for.
    pub(super) waiting: FxHashMap<AssetId, Vec<(u64, usize)>>,
    pub(super) serials: u64,
    /// Those of them that have yet to call back in this frame.
    pub due: VecDeque<Rc<Request>>,
    /// What the user loaded from the window.
    pub pinned: IndexSet<AssetId>,
    /// Whether who holds what may have changed since it was last worked out.
    pub is_stirred: bool,
    pub class_assets: FxHashMap<ClassId, AssetId>,
    pub(super) classes: FxHashMap<(AssetId, bool), ClassId>,
    pub(super) absent: FxHashMap<String, AssetId>,
    pub(super) loads: Vec<Load>,
    pub(super) requests_made: u32,
}

#[derive(Clone, Copy)]
pub struct Callback {
    pub function: LuaRef,
    /// For the Blueprint node: the object on which its result stays cached.
    pub node_owner: Option<HandleId>,
}

pub struct Request {
    pub requested: Moment,
    /// A combined handle's are its children's.
    pub targets: Vec<Target>,
    /// For a combined handle: the plain handles under it.
    pub children: Vec<Rc<Request>>,
    pub is_released: Cell<bool>,
    pub is_cancelled: Cell<bool>,
    pub(super) callback: Cell<Option<Callback>>,
    pub(super) priority: i32,
    pub(super) serial: u64,
}

impl Request {
    pub fn is_active(&self) -> bool {
        !self.is_released.get() && !self.is_cancelled.get()
    }

    /// The function that it has yet to call.
    pub fn callback(&self) -> Option<LuaRef> {
        self.callback.get().map(|callback| callback.function)
    }

    /// The plain handles that it stands for.
    pub fn leaves(self: &Rc<Self>) -> &[Rc<Self>] {
        if self.children.is_empty() { std::slice::from_ref(self) } else { &self.children }
    }
}

/// A request that brought more than it named.
pub struct Load {
    pub(super) root: AssetId,
    pub(super) brought: Vec<AssetId>,
    pub(super) requested: Moment,
}
