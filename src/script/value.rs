//! A Lua value that Rust has made, and has yet to push.

use super::family::Family;
use super::payloads::{Held, ObjectRef};
use super::vm::{Light, Writer};
use crate::capture::{LuaRef, UserdataLineId};
use crate::engine::core::{Handle, Object};

/// A Lua value whose type is known only at run time.
#[derive(Clone)]
pub enum Value {
    Nil,
    Bool(bool),
    Number(f64),
    Integer(i64),
    Text(Vec<u8>),
    Light(Light),
    Ref(LuaRef),
    Table(Vec<Value>, Vec<(Value, Value)>),
    /// An Unreal value whose birth has been recorded. It must be pushed once.
    Held(Held, UserdataLineId),
    Object(ObjectRef),
    /// In `__index`: the family's method that the key names.
    Method(Family),
    /// A new one, of this name.
    StandIn(&'static str),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn record(fields: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::Table(Vec::new(), fields.into_iter().map(|(name, value)| (Self::text(name), value)).collect())
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Table(items.into_iter().map(Into::into).collect(), Vec::new())
    }
}

/// A result that is most often a number. It fits in registers, where a [`Value`] is copied through memory.
pub enum Compact {
    Number(f64),
    Integer(i64),
    Other(Box<Value>),
}

impl From<Compact> for Value {
    fn from(compact: Compact) -> Self {
        match compact {
            Compact::Number(number) => Self::Number(number),
            Compact::Integer(integer) => Self::Integer(integer),
            Compact::Other(value) => *value,
        }
    }
}

impl From<Light> for Value {
    fn from(light: Light) -> Self {
        Self::Light(light)
    }
}

impl<T: Object> From<Handle<T>> for Value {
    fn from(handle: Handle<T>) -> Self {
        Self::Light(Light::handle(T::KIND, handle.id))
    }
}

pub fn push_value(value: Value, out: &Writer) {
    match value {
        Value::Nil => out.nil(),
        Value::Bool(value) => out.boolean(value),
        Value::Number(value) => out.number(value),
        Value::Integer(value) => out.integer(value),
        Value::Text(text) => out.bytes(&text),
        Value::Light(light) => out.light(light),
        Value::Ref(reference) => out.reference(reference),
        Value::Held(held, line) => out.userdata(held, line),
        Value::Object(object) => out.object(object.0, object),
        Value::Method(family) => out.method(family as u8),
        Value::StandIn(name) => out.stand_in(name),
        Value::Table(items, fields) => out.table(
            items,
            |item| push_value(item, out),
            fields,
            |(key, value)| {
                push_value(key, out);
                push_value(value, out);
            },
        ),
    }
}
