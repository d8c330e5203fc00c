//! A value of SJSON, with its place in the file.

use indexmap::IndexMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub value: Value,
    /// Where it starts in its file, in bytes.
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Array(Vec<Node>),
    Object(IndexMap<String, Node>),
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.value {
            Value::Object(members) => members.get(key).filter(|node| node.value != Value::Null),
            _ => None,
        }
    }

    pub fn members(&self) -> impl Iterator<Item = (&String, &Self)> {
        let members = match &self.value {
            Value::Object(members) => Some(members),
            _ => None,
        };
        members.into_iter().flatten()
    }

    /// The text of a string, or the name in a typed reference to a resource.
    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => self.get("$resource_name")?.as_text(),
        }
    }

    /// Objects merge; any other value replaces what was there.
    pub fn merge(&mut self, other: Self) {
        match (&mut self.value, other.value) {
            (Value::Object(mine), Value::Object(theirs)) => {
                for (key, node) in theirs {
                    match mine.get_mut(&key) {
                        Some(existing) => existing.merge(node),
                        None => drop(mine.insert(key, node)),
                    }
                }
            }
            (_, value) => *self = Self { value, offset: other.offset },
        }
    }
}
