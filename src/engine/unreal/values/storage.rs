//! Where values live. Each struct, string and container is a node with an address of its own.
//!
//! References count their node, so none can outlive its memory. Whether the engine's would have
//! is a separate question, which a [`Watch`] answers.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::keyed::Keyed;
use super::places::Key;
use super::types::{Shape, Strength, TextKind, Type};
use crate::capture::{HandleId, Moment, StorageId};
use crate::engine::core::Charge;
use crate::project::AssetPath;

thread_local! {
    // A run has its thread to itself.
    static NODES_MADE: Cell<u64> = const { Cell::new(0) };
}

/// Cloning one shares its node. [`Val::copy`] copies.
#[derive(Clone)]
pub enum Val {
    Number(f64),
    Integer(i64),
    Bool(bool),
    Object(Option<HandleId>),
    Node(Rc<Node>),
}

pub enum Data {
    Text(String),
    Fields(Vec<Val>),
    /// An array's elements, or an optional's one.
    Items(Vec<Val>),
    Keyed(Box<Keyed<Val>>),
    Pointer(Option<HandleId>),
    /// A path, and the object if it is one that no path can lead to.
    Soft(Box<(AssetPath, Option<HandleId>)>),
}

impl Data {
    #[inline(always)]
    pub(super) fn own_bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Fields(values) | Self::Items(values) => values.capacity() * size_of::<Val>(),
            Self::Keyed(keyed) => keyed.len() * 128,
            Self::Soft(soft) => size_of_val(&**soft) + soft.0.package.len(),
            Self::Pointer(_) => 0,
        }
    }
}

/// Learns of a container's next change.
pub type Watch = Rc<OnceCell<Moment>>;

pub struct Node {
    pub id: StorageId,
    pub of: Type,
    pub data: RefCell<Data>,
    /// For references into it, and for loops over it.
    pub(super) shape_watch: Cell<Option<Watch>>,
    pub(super) length_watch: Cell<Option<Watch>>,
    /// Counts the writes made through it as a root.
    pub(super) version: Cell<u64>,
    charge: Charge,
}

impl Node {
    /// About what one value takes here.
    pub const PART_BYTES: u64 = size_of::<Self>() as u64 + 32;

    pub fn new(of: &Type, data: Data) -> Rc<Self> {
        NODES_MADE.set(NODES_MADE.get() + 1);
        let (shape_watch, length_watch, version, charge) = Default::default();
        let (id, of, data) = (StorageId(NODES_MADE.get()), of.clone(), RefCell::new(data));
        let node = Self { id, of, data, shape_watch, length_watch, version, charge };
        node.recharge();
        Rc::new(node)
    }

    pub fn zeroed(of: &Type) -> Rc<Self> {
        Self::new(
            of,
            match &of.shape {
                Shape::Struct(fields) => Data::Fields(fields.iter().map(|field| Val::zeroed(&field.of)).collect()),
                Shape::Text(_) => Data::Text(String::new()),
                Shape::Map(..) | Shape::Set(_) => Data::Keyed(Box::default()),
                Shape::Pointer(..) => Data::Pointer(None),
                Shape::Soft { .. } => Data::Soft(Box::default()),
                _ => Data::Items(Vec::new()),
            },
        )
    }

    #[inline]
    pub fn recharge(&self) {
        self.charge(self.data.borrow().own_bytes());
    }

    #[inline(always)]
    pub(super) fn charge(&self, own_bytes: usize) {
        self.charge.set(own_bytes + Self::PART_BYTES as usize);
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &*self.data.borrow() {
            Data::Fields(values) | Data::Items(values) => values.len(),
            Data::Keyed(keyed) => keyed.len(),
            Data::Text(_) | Data::Pointer(_) | Data::Soft(_) => 0,
        }
    }

    /// A field or an element, by its place.
    #[inline(always)]
    pub fn part(&self, index: usize) -> Option<Val> {
        match &*self.data.borrow() {
            Data::Fields(values) | Data::Items(values) => values.get(index).cloned(),
            _ => None,
        }
    }

    pub fn text(&self) -> String {
        if let Data::Text(text) = &*self.data.borrow() { text.clone() } else { String::new() }
    }

    /// Ends every reference into it, and if it gained or lost elements, every loop over it.
    pub fn reshaped(&self, length_changed: bool, now: Moment) {
        self.tell_watches(length_changed, now);
        self.recharge();
    }

    #[inline(always)]
    pub(super) fn tell_watches(&self, length_changed: bool, now: Moment) {
        if let Some(watch) = self.shape_watch.take() {
            watch.get_or_init(|| now);
        }
        if length_changed && let Some(watch) = self.length_watch.take() {
            watch.get_or_init(|| now);
        }
    }

    /// A deep copy, but for objects, which copy as pointers.
    pub fn copy(&self) -> Rc<Self> {
        let data = match &*self.data.borrow() {
            Data::Text(text) => Data::Text(text.clone()),
            Data::Fields(values) => Data::Fields(values.iter().map(Val::copy).collect()),
            Data::Items(values) => Data::Items(values.iter().map(Val::copy).collect()),
            Data::Keyed(keyed) => Data::Keyed(Box::new(keyed.copy_with(Val::copy))),
            Data::Pointer(target) => Data::Pointer(*target),
            Data::Soft(soft) => Data::Soft(soft.clone()),
        };
        Self::new(&self.of, data)
    }

