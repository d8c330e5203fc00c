//! The values that scripts attach to units, levels and worlds.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::handles::{HandleId, HandleKind};
use super::temps::TempValue;
use crate::text::words;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DataKey {
    Index(i64),
    Name(Arc<str>),
}

/// A Lua value that the VM keeps alive for the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LuaRef(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub enum DataValue {
    Nil,
    Bool(bool),
    Number(f64),
    Text(Arc<[u8]>),
    Temp(TempValue),
    Handle(HandleKind, HandleId),
    /// A table, function or full userdata, with the name of its type.
    Lua(LuaRef, &'static str),
    Nested(ScriptData),
}

/// A tree of values. Clones share it until one of them changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptData(pub(super) Option<Arc<BTreeMap<DataKey, DataValue>>>);

impl ScriptData {
    pub fn entries(&self) -> impl Iterator<Item = (&DataKey, &DataValue)> {
        self.0.iter().flat_map(|map| map.iter())
    }

    pub fn is_empty(&self) -> bool {
        self.entries().next().is_none()
    }

    pub fn get(&self, path: &[DataKey]) -> Option<&DataValue> {
        let (first, rest) = path.split_first()?;
        match self.0.as_ref()?.get(first)? {
            value if rest.is_empty() => Some(value),
            DataValue::Nested(nested) => nested.get(rest),
            _ => None,
        }
    }

    /// Stores a value, and gives back whatever it displaced.
    pub fn set(&mut self, path: &[DataKey], value: DataValue) -> Option<DataValue> {
        let (first, rest) = path.split_first()?;
        let map = Arc::make_mut(self.0.get_or_insert_default());
        if rest.is_empty() {
            return map.insert(first.clone(), value);
        }
        if let Some(DataValue::Nested(nested)) = map.get_mut(first) {
            return nested.set(rest, value);
        }
        let mut nested = Self::default();
        nested.set(rest, value);
        map.insert(first.clone(), DataValue::Nested(nested))
    }

    /// Every value with its path, spelled as Lua would: `loot[1].name`.
    pub fn leaves(&self) -> Vec<(String, &DataValue)> {
        let mut leaves = Vec::new();
        self.collect_leaves("", &mut leaves);
        leaves
    }

    fn collect_leaves<'a>(&'a self, prefix: &str, leaves: &mut Vec<(String, &'a DataValue)>) {
        for (key, value) in self.entries() {
            let path = match key {
                DataKey::Index(index) => format!("{prefix}[{index}]"),
                DataKey::Name(name) if prefix.is_empty() => name.to_string(),
                DataKey::Name(name) => format!("{prefix}.{name}"),
            };
            match value {
                DataValue::Nested(nested) => nested.collect_leaves(&path, leaves),
                _ => leaves.push((path, value)),
            }
        }
    }

    /// An estimate of the memory it takes.
    pub fn bytes(&self) -> usize {
        let entries = self.entries().map(|(key, value)| key.bytes() + value.bytes());
        self.0.as_ref().map_or(0, |_| NODE_BYTES + entries.sum::<usize>())
    }

    /// What storing the value would add to that, before what it displaces is taken off.
    pub fn bytes_to_set(&self, path: &[DataKey], value: &DataValue) -> usize {
        let Some((first, rest)) = path.split_first() else { return value.bytes() };
        let fresh = || Self::default().bytes_to_set(rest, value);
        match self.0.as_ref().map(|map| map.get(first)) {
            None => NODE_BYTES + first.bytes() + fresh(),
            Some(None) => first.bytes() + fresh(),
            Some(Some(DataValue::Nested(nested))) if !rest.is_empty() => nested.bytes_to_set(rest, value),
            Some(Some(_)) => fresh(),
        }
    }
}

const ENTRY_BYTES: usize = size_of::<(DataKey, DataValue)>();
/// A B-tree's node has room for eleven entries however few it holds, and most are about half full.
const NODE_BYTES: usize = 9 * ENTRY_BYTES;

impl DataKey {
    fn bytes(&self) -> usize {
        2 * ENTRY_BYTES + if let Self::Name(name) = self { name.len() } else { 0 }
    }
}

impl DataValue {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Nested(nested) => nested.bytes(),
            Self::Text(text) => text.len(),
            _ => 0,
        }
    }
}

impl fmt::Display for DataValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => f.write_str(&words::number(*value, 14)),
            Self::Text(text) => write!(f, "{:?}", String::from_utf8_lossy(text)),
            Self::Temp(value) => value.fmt(f),
            Self::Handle(kind, id) => write!(f, "{} #{}", kind.name(), id.0),
            Self::Lua(_, type_name) => f.write_str(type_name),
            Self::Nested(_) => f.write_str("{...}"),
        }
    }
}
