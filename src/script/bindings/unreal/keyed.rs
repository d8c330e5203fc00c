//! `TMap` and `TSet`, which keep the order of insertion.

use std::rc::Rc;

use super::array::{copies, take_element};
use super::convert::element_of;
use super::shared::collection;
use crate::capture::Access;
use crate::engine::core::Result;
use crate::engine::unreal::values::{CopiedFrom, Data, Node, Ref, Shape, Step, Type, Val};
use crate::rules::{self, Fault};
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::payloads::Held;
use crate::script::value::{Compact, Value};
use crate::text::words;

pub fn map() -> Table {
    collection(Family::Map)
        .constructor(|call| call.new_container("TMap", 2))
        .add("Find", find)
        .add("Get", get)
        .add("FindRef", find_ref)
        .add("FindOrAdd", find_or_add)
        .add("Add", add)
        .add("Remove", |call| remove(call, Family::Map))
        .add("Contains", |call| contains(call, Family::Map))
        .add("Keys", |call| keys(call, Family::Map))
        .add("Values", values)
        .add("ToTable", to_table)
}

pub fn set() -> Table {
    collection(Family::Set)
        .constructor(|call| call.new_container("TSet", 1))
        .add("Add", add_to_set)
        .add("Remove", |call| remove(call, Family::Set))
        .add("Contains", |call| contains(call, Family::Set))
        .add("ToArray", |call| keys(call, Family::Set))
        .add("ToTable", |call| {
            let set = call.this(Family::Set)?;
            copies(call, &set, set.node.entries().into_iter().map(|(element, _)| element))
        })
}

#[inline(always)]
fn key_type(container: &Ref) -> &Type {
    match &container.node.of.shape {
        Shape::Map(key, _) | Shape::Set(key) => key,
        _ => &container.node.of,
    }
}

/// Reads the container and then a key, which is not copied.
#[inline(always)]
fn with_key(call: &mut Call, family: Family) -> Result<(Rc<Ref>, Val)> {
    let this = call.this(family)?;
    let role = if family == Family::Map { "a key" } else { "an element" };
    let place = || format!("{role} of {}", this.node.of.name);
    match call.look_at_value(key_type(&this), &place)? {
        // Nil would end a loop over the keys, and NaN can be no key in a Lua table.
        Val::Object(None) => Err(call.mismatch(2, &key_type(&this).name, &place)),
        Val::Number(number) if number.is_nan() => {
            Err(call.wrong_value("a key", "NaN equals nothing, so it could never be found"))
        }
        key => Ok((this, key)),
    }
}

fn contains(call: &mut Call, family: Family) -> Result<bool> {
    let (this, key) = with_key(call, family)?;
    this.note_read();
    Ok(this.node.find(&key).is_some())
}

fn remove(call: &mut Call, family: Family) -> Result<bool> {
    let (this, key) = with_key(call, family)?;
    let now = call.write_to(&this)?;
    let follows_unlua = call.engine.core.project.follows_unlua();
    Ok(if follows_unlua { this.node.remove_in_place(&key, now) } else { this.node.remove_key(&key, now) })
}

#[inline(always)]
fn find(call: &mut Call) -> Result<Compact> {
    let (map, key) = with_key(call, Family::Map)?;
    call.copy_for_result(&map, map.node.find(&key).unwrap_or(Val::Object(None)))
}

fn get(call: &mut Call) -> Result<Compact> {
    let (map, key) = with_key(call, Family::Map)?;
    let value = map.node.find(&key).ok_or_else(|| missing(&map, &key))?;
    call.copy_for_result(&map, value)
}

#[cold]
fn missing(map: &Ref, key: &Val) -> Fault {
    const MOST_SEARCHED: usize = 1000;
    let can_suggest = matches!(key_type(map).shape, Shape::Text(_)) && map.node.len() <= MOST_SEARCHED;
    let keys: Vec<String> =
        if can_suggest { map.node.entries().iter().map(|(key, _)| key.summary()).collect() } else { Vec::new() };
    let key = key.summary();
    rules::no_such_element::key(
        &map.node.of.name,
        map.root.node.id,
        &key,
        words::nearest(&key, keys.iter().map(String::as_str)),
    )
}

fn find_ref(call: &mut Call) -> Result<Value> {
    let (map, key) = with_key(call, Family::Map)?;
    call.refer(&map, map.node.find(&key).unwrap_or(Val::Object(None)), Step::Key(key), false)
}

fn find_or_add(call: &mut Call) -> Result<Value> {
    let (map, key) = with_key(call, Family::Map)?;
    map.check_writable()?;
    let value = match map.node.find(&key) {
        Some(value) => value,
        None => {
            let (value, now) = (Val::zeroed(element_of(&map).0), call.write_to(&map)?);
            map.node.put(call.counted_copy(&key), value.clone(), now);
            value
        }
    };
    call.refer(&map, value, Step::Key(key), false)
}

#[inline(always)]
fn add(call: &mut Call) -> Result<()> {
    let (map, key) = with_key(call, Family::Map)?;
    let (value, now) = (take_element(call, &map)?, call.write_to(&map)?);
    map.node.put(stored_key(call, key), value, now);
    Ok(())
}

/// A key that came as a Lua string is a fresh value already.
#[inline(always)]
fn stored_key(call: &mut Call, key: Val) -> Val {
    if call.lua.full::<Held>(2).is_some() { call.counted_copy(&key) } else { key }
}

fn add_to_set(call: &mut Call) -> Result<()> {
    let (set, element) = with_key(call, Family::Set)?;
    let now = call.write_to(&set)?;
    if set.node.find(&element).is_none() {
        set.node.put(stored_key(call, element), Val::Bool(true), now);
    }
    Ok(())
}

fn copied_array(call: &mut Call, this: &Ref, of: &Type, pick: fn(Val, Val) -> Val) -> Result<Value> {
    this.note_read();
    let array = call.container_type("TArray", std::slice::from_ref(of))?;
    let items = this.node.entries().into_iter().map(|(key, value)| pick(key, value).copy()).collect();
    let now = call.now();
    call.hand_out(
        Ref::to_copy(Node::new(&array, Data::Items(items)), this.node.id, Some(CopiedFrom::Container), now),
        Access::Copy,
        None,
    )
}

fn keys(call: &mut Call, family: Family) -> Result<Value> {
    let this = call.this(family)?;
    copied_array(call, &this, key_type(&this), |key, _| key)
}

fn values(call: &mut Call) -> Result<Value> {
    let map = call.this(Family::Map)?;
    copied_array(call, &map, element_of(&map).0, |_, value| value)
}

fn to_table(call: &mut Call) -> Result<Value> {
    let map = call.reading(Family::Map)?;
    let mut fields = Vec::new();
    for (key, value) in map.node.entries() {
        let key = if let Val::Object(Some(id)) = key { call.object_value(id) } else { call.copy_out(&map, key)? };
        fields.push((key, call.copy_out(&map, value)?));
    }
    Ok(Value::Table(Vec::new(), fields))
}
