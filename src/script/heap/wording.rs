//! Any Lua value in a few words, the same in every run.

use std::cmp::Ordering;

use glam::{Quat, Vec3};

use crate::capture::HandleId;
use crate::engine::Engine;
use crate::rules;
use crate::script::payloads::{Held, ObjectRef};
use crate::script::vm::{HeapValue, LuaType, Reader};
use crate::syntax::is_name;
use crate::text::words;

const LONGEST_TEXT: usize = 60;
const MOST_COUNTED: u64 = 10_000;

pub fn describe<'a>(lua: Reader<'a>, engine: &Engine, value: HeapValue<'a>) -> String {
    match value.type_of() {
        LuaType::Boolean => lua.with(value, |position| lua.is_true(position)).to_string(),
        LuaType::Number => words::number(lua.with(value, |position| lua.number(position)).unwrap_or_default(), 14),
        LuaType::String => {
            let text = lua.text_of(value).unwrap_or_default();
            let more = if text.len() > LONGEST_TEXT { "…" } else { "" };
            format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(LONGEST_TEXT)]))
        }
        LuaType::Table => {
            let mut count = 0;
            lua.entries(value, |_, _| {
                count += 1;
                count < MOST_COUNTED
            });
            format!("table of {}{}", words::count(count), if count == MOST_COUNTED { " or more" } else { "" })
        }
        LuaType::Userdata => lua.with(value, |position| userdata(lua, engine, position)),
        LuaType::Thread => "coroutine".to_owned(),
        other => other.name().to_owned(),
    }
}

fn userdata(lua: Reader, engine: &Engine, position: i32) -> String {
    let light = lua.light(position);
    let object = lua.full::<ObjectRef>(position).map(|object| object.get().0);
    let vector = lua.full::<Vec3>(position).map(|boxed| words::floats(&boxed.get().to_array()));
    let numbers = vector.or_else(|| lua.full::<Quat>(position).map(|boxed| words::floats(&boxed.get().to_array())));
    let name = lua.header(position).map_or("userdata", |header| header.kind.name());
    if let Some((kind, serial)) = light.any_temp() {
        let value = engine.stingray.temps.slot_of(serial).and_then(|slot| engine.stingray.temps.peek(slot, kind));
        value.map_or_else(|| format!("stale {}", kind.name()), |value| value.to_string())
    } else if let Some(id) = light.any_handle().map(|(_, id)| id).or(object) {
        handle_name(engine, id)
    } else if let Some(held) = lua.full::<Held>(position).and_then(|held| engine.unreal.values.value(held.get().0)) {
        format!("{} {}", held.node.of.name, held.node.summary(0))
    } else {
        numbers.map_or_else(|| name.to_owned(), |numbers| format!("{name}({numbers})"))
    }
}

pub fn handle_name(engine: &Engine, id: HandleId) -> String {
    let entry = engine.core.handles.entry(id);
    format!("{}{}", if entry.ended.is_some() { "dead " } else { "" }, rules::named(entry.kind, &entry.resource))
}

/// A table's key, as far as it can be put in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Key<'a> {
    Number(f64),
    Text(&'a [u8]),
    Light(u64),
    Other,
}

impl<'a> Key<'a> {
    #[inline]
    pub fn of(lua: Reader<'a>, key: HeapValue<'a>) -> Self {
        lua.with(key, |position| match key.type_of() {
            LuaType::Number => Self::Number(lua.number(position).unwrap_or_default()),
            LuaType::String => Self::Text(lua.bytes(position).unwrap_or_default()),
            _ if key.is_light() => Self::Light(lua.light(position).bits()),
            _ => Self::Other,
        })
    }

    /// No key is NaN, so the order is total.
    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }

    /// Its text, if it can follow a dot.
    pub fn as_name(self) -> Option<&'a str> {
        let Self::Text(bytes) = self else { return None };
        str::from_utf8(bytes).ok().filter(|text| is_name(text))
    }
}
