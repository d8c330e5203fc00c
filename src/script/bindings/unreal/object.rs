//! The fields and methods of objects and classes.

use std::rc::Rc;

use super::const_objects::const_since;
use super::members::{get_member, set_member};
use super::soft::load_by_path;
use crate::capture::{Ending, UserdataKind};
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, Ref};
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::payloads::ObjectRef;
use crate::script::value::Value;
use crate::script::vm::Full;
use crate::syntax::ParameterUse;

pub fn table() -> Table {
    Table::of_family(Family::Object)
        .hidden()
        .for_userdata(UserdataKind::Object)
        .metamethod("__index", index)
        .metamethod("__newindex", assign)
        .metamethod("__tostring", to_string)
        .add("IsValid", is_valid)
        .add("GetName", |call| Ok(object(call)?.name.to_string()))
        .add("GetOuter", |call| {
            Ok(object(call)?.outer.and_then(|outer| call.engine.core.handles.live::<UObject>(outer)))
        })
        .add("GetClass", get_class)
        .add("IsA", is_a)
        .add("MarkAsGarbage", mark_as_garbage)
        .add("GetDefaultObject", default_object)
        .add("Load", |call| load_by_path(call, false))
}

pub fn class_table() -> Table {
    Table::of_family(Family::Class).hidden().add("Load", |call| load_by_path(call, true))
}

fn default_object(call: &mut Call) -> Result<Handle<UObject>> {
    let (class, now): (Handle<UObject>, _) = (call.args()?, call.now());
    let stands_for = call.engine.unreal.objects[class].stands_for.ok_or_else(|| call.wrong_type("class"))?;
    let (unreal, core) = call.engine.unreal_mut();
    unreal.default_object(core, class, stands_for, now)
}

fn object<'a>(call: &'a mut Call) -> Result<&'a UObject> {
    let object = call.args()?;
    Ok(&call.engine.unreal.objects[object])
}

fn index(call: &mut Call) -> Result<Value> {
    // Asking is the one thing that a dead object allows.
    if call.lua.bytes(2) == Some(b"IsValid") {
        return Ok(Value::Method(Family::Object));
    }
    let (object, fields) = fields(call, ParameterUse::Reads)?;
    let is_uclass = call.engine.unreal.objects[object].stands_for == Some(ClassId::CLASS);
    get_member(
        call,
        &fields,
        if is_uclass && call.lua.family_has_key(Family::Class as u8) { Family::Class } else { Family::Object },
    )
}

fn assign(call: &mut Call) -> Result<()> {
    let (_, fields) = fields(call, ParameterUse::Writes)?;
    set_member(call, &fields, Family::Object)
}

/// `how` says what is done with the one that the second argument names.
fn fields(call: &mut Call, how: fn(String) -> ParameterUse) -> Result<(Handle<UObject>, Ref)> {
    let object: Handle<UObject> = call.args()?;
    let name = || String::from_utf8_lossy(call.lua.bytes(2).unwrap_or_default()).into_owned();
    let const_since = const_since(call, object.id, || how(name()));
    Ok((object, Ref { const_since: const_since.map(Rc::new), ..call.engine.unreal.objects[object].fields.clone() }))
}

pub fn is_valid(call: &mut Call) -> Result<bool> {
    let object: Option<Full<ObjectRef>> = call.args()?;
    Ok(object.is_some_and(|object| call.engine.core.handles.live::<UObject>(object.get().0).is_some()))
}

fn to_string(call: &mut Call) -> Result<String> {
    let ObjectRef(id) = call.args::<Full<ObjectRef>>()?.get();
    let name = call.engine.core.handles.live(id).map_or("(deleted)", |object| &call.engine.unreal.objects[object].name);
    Ok(format!("[{} {name}]", call.engine.core.handles.entry(id).resource))
}

fn get_class(call: &mut Call) -> Result<Handle<UObject>> {
    let (class, now) = (object(call)?.class, call.now());
    let (unreal, core) = call.engine.unreal_mut();
    Ok(unreal.class_object(core, class, now))
}

fn is_a(call: &mut Call) -> Result<bool> {
    let (class, ancestor) = (object(call)?.class, call.args()?);
    Ok(call.engine.unreal.types.derives(class, ancestor))
}

fn mark_as_garbage(call: &mut Call) -> Result<()> {
    let (object, now): (Handle<UObject>, _) = (call.args()?, call.now());
    if call.engine.unreal.objects[object].stands_for.is_some() {
        return Err(call.wrong_value("an instance", "a class cannot be killed: mark one of its objects"));
    }
    let const_since = const_since(call, object.id, || ParameterUse::Passes(0));
    Ref { const_since: const_since.map(Rc::new), ..call.engine.unreal.objects[object].fields.clone() }
        .check_writable()?;
    let (unreal, core) = call.engine.unreal_mut();
    unreal.end_object(core, object, Ending::at(now));
    Ok(())
}
