//! The functions of `UE` itself: declaring structs, classes and functions, and making objects.

use std::rc::Rc;

use super::shared::copy_of;
use super::text::string;
use super::{iterate, object, pointer};
use crate::capture::{Access, UserdataKind};
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, Node, Parameter, Passing, Ref, Shape, Strength, Type, Val};
use crate::rules;
use crate::script::bind::{Born, Call, Many, Return, Table, Text};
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
        .add("declare_parameters", declare_parameters)
        .add("pass", pass)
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

/// Gives the number by which `pass` knows them. The second argument is the function's body.
fn declare_parameters(call: &mut Call) -> Result<usize> {
    let text =
        call.args::<Text>().map_err(|_| call.mismatch(1, "string", &|| "argument 1 of UE.Function".to_owned()))?;
    if call.next_type() != LuaType::Function {
        return Err(call.mismatch(2, "function", &|| "argument 2 of UE.Function".to_owned()));
    }
    let parameters = call.engine.unreal.types.parse_parameters(&text)?;
    // By text and types, so that declaring in every frame takes no more room.
    let key = (text.into_owned(), parameters.iter().map(|parameter| parameter.field.of.id).collect());
    Ok(call.signatures.insert_full(key, parameters.into()).0)
}

/// Gives the arguments as the function's body gets them.
fn pass(call: &mut Call) -> Result<Many> {
    let number: usize = call.args()?;
    let parameters = call.signatures[number].clone();
    if call.remaining() as usize > parameters.len() {
        let message = format!(
            "the function takes {}, but got {}",
            words::plural(parameters.len() as u64, "argument"),
            call.remaining()
        );
        return Err(rules::wrong_type::value(
            "Too many arguments",
            message,
            "declare each parameter, self included if it is called with a colon",
        ));
    }
    (2..)
        .zip(&*parameters)
        .map(|(position, parameter)| pass_one(call, position, parameter))
        .collect::<Result<_>>()
        .map(Many)
}

fn pass_one(call: &mut Call, position: i32, Parameter { field, passing }: &Parameter) -> Result<Value> {
    let (value, given) =
        call.borrow_value(&field.of, &|| format!("parameter {} (argument {})", field.name, position - 1))?;
    let (now, label) = (call.now(), Some(field.name.clone()));
    let node = match value {
        Val::Node(node) => node,
        Val::Object(target) => return Ok(target.map_or(Value::Nil, |id| call.object_value(id))),
        Val::Number(number) => return Ok(Value::Number(number)),
        Val::Integer(integer) => return Ok(Value::Integer(integer)),
        Val::Bool(flag) => return Ok(Value::Bool(flag)),
    };
    let is_const = matches!(passing, Passing::Copy { is_const: true } | Passing::Reference { is_const: true });
    match (passing, given) {
        (_, None) => call.hand_out(Ref::new(node, now).into_const(is_const, now), Access::New, label),
        (Passing::Copy { .. }, Some(given)) => copy_of(call, &given, is_const, label),
        (_, Some(Ref { const_since: Some(since), root, .. })) if !is_const => {
            Err(rules::const_write::passed_on(&field.of.name, &field.name, root.node.id, since))
        }
        (_, Some(given)) => call.hand_out_reference(given.into_const(is_const, now), label),
    }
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
    let (unreal, core) = call.engine.unreal_mut();
    unreal.collect_objects(core, in_scripts, now);
    Ok(())
}
