//! What all values share: fields, methods, operators and copying.

use super::shared::{copyable, length};
use super::{array, vector};
use crate::capture::UserdataKind;
use crate::engine::core::Result;
use crate::engine::unreal::values::{Ref, Shape, Step, Type, Val};
use crate::rules::{self, Fault};
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::payloads::Held;
use crate::script::value::Value;
use crate::script::vm::LuaType;

/// The metatable of every value.
pub fn value() -> Table {
    Table::of_userdata(UserdataKind::Value)
        .hidden()
        .metamethod("__gc", finalise)
        .indexed(collection_family, index)
        .metamethod("__newindex", assign)
        .metamethod("__eq", equal)
        .metamethod("__len", length)
        .metamethod("__tostring", to_string)
        .metamethod("__add", |call| vector::operator(call, |a, b| a + b))
        .metamethod("__sub", |call| vector::operator(call, |a, b| a - b))
        .metamethod("__mul", |call| vector::operator(call, |a, b| a * b))
        .metamethod("__div", |call| vector::operator(call, |a, b| a / b))
        .metamethod("__unm", |call| vector::operator(call, |a, _| -a))
}

pub fn structs() -> Table {
    copyable(Family::Struct).hidden()
}

fn finalise(call: &mut Call) -> Result<()> {
    if let (Some(header), Some(held)) = (call.lua.header(1), call.lua.full::<Held>(1)) {
        call.engine.core.userdata.finalised(header.line);
        if call.engine.core.project.follows_unlua() {
            call.engine.unreal.values.orphan_fields(held.get().0);
        }
        call.engine.unreal.values.release(held.get().0);
    }
    Ok(())
}

fn field_place(call: &Call, of: &Type) -> Option<usize> {
    let name = call.lua.bytes(2)?;
    of.fields().iter().position(|field| field.name.as_bytes() == name)
}

#[cold]
fn no_such_member(call: &Call, of: &Type, family: Family) -> Fault {
    let name =
        call.lua.bytes(2).map_or_else(|| format!("[{}]", call.full_type_name(2)).into(), String::from_utf8_lossy);
    let methods = (call.api_names.methods_of)(family);
    let mut fault = rules::wrong_type::member(
        &of.name,
        &name,
        of.fields().iter().map(|field| &*field.name).chain(methods.iter().copied()),
    );
    if family == Family::Map {
        fault.help += " A map's values are reached with Find and Add, and not with [].";
    }
    fault
}

/// A field of `owner`, or else a method of its family. The key is the second argument.
pub fn get_member(call: &mut Call, owner: &Ref, family: Family) -> Result<Value> {
    let of = &owner.node.of;
    match field_place(call, of).and_then(|place| Some((place, owner.node.part(place)?))) {
        Some((place, part)) => call.refer(owner, part, Step::Field(of.fields()[place].name.clone()), false),
        None if call.lua.family_has_key(family as u8) => Ok(Value::Method(family)),
        None => Err(no_such_member(call, of, family)),
    }
}

/// The key is the second argument, and the value the third.
pub fn set_member(call: &mut Call, owner: &Ref, family: Family) -> Result<()> {
    let of = &owner.node.of;
    let place = field_place(call, of).ok_or_else(|| no_such_member(call, of, family))?;
    call.advance();
    let field = &of.fields()[place];
    let value = call.take_value(&field.of, &|| format!("field {} of {}", field.name, of.name))?;
    owner.node.set_part(place, value, call.write_to(owner)?);
    Ok(())
}

fn is_array_index(call: &Call, this: &Ref) -> bool {
    matches!(this.node.of.shape, Shape::Array(_)) && call.lua.type_of(2) == LuaType::Number
}

/// These have no fields, so a name can only be a method's.
#[inline(always)]
fn collection_family(call: &mut Call) -> Option<Family> {
    match call.borrow_usable(1).ok()??.node.of.shape {
        _ if call.lua.type_of(2) != LuaType::String => None,
        Shape::Array(_) => Some(Family::Array),
        Shape::Map(..) => Some(Family::Map),
        Shape::Set(_) => Some(Family::Set),
        _ => None,
    }
}

fn index(call: &mut Call) -> Result<Value> {
    let this: Ref = call.args()?;
    if is_array_index(call, &this) {
        array::get(call, &this).map(Value::from)
    } else {
        get_member(call, &this, call.family(&this.node.of))
    }
}

fn assign(call: &mut Call) -> Result<()> {
    let this: Ref = call.args()?;
    if is_array_index(call, &this) {
        array::set(call, &this)
    } else {
        set_member(call, &this, call.family(&this.node.of))
    }
}

fn equal(call: &mut Call) -> Result<bool> {
    // Lua 5.4 asks about any two userdata.
    let (Some(a), Some(b)) = (call.usable(1)?, call.usable(2)?) else { return Ok(false) };
    for item in [&a, &b] {
        Ref::note_read(item);
    }
    Ok(a.node.of.id == b.node.of.id && Val::Node(a.node).key() == Val::Node(b.node).key())
}

/// As with stale temporaries, asking for the text of a dangling reference is no use of it.
fn to_string(call: &mut Call) -> Result<String> {
    let Ok(this) = call.args::<Ref>() else { return Ok(format!("[Dangling {}]", call.full_type_name(1))) };
    this.note_read();
    Ok(match this.node.of.shape {
        Shape::Text(_) => this.node.text(),
        _ => format!("{}{}", this.node.of.name, this.node.summary(2)),
    })
}
