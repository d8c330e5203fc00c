//! The functions of `UE` itself: declaring structs and classes, and making objects.

use std::rc::Rc;

use super::shared::copy_of;
use super::text::string;
use super::{iterate, object, pointer};
use crate::capture::Phase;
use crate::capture::UserdataKind;
use crate::engine::Engine;
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, Node, Ref, Shape, Strength, Type};
use crate::rules;
use crate::script::bind::{Born, Call, Return, Table, Text};
use crate::script::bindings::stingray::kept_userdata;
use crate::script::payloads::{ObjectRef, StructType};
use crate::script::value::Value;
use crate::script::vm::{Full, LuaType};
use crate::text::words;

pub fn table() -> Table {
    Table::new("UE")
        .singleton("Struct", declare_struct)
        .singleton("Class", declare_class)
        .singleton("NewObject", new_object)
        .singleton("IsValid", object::is_valid)
        .singleton("DataPtr", data_ptr)
}

/// What `assets/lua/runtime/unreal.lua` builds the rest from.
pub fn natives(native: Table) -> Table {
    native
        .add("find_struct", find_struct)
        .add("find_class", find_class)
        .add("iterate", |call| call.usable(1)?.map(|_| iterate::begin(call, false)).transpose())
        .add("pin", pin)
        .add("unpin", |call| call.args().map(|object| call.engine.unreal.unpin(object)))
        .add("has_objects", |call| Ok(call.engine.unreal.has_objects()))
        .add("collect_objects", collect_objects)
}

/// The metatable of a declared struct's constructor.
pub fn struct_type() -> Table {
    let table = Table::new("").hidden().for_userdata(UserdataKind::StructType);
    table
        .metamethod("__call", construct)
        .metamethod("__tostring", |call| Ok(format!("[struct {}]", constructed(call)?.name)))
}

fn constructed(call: &mut Call) -> Result<Type> {
    let StructType(id) = call.args::<Full<StructType>>()?.get();
    Ok(call.engine.unreal.types.get(id).clone())
}

/// With no argument its fields are zero. With one, it copies that.
fn construct(call: &mut Call) -> Result<Value> {
    let of = constructed(call)?;
    if call.remaining() == 0 {
        return call.new_value(Node::zeroed(&of));
    }
    let original = call.usable(2)?.filter(|given| given.node.of.id == of.id).ok_or_else(|| {
        let message = format!(
            "{0}() takes nothing, or another {0} to copy, but got {1}",
            of.name,
            words::with_article(&call.full_type_name(2))
        );
        rules::wrong_type::value("Bad argument", message, "make it empty, and then set its fields")
    })?;
    copy_of(call, &original, false, None)
}

fn constructor(call: &mut Call, of: &Type) -> impl Return + use<> {
    let known = call.constructors.get(&of.id).copied();
    let reference = known.unwrap_or_else(|| call.engine.core.data.new_ref());
    call.constructors.insert(of.id, reference);
    kept_userdata(reference, known.is_none().then(|| Born::uncounted(StructType(of.id))))
}

fn declare_struct(call: &mut Call) -> Result<impl Return + use<>> {
    let (name, fields): (Text, Option<Text>) = call.args()?;
    let declared = call.engine.unreal.types.declare_struct(&name, &fields.unwrap_or_default())?;
    Ok(constructor(call, &declared))
}

fn find_struct(call: &mut Call) -> Result<impl Return + use<>> {
    let name: Text = call.args()?;
    let found = call.engine.unreal.types.named(&name).filter(|found| matches!(found.shape, Shape::Struct(_))).cloned();
    Ok(found.map(|found| constructor(call, &found)))
}

fn declare_class(call: &mut Call) -> Result<Handle<UObject>> {
    let ((name, fields, parent), now): ((Text, Option<Text>, Option<ClassId>), _) = (call.args()?, call.now());
    let class = call.engine.unreal.types.declare_class(
        &name,
        &fields.unwrap_or_default(),
        parent.unwrap_or(ClassId::OBJECT),
    )?;
    let (unreal, core) = call.engine.unreal_mut();
    Ok(unreal.class_object(core, class, now))
}

fn find_class(call: &mut Call) -> Result<Option<Handle<UObject>>> {
    let (name, now): (Text, _) = (call.args()?, call.now());
    let (unreal, core) = call.engine.unreal_mut();
    Ok(unreal.types.class_named(&name).map(|class| unreal.class_object(core, class, now)))
}

fn new_object(call: &mut Call) -> Result<Handle<UObject>> {
    let (class, outer): (ClassId, Option<Handle<UObject>>) = call.args()?;
    let name = if call.next_type() == LuaType::Nil { None } else { Some(string(call)?) };
    let now = call.now();
    call.check_value_memory(0)?;
    let (unreal, core) = call.engine.unreal_mut();
    unreal.new_object(core, class, outer.map(|outer| outer.id), name.as_deref(), now)
}

fn data_ptr(call: &mut Call) -> Result<String> {
    if call.lua.full::<ObjectRef>(1).is_some() {
        return call.args().map(|object| call.engine.unreal.objects[object].fields.node.id.to_string());
    }
    Ok(call.args::<Ref>()?.node.id.to_string())
}

/// `UnLua.Ref`: a hard pointer that `UnLua.Unref` can reset.
fn pin(call: &mut Call) -> Result<Value> {
    let node = pointer::new(call, Strength::Hard)?;
    if let Some(object) = call.pointee(&node).flatten() {
        let pins = &mut call.engine.unreal.objects[object].pins;
        pins.retain(|pin| pin.strong_count() > 0);
        pins.push(Rc::downgrade(&node));
    }
    call.new_value(node)
}

fn collect_objects(call: &mut Call) -> Result<()> {
    let (in_scripts, now) = (call.lua.objects_in_scripts(), call.now());
    let is_ours = call.engine.core.recorder.phase == Phase::Collect;
    let collect = |engine: &mut Engine| engine.unreal.collect_objects(&mut engine.core, in_scripts, now);
    match is_ours {
        true => call.aside(collect),
        false => collect(&mut call.engine),
    }
    Ok(())
}
