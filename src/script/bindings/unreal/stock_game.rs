//! How our Lua for UE4SS and UnLua makes, keeps and ends the game's objects and values.

use std::rc::Rc;

use super::soft::load;
use crate::capture::{Access, Ending, Moment, Site, Subject};
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, Node, Ref, RootEnd, Type};
use crate::project::AssetPath;
use crate::script::bind::{Call, Table, Text};
use crate::script::family::Family;
use crate::script::payloads::{Held, ObjectRef};
use crate::script::value::Value;
use crate::script::vm::LuaType;

pub fn natives(native: Table) -> Table {
    native
        .add("id_of", |call| Ok(call.lua.full::<ObjectRef>(1).map(|object| object.get().0)))
        .add("class_of", class_of)
        .add("class_object", class_object)
        .add("make_object", make_object)
        .add("end_object", end_object)
        .add("set_rooted", set_rooted)
        .add("hold", hold)
        .add("doubt", doubt)
        .add("load_asset", load_asset)
        .add("type_of_value", |call| Ok(call.lua.full::<Held>(1).map(|_| call.full_type_name(1))))
        .add("has_member", has_member)
        .add("new_value", new_value)
        .add("end_value", end_value)
}

/// Gives the name of a live object's class, its own, and whether it is a class.
fn class_of(call: &mut Call) -> Result<(String, String, bool)> {
    let object: Handle<UObject> = call.args()?;
    let UObject { class, name, stands_for, .. } = &call.engine.unreal.objects[object];
    Ok((call.engine.unreal.types.classes[class.0].name.to_string(), name.to_string(), stands_for.is_some()))
}

/// A class's object, or any name.
fn class_argument(call: &mut Call) -> Result<ClassId> {
    if call.next_type() != LuaType::String {
        return call.args();
    }
    let (name, types): (Text, _) = (call.args()?, &mut call.engine.unreal.types);
    Ok(match types.named(&name) {
        None => types.add_class(&name, Some(ClassId::OBJECT)),
        Some(_) => types.class_named(&name).unwrap_or(ClassId::OBJECT),
    })
}

fn class_object(call: &mut Call) -> Result<Handle<UObject>> {
    let (class, now) = (class_argument(call)?, call.now());
    let (unreal, core) = call.engine.unreal_mut();
    Ok(unreal.class_object(core, class, now))
}

/// The arguments are its class, its outer and its name.
fn make_object(call: &mut Call) -> Result<Handle<UObject>> {
    let class = class_argument(call)?;
    let ((outer, name), now): ((Option<Handle<UObject>>, Option<Text>), _) = (call.args()?, call.now());
    let (unreal, core) = call.engine.unreal_mut();
    unreal.new_object(core, class, outer.map(|outer| outer.id), name.as_deref(), now)
}

/// The arguments are the object, and the site of the call that destroyed it, if one did.
fn end_object(call: &mut Call) -> Result<()> {
    let (object, site): (Handle<UObject>, Option<usize>) = call.args()?;
    let (unreal, core) = call.engine.unreal_mut();
    let now = Moment::new(core.frame(), site.map_or(Site::ENGINE, |site| Site(site as u32)));
    unreal.end_object(core, object, Ending::at(now));
    Ok(())
}

fn set_rooted(call: &mut Call) -> Result<()> {
    let (object, is_rooted): (Handle<UObject>, bool) = call.args()?;
    (call.engine.unreal.objects[object].is_rooted, call.engine.unreal.assets.is_stirred) = (is_rooted, true);
    Ok(())
}

/// The arguments are the owner, the name of its property, and what that holds from now on.
fn hold(call: &mut Call) -> Result<()> {
    let (owner, name, target): (Handle<UObject>, Text, Option<Handle<UObject>>) = call.args()?;
    let unreal = &mut call.engine.unreal;
    unreal.assets.is_stirred = true;
    match target {
        Some(target) => unreal.objects[owner].held.insert(name.into(), target.id),
        None => unreal.objects[owner].held.swap_remove(&*name),
    };
    Ok(())
}

/// The arguments are an object or a value, and what a finding about it would take for granted.
fn doubt(call: &mut Call) -> Result<()> {
    let object = call.lua.full::<ObjectRef>(call.advance()).map(|object| Subject::Handle(object.get().0));
    let value = call.lua.full::<Held>(1).and_then(|held| call.engine.unreal.values.value(held.get().0));
    let subject = object.or(value.map(|value| Subject::Storage(value.root.node.id)));
    if let Some((subject, doubt)) = subject.zip(call.args::<Option<Text>>()?) {
        call.engine.unreal.doubts.entry(subject).or_insert_with(|| doubt.into_owned());
    }
    Ok(())
}

/// The arguments are its path, and whether its class is meant.
fn load_asset(call: &mut Call) -> Result<Option<Handle<UObject>>> {
    let (path, is_class): (Text, bool) = call.args()?;
    let path = AssetPath::parse(&path);
    Ok(load(call, (AssetPath { is_class: is_class || path.is_class, ..path }, None)))
}

/// Whether the model has the second argument as a field, an index or a method of the first. Of an object, only a field.
fn has_member(call: &mut Call) -> Result<bool> {
    let (of, family): (Type, Option<Family>) = match call.usable(1)? {
        Some(value) => (value.node.of.clone(), Some(call.family(&value.node.of))),
        None => call.args().map(|object| (call.engine.unreal.objects[object].fields.node.of.clone(), None))?,
    };
    Ok(of.fields().iter().any(|field| Some(field.name.as_bytes()) == call.lua.bytes(2))
        || family == Some(Family::Array) && call.lua.type_of(2) == LuaType::Number
        || family.is_some_and(|family| call.lua.family_has_key(family as u8)))
}

/// The arguments are its type, the object that it is a property of, and the name that it goes by.
fn new_value(call: &mut Call) -> Result<Value> {
    let (of, owner, label): (Type, Option<Handle<UObject>>, Option<Text>) = call.args()?;
    let (node, now, label) = (Node::zeroed(&of), call.now(), label.map(Rc::from));
    match owner {
        Some(owner) => call.hand_out_reference(Ref::to_fields(owner.id, node, now), label),
        None if label.is_some() => call.hand_out_reference(Ref::new(node, now), label),
        None => call.hand_out(Ref::new(node, now), Access::New, None),
    }
}

/// The call that it was a parameter of has returned.
fn end_value(call: &mut Call) -> Result<()> {
    let now = Moment::new(call.engine.core.frame(), Site::ENGINE);
    if let Some(value) = call.lua.full::<Held>(1).and_then(|held| call.engine.unreal.values.value(held.get().0)) {
        value.root.ended.set(Some((RootEnd::Returned, now)));
    }
    Ok(())
}
