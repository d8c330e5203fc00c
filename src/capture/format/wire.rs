//! How a working type crosses to the format and back, and the crossings that need no thought.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::text::Name;

/// How long the tables are that the entries so far have filled.
#[derive(Default)]
pub struct Lengths {
    pub frames: usize,
    pub files: usize,
    pub stacks: usize,
    pub findings: usize,
    pub handles: usize,
    pub userdata_lines: usize,
    pub value_lines: usize,
    pub assets: usize,
}

/// A working type, with its form in the latest version.
pub trait Wired: Sized {
    type Wire;

    fn to_wire(&self) -> Self::Wire;

    /// Gives nothing if it has an id past the end of its table.
    fn from_wire(wire: Self::Wire, lengths: &Lengths) -> Option<Self>;
}

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Wired for $type {
            type Wire = Self;

            fn to_wire(&self) -> Self {
                Clone::clone(self)
            }

            fn from_wire(wire: Self, _: &Lengths) -> Option<Self> {
                Some(wire)
            }
        }
    )*};
}
unchanged!(bool, u8, u32, u64, usize, i64, f64, String, Arc<str>, serde_bytes::ByteBuf);
unchanged!([u32; 3], [f32; 3], [f32; 4], [[f32; 4]; 4]);

/// Gives the two ways across as expressions.
macro_rules! wired {
    ($([$($bounds:tt)*] $type:ty => $wire:ty, |$value:ident| $to:expr, |$from:pat_param, $lengths:pat_param| $back:expr;)*) => {$(
        impl<$($bounds)*> Wired for $type {
            type Wire = $wire;

            fn to_wire(&self) -> Self::Wire {
                let $value = self;
                $to
            }

            fn from_wire($from: Self::Wire, $lengths: &Lengths) -> Option<Self> {
                $back
            }
        }
    )*};
}
pub(super) use wired;

wired! {
    [] Name => String, |name| name.as_str().to_owned(), |text, _| Some(Self::new(&text));
    [] &'static str => String, |text| (*text).to_owned(), |text, _| Some(Name::new(&text).as_str());
    [T: Wired] Arc<T> => T::Wire, |value| T::to_wire(value), |wire, lengths| T::from_wire(wire, lengths).map(Self::new);
    [T: Wired] Box<T> => Box<T::Wire>,
        |value| Box::new(T::to_wire(value)),
        |wire, lengths| T::from_wire(*wire, lengths).map(Self::new);
    [T: Wired] Option<T> => Option<T::Wire>,
        |value| value.as_ref().map(T::to_wire),
        |wire, lengths| match wire {
            Some(wire) => T::from_wire(wire, lengths).map(Some),
            None => Some(None),
        };
    [A: Wired, B: Wired] (A, B) => (A::Wire, B::Wire),
        |pair| (pair.0.to_wire(), pair.1.to_wire()),
        |(a, b), lengths| Some((A::from_wire(a, lengths)?, B::from_wire(b, lengths)?));
    [T: Wired] Vec<T> => Vec<T::Wire>,
        |items| items.iter().map(T::to_wire).collect(),
        |items, lengths| items.into_iter().map(|item| T::from_wire(item, lengths)).collect();
    [T: Wired] Arc<[T]> => Vec<T::Wire>,
        |items| items.iter().map(T::to_wire).collect(),
        |items, lengths| items.into_iter().map(|item| T::from_wire(item, lengths)).collect();
    [K: Wired<Wire: Ord> + Ord, V: Wired] BTreeMap<K, V> => BTreeMap<K::Wire, V::Wire>,
        |map| map.iter().map(|(key, value)| (key.to_wire(), value.to_wire())).collect(),
        |map, lengths| map.into_iter().map(|pair| Wired::from_wire(pair, lengths)).collect::<Option<Vec<_>>>().map(Self::from_iter);
    [K: Wired<Wire: Ord> + Eq + std::hash::Hash, V: Wired] IndexMap<K, V, FxBuildHasher> => BTreeMap<K::Wire, V::Wire>,
        |map| map.iter().map(|(key, value)| (key.to_wire(), value.to_wire())).collect(),
        |map, lengths| map.into_iter().map(|pair| Wired::from_wire(pair, lengths)).collect::<Option<Vec<_>>>().map(Self::from_iter);
}
