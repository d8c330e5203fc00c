//! The resources that scripts have named, and the packages that hold them.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Index;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::users::Users;
use crate::capture::{AssetId, HandleKind, Moment};
use crate::engine::core::{Charge, Object};
use crate::project::{FileError, ResourceKey, UnitDescription};
use crate::text::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceId(pub(super) usize);

#[derive(Default)]
pub struct Resource {
    pub key: ResourceKey,
    /// As the disk spells it, or else as the first script did.
    pub name: Label,
    pub(super) on_disk: bool,
    pub exists: bool,
    /// Whether it has a file that nothing has read yet.
    pub(super) is_unread: bool,
    /// Whether it can be used only while a package holds it.
    pub(super) gated: bool,
    /// How many flushed packages hold it.
    pub flushed: u32,
    pub(super) autoloaded: bool,
    /// Units, levels and guis.
    pub(super) users: Users,
    pub(super) effects: Users,
    /// Whether a known package lists it.
    pub(super) is_listed: bool,
    /// A package that would make it usable.
    pub listed_by: OnceCell<Option<String>>,
    pub(super) unit: Option<Rc<UnitDescription>>,
}

#[derive(Default)]
pub struct Resources {
    all: Vec<Resource>,
    /// The places of those that were swept away.
    free: Vec<ResourceId>,
    /// For the names, and for what is kept of each package.
    pub(super) charge: Charge,
    bytes_after_sweep: usize,
    pub(super) by_key: FxHashMap<ResourceKey, ResourceId>,
    /// Units by the very bytes that scripts give, which spares decoding and normalizing them at each spawn.
    pub(super) unit_spellings: FxHashMap<Box<[u8]>, ResourceId>,
    pub bundles: FxHashMap<ResourceKey, Rc<Bundle>>,
    pub(super) package_spellings: FxHashMap<Box<[u8]>, Rc<Bundle>>,
    /// What all the units that have no file share.
    pub(super) plain_unit: Option<Rc<UnitDescription>>,
}

impl Index<ResourceId> for Resources {
    type Output = Resource;

    #[inline]
    fn index(&self, id: ResourceId) -> &Resource {
        &self.all[id.0]
    }
}

/// With its places in the tables. Its text is there three times.
fn name_bytes(key: &ResourceKey) -> usize {
    400 + 3 * key.name.len()
}

pub(super) fn spelling_bytes(spelling: &[u8]) -> usize {
    64 + spelling.len()
}

impl Resources {
    #[inline]
    pub fn get_mut(&mut self, id: ResourceId) -> &mut Resource {
        &mut self.all[id.0]
    }

    /// Gives whether this is the first reading of its file.
    pub(super) fn begin_reading(&mut self, id: ResourceId) -> bool {
        std::mem::take(&mut self.all[id.0].is_unread)
    }

    pub(super) fn add(&mut self, resource: Resource) -> ResourceId {
        let id = self.free.pop().unwrap_or(ResourceId(self.all.len()));
        self.by_key.insert(resource.key.clone(), id);
        self.charge.add(name_bytes(&resource.key));
        match self.all.get_mut(id.0) {
            Some(place) => *place = resource,
            None => self.all.push(resource),
        }
        id
    }

    /// Sweeps once the names have doubled.
    pub fn sweep_if_crowded(&mut self) {
        const LEAST_BYTES: usize = 1 << 20;
        if self.charge.bytes() >= LEAST_BYTES.max(2 * self.bytes_after_sweep) {
            self.sweep();
        }
    }

    /// Between calls: lets go of the names that would be the same if they were named anew.
    pub fn sweep(&mut self) {
        let is_kept = |id: &ResourceId| {
            let Resource { on_disk, is_listed, autoloaded, users, effects, .. } = &self.all[id.0];
            *on_disk || *is_listed || *autoloaded || users.count() > 0 || effects.count() > 0
        };
        for (spelling, _) in self.unit_spellings.extract_if(|_, id| !is_kept(id)) {
            self.charge.subtract(spelling_bytes(&spelling));
        }
        for (key, id) in Vec::from_iter(self.by_key.extract_if(|_, id| !is_kept(id))) {
            self.charge.subtract(name_bytes(&key));
            self.all[id.0] = Resource::default();
            self.free.push(id);
        }
        self.bytes_after_sweep = self.charge.bytes();
    }

    /// From now on the resource needs a package, though the game's data is not at hand.
    #[inline]
    pub fn gate(&mut self, id: ResourceId) {
        let resource = &mut self.all[id.0];
        resource.gated = resource.gated || !resource.key.is_core();
    }
}

/// What a package holds. Every handle to that package shares it.
pub struct Bundle {
    pub(super) name: Label,
    pub(super) asset: AssetId,
    pub(super) parts: Arc<[AssetId]>,
    pub(super) resources: Vec<ResourceId>,
    /// Without the game's data, the resources that go by the package's own name.
    pub(super) namesakes: Vec<ResourceId>,
    pub(super) broken: Vec<FileError>,
    pub(super) last_unloaded: Cell<Option<Moment>>,
    /// The reference that was dropped then.
    pub(super) last_reference: RefCell<Option<String>>,
}

impl Bundle {
    #[inline]
    pub(super) fn assets(&self) -> impl Iterator<Item = AssetId> {
        [self.asset].into_iter().chain(self.parts.iter().copied())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Idle,
    Requested(Moment),
    Flushed,
}

pub struct Package {
    pub(super) bundle: Rc<Bundle>,
    pub(super) stage: Stage,
    /// The engine loads the boot package itself, so it is nobody's leak.
    pub is_boot: bool,
    /// The name under which a mod asked the game's package manager for it.
    pub reference: Option<String>,
}

impl Object for Package {
    const KIND: HandleKind = HandleKind::Package;
}
