//! `TArray`. Indices start at 1.

use std::rc::Rc;

use super::convert::element_of;
use super::shared::collection;
use crate::engine::core::Result;
use crate::engine::unreal::values::{Node, Ref, Step, Val};
use crate::rules;
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::value::{Compact, Value};

pub fn table() -> Table {
    collection(Family::Array)
        .constructor(|call| call.new_container("TArray", 1))
        .add("Get", get_element)
        .add("Set", |call| this(call).and_then(|array| set(call, &array)))
        .add("GetRef", |call| get_ref(call, false))
        .add("GetConstRef", |call| get_ref(call, true))
        .add("ToTable", to_table)
        .add("Add", add)
        .add("AddUnique", add_unique)
        .add("Insert", insert)
        .add("Remove", remove)
        .add("RemoveItem", remove_item)
        .add("Append", append)
        .add("Resize", resize)
        .add("Reserve", reserve)
        .add("Swap", swap)
        .add("Shuffle", shuffle)
        .add("Find", find)
        .add("Contains", |call| Ok(find(call)? > 0))
        .add("LastIndex", |call| Ok(call.reading(Family::Array)?.node.len()))
        .add("IsValidIndex", is_valid_index)
        .add("GetData", |call| Ok(this(call)?.node.id.to_string()))
}

#[inline(always)]
fn this(call: &mut Call) -> Result<Rc<Ref>> {
    call.this(Family::Array)
}

fn is_within(index: f64, last: usize) -> bool {
    (1.0..=last as f64).contains(&index) && index as i64 as f64 == index
}

/// Reads an index up to `beyond` past the end, and gives its place from 0. UnLua passes over one that is out of range
/// (`LuaArray.h`).
#[inline(always)]
fn place(call: &mut Call, array: &Ref, beyond: usize) -> Result<Option<usize>> {
    let (index, length): (f64, _) = (call.args()?, array.node.len());
    match is_within(index, length + beyond) {
        true => Ok(Some(index as usize - 1)),
        false if call.engine.core.project.follows_unlua() => Ok(None),
        false => {
            Err(rules::no_such_element::index(&array.node.of.name, array.root.node.id, index, length, length + beyond))
        }
    }
}

#[inline(always)]
fn element(call: &mut Call, array: &Ref) -> Result<(usize, Val)> {
    let found = place(call, array, 0)?.and_then(|place| Some((place, array.node.part(place)?)));
    Ok(found.unwrap_or((0, Val::Object(None))))
}

#[inline(always)]
pub fn take_element(call: &mut Call, container: &Ref) -> Result<Val> {
    let (of, place) = element_of(container);
    call.take_value(of, &place)
}

fn look_at_element(call: &mut Call, array: &Ref) -> Result<Val> {
    let (of, place) = element_of(array);
    call.look_at_value(of, &place)
}

#[inline(always)]
pub fn get(call: &mut Call, array: &Ref) -> Result<Compact> {
    let (_, element) = element(call, array)?;
    call.copy_for_result(array, element)
}

#[inline(always)]
fn get_element(call: &mut Call) -> Result<Compact> {
    let array = this(call)?;
    get(call, &array)
}

pub fn set(call: &mut Call, array: &Ref) -> Result<()> {
    let (Some(place), value) = (place(call, array, 0)?, take_element(call, array)?) else { return Ok(()) };
    array.node.set_part(place, value, call.write_to(array)?);
    Ok(())
}

fn get_ref(call: &mut Call, as_const: bool) -> Result<Value> {
    let array = this(call)?;
    let (place, element) = element(call, &array)?;
    call.refer(&array, element, Step::Index(place + 1), as_const)
}

pub fn copies(call: &mut Call, container: &Ref, elements: impl IntoIterator<Item = Val>) -> Result<Value> {
    container.note_read();
    elements.into_iter().map(|element| call.copy_out(container, element)).collect::<Result<Vec<_>>>().map(Value::list)
}