    /// Takes the contents of a fresh copy. The addresses stay, so references see the new value.
    pub fn overwrite(&self, fresh: &Self, now: Moment) {
        let (length, data) = (self.len(), fresh.data.replace(Data::Pointer(None)));
        match (&mut *self.data.borrow_mut(), data) {
            (Data::Fields(mine), Data::Fields(theirs)) => {
                for (mine, theirs) in mine.iter_mut().zip(theirs) {
                    mine.assign(theirs, now);
                }
            }
            (mine, theirs) => *mine = theirs,
        }
        if self.of.is_container() { self.reshaped(length != self.len(), now) } else { self.recharge() }
    }

    /// Assigns to a field or an element that is known to exist.
    pub fn set_part(&self, index: usize, fresh: Val, now: Moment) {
        if let Data::Fields(values) | Data::Items(values) = &mut *self.data.borrow_mut() {
            values[index].assign(fresh, now);
        }
    }

    /// Its size in the engine, with what it owns on the heap.
    pub fn bytes(&self) -> u64 {
        let of = |value: &Val, of: &Type| if let Val::Node(node) = value { node.bytes() } else { of.bytes };
        let owned = match (&*self.data.borrow(), &self.of.shape) {
            (Data::Fields(values), Shape::Struct(fields)) => {
                return values.iter().zip(fields).map(|(value, field)| of(value, &field.of)).sum();
            }
            (Data::Text(text), Shape::Text(TextKind::String)) => 2 * text.len() as u64,
            (Data::Items(values), Shape::Array(element) | Shape::Optional(element)) => {
                values.iter().map(|value| of(value, element)).sum()
            }
            (Data::Keyed(keyed), Shape::Set(element)) => keyed.iter().map(|(key, _)| of(key, element)).sum(),
            (Data::Keyed(keyed), Shape::Map(keys, values)) => {
                keyed.iter().map(|(key, value)| of(key, keys) + of(value, values)).sum()
            }
            _ => 0,
        };
        self.of.bytes + owned
    }

    /// Visits the objects that it keeps alive.
    pub fn hard_references(&self, visit: &mut impl FnMut(HandleId)) {
        if !self.of.holds_objects {
            return;
        }
        let mut within = |value: &Val| value.hard_references(visit);
        match &*self.data.borrow() {
            Data::Fields(values) | Data::Items(values) => {
                for item in values.iter() {
                    within(item);
                }
            }
            Data::Keyed(keyed) => {
                for item in keyed.iter().flat_map(|(key, value)| [key, value]) {
                    within(item);
                }
            }
            Data::Pointer(target) if matches!(self.of.shape, Shape::Pointer(Strength::Hard, _)) => {
                within(&Val::Object(*target))
            }
            Data::Pointer(_) | Data::Text(_) | Data::Soft(_) => {}
        }
    }
}

/// Without SSE4, `fract` is a call.
#[inline(always)]
fn is_whole(number: f64) -> bool {
    number as i64 as f64 == number || number.fract() == 0.0
}

impl Val {
    pub fn zeroed(of: &Type) -> Self {
        match of.shape {
            Shape::Int(..) => Self::Integer(0),
            Shape::Float => Self::Number(0.0),
            Shape::Bool => Self::Bool(false),
            Shape::Object(_) | Shape::Subclass(_) => Self::Object(None),
            _ => Self::Node(Node::zeroed(of)),
        }
    }

    /// Gives nothing unless the type can hold it.
    #[inline(always)]
    pub fn of_number(number: f64, of: &Type) -> Option<Self> {
        match of.shape {
            Shape::Float => Some(Self::Number(number)),
            Shape::Int(least, most) if (least..=most).contains(&number) && is_whole(number) => {
                Some(Self::Integer(number as i64))
            }
            _ => None,
        }
    }

    pub fn copy(&self) -> Self {
        if let Self::Node(node) = self { Self::Node(node.copy()) } else { self.clone() }
    }

    pub fn hard_references(&self, visit: &mut impl FnMut(HandleId)) {
        match self {
            Self::Object(Some(id)) => visit(*id),
            Self::Node(node) => node.hard_references(visit),
            _ => {}
        }
    }

    pub fn assign(&mut self, fresh: Self, now: Moment) {
        match (self, fresh) {
            (Self::Node(mine), Self::Node(fresh)) => mine.overwrite(&fresh, now),
            (mine, fresh) => *mine = fresh,
        }
    }

    /// The same for values that are equal.
    #[inline(always)]
    pub fn key(&self) -> Key {
        match self {
            // Adding 0 turns -0 into 0.
            Self::Number(number) => Key::Bits((number + 0.0).to_bits()),
            Self::Integer(integer) => Key::Bits(*integer as u64),
            Self::Bool(flag) => Key::Bits((*flag).into()),
            Self::Object(target) => Key::Bits(target.map_or(u64::MAX, |id| id.0)),
            Self::Node(node) => Self::key_of(node),
        }
    }

    fn key_of(node: &Node) -> Key {
        match &*node.data.borrow() {
            Data::Text(text) if matches!(node.of.shape, Shape::Text(TextKind::Name)) => {
                Key::Text(text.to_lowercase().into())
            }
            Data::Text(text) => Key::Text(text.as_str().into()),
            Data::Fields(values) | Data::Items(values) => Key::List(values.iter().map(Self::key).collect()),
            Data::Keyed(keyed) => {
                let mut pairs: Vec<Key> =
                    keyed.iter().map(|(key, value)| Key::List([key.key(), value.key()].into())).collect();
                pairs.sort();
                Key::List(pairs.into())
            }
            Data::Pointer(target) => Self::Object(*target).key(),
            Data::Soft(soft) => {
                Key::List([Key::Text(soft.0.to_string().to_lowercase().into()), Self::Object(soft.1).key()].into())
            }
        }
    }
}
