//! All that lives in Unreal. Each file beside this adds what can be done with objects or with assets.

use std::rc::Weak;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::assets::{AssetState, Target};
use super::values::{ClassId, Node, Ref, Types, ValueLedger};
use crate::capture::{AssetId, HandleId, HandleKind, Site, Subject};
use crate::engine::core::{Handle, Object, Store};

#[derive(Default)]
pub struct Unreal {
    pub types: Types,
    pub values: ValueLedger,
    pub objects: Store<UObject>,
    pub assets: AssetState,
    /// For a host: what a finding about each of these would take for granted.
    pub doubts: FxHashMap<Subject, String>,
    pub(super) classes: Classes,
}

pub struct UObject {
    pub class: ClassId,
    /// The class that it is, if it is one.
    pub stands_for: Option<ClassId>,
    pub outer: Option<HandleId>,
    pub name: Arc<str>,
    pub fields: Ref,
    /// The asset that it is, or is the class or the defaults of.
    pub asset: Option<Target>,
    /// The output of each `AsyncLoadAsset` node, by the node's line.
    pub cached: Vec<(Site, AssetId)>,
    /// The line that first handed it to Lua, for as long as Lua holds it.
    pub obtained: Option<Site>,
    /// The results of `UnLua.Ref`.
    pub pins: Vec<Weak<Node>>,
    /// Whether the stock game keeps it.
    pub is_rooted: bool,
    /// What its made-up properties hold, by their names.
    pub held: IndexMap<Box<str>, HandleId>,
}

impl Object for UObject {
    const KIND: HandleKind = HandleKind::Object;
}

#[derive(Default)]
pub struct Classes {
    /// Made when a script first needs them.
    pub(super) objects: IndexMap<ClassId, Handle<UObject>>,
    pub(super) defaults: IndexMap<ClassId, HandleId>,
    pub(super) instances_made: FxHashMap<ClassId, u32>,
}

impl Classes {
    /// Those that scripts declared and the engine's own, with their defaults, which are never freed.
    pub fn declared(&self) -> impl Iterator<Item = HandleId> {
        self.objects.values().map(|class| class.id).chain(self.defaults.values().copied())
    }
}