fn to_table(call: &mut Call) -> Result<Value> {
    let array = this(call)?;
    copies(call, &array, array.node.items())
}

#[inline(always)]
fn add(call: &mut Call) -> Result<usize> {
    let array = this(call)?;
    let value = take_element(call, &array)?;
    array.node.change_items(call.write_to(&array)?, |items| items.push(value));
    Ok(array.node.len())
}

fn add_unique(call: &mut Call) -> Result<usize> {
    let array = this(call)?;
    let (value, now) = (look_at_element(call, &array)?, call.write_to(&array)?);
    Ok(array.node.position(&value).map(|place| place + 1).unwrap_or_else(|| {
        let value = call.counted_copy(&value);
        array.node.change_items(now, |items| items.push(value));
        array.node.len()
    }))
}

fn insert(call: &mut Call) -> Result<()> {
    let array = this(call)?;
    let (value, Some(place)) = (take_element(call, &array)?, place(call, &array, 1)?) else { return Ok(()) };
    array.node.change_items(call.write_to(&array)?, |items| items.insert(place, value));
    Ok(())
}

fn remove(call: &mut Call) -> Result<()> {
    let array = this(call)?;
    let Some(place) = place(call, &array, 0)? else { return Ok(()) };
    array.node.change_items(call.write_to(&array)?, |items| drop(items.remove(place)));
    Ok(())
}

/// Removes every equal element, and gives how many there were.
fn remove_item(call: &mut Call) -> Result<usize> {
    let array = this(call)?;
    let (unwanted, length) = (look_at_element(call, &array)?.key(), array.node.len());
    array.node.change_items(call.write_to(&array)?, |items| items.retain(|item| item.key() != unwanted));
    Ok(length - array.node.len())
}

fn append(call: &mut Call) -> Result<()> {
    let array = this(call)?;
    let other = call.take_value(&array.node.of, &|| "the argument of Append".to_owned())?;
    if let Val::Node(other) = other {
        array.node.change_items(call.write_to(&array)?, |items| items.extend(other.items()));
    }
    Ok(())
}

fn resize(call: &mut Call) -> Result<()> {
    let (array, length): (_, usize) = (this(call)?, call.args()?);
    let (of, _) = element_of(&array);
    let each =
        if matches!(Val::zeroed(of), Val::Node(_)) { of.parts * Node::PART_BYTES } else { size_of::<Val>() as u64 };
    call.check_value_memory(length.saturating_sub(array.node.len()) as u64 * each)?;
    array.node.change_items(call.write_to(&array)?, |items| items.resize_with(length, || Val::zeroed(of)));
    Ok(())
}

/// As in UnLua, it works only on an empty array, into which there can be no references.
fn reserve(call: &mut Call) -> Result<bool> {
    let (array, _): (_, usize) = (this(call)?, call.args()?);
    array.check_writable()?;
    Ok(array.node.len() == 0)
}

fn swap(call: &mut Call) -> Result<()> {
    let array = this(call)?;
    let (Some(a), Some(b)) = (place(call, &array, 0)?, place(call, &array, 0)?) else { return Ok(()) };
    array.node.swap(a, b, call.write_to(&array)?);
    Ok(())
}

fn shuffle(call: &mut Call) -> Result<()> {
    let array = this(call)?;
    let now = call.write_to(&array)?;
    for last in 1..array.node.len() {
        array.node.swap(last, call.engine.core.random.usize(..=last), now);
    }
    Ok(())
}

/// The index, or 0.
fn find(call: &mut Call) -> Result<usize> {
    let array = call.reading(Family::Array)?;
    Ok(array.node.position(&look_at_element(call, &array)?).map_or(0, |place| place + 1))
}

fn is_valid_index(call: &mut Call) -> Result<bool> {
    let array = call.reading(Family::Array)?;
    Ok(is_within(call.args()?, array.node.len()))
}
