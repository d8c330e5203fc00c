//! The one metatable that all light userdata share: a vector's operators and fields.

use std::hash::{BuildHasher, Hash};

use glam::{Vec3, Vec3A};

use crate::capture::{HandleKind, TempKind};
use crate::engine::core::{Object, Result};
use crate::engine::stingray::Instance;
use crate::project::normalize;
use crate::rules::{self, Fault};
use crate::script::bind::{Call, Return, Table, Temp, later};
use crate::script::vm::{Light, LuaType};

pub fn table() -> Table {
    Table::new("")
        .pure("__add", |(a, b): (Vec3A, Vec3A)| a + b)
        .pure("__sub", |(a, b): (Vec3A, Vec3A)| a - b)
        .pure("__unm", |v: Vec3A| -v)
        .pure("__div", |(v, divisor): (Vec3A, f32)| v / divisor)
        .add("__mul", multiply)
        .add("__index", get_field)
        .add("__newindex", set_field)
        .add("__tostring", to_string)
}

#[inline(always)]
fn multiply(call: &mut Call) -> Result<Light> {
    if call.next_type() != LuaType::Userdata {
        let (factor, v): (f32, Vec3A) = call.args()?;
        return call.temp(factor * v);
    }
    let (v, factor): (Vec3A, f32) = call.args()?;
    call.temp(v * factor)
}

/// The axis that the key in `v.x` or `v[1]` names.
#[inline(always)]
pub fn axis_of_key(call: &Call) -> Option<usize> {
    match call.lua.bytes(2) {
        Some([letter @ b'x'..=b'z']) => Some(usize::from(letter - b'x')),
        Some(_) => None,
        None => [1.0, 2.0, 3.0].iter().position(|index| Some(*index) == call.lua.number(2)),
    }
}

#[inline(always)]
fn vector_axis(call: &mut Call) -> Result<usize> {
    let is_vector = call.next_light().as_temp(TempKind::Vector3).is_some();
    axis_of_key(call).filter(|_| is_vector).ok_or_else(|| no_such_field(call))
}

/// A vector's number, or else the method of a declared type.
#[inline(always)]
fn get_field(call: &mut Call) -> Result<impl Return + use<>> {
    let field = match vector_axis(call) {
        Ok(axis) => Ok(call.args::<Vec3A>()?[axis]),
        Err(fault) => Err(type_with_methods(call).ok_or_else(|| colon_call(call).unwrap_or(fault))?),
    };
    Ok(later(move |out| {
        field.map_or_else(|table| out.engine_field(table), |number| out.number(number.into()));
    }))
}

#[cold]
fn type_with_methods(call: &Call) -> Option<&'static str> {
    let name = call.engine.core.handles.entry(call.next_light().as_handle(Instance::KIND)?).kind.name();
    (!call.engine.core.project.declarations.light.contains(name)).then_some(name)
}

fn set_field(call: &mut Call) -> Result<()> {
    let axis = vector_axis(call)?;
    let v: Temp<Vec3> = call.args()?;
    call.advance();
    let value = call.args()?;
    call.edit(v, |v| v[axis] = value);
    Ok(())
}

#[cold]
fn colon_call(call: &Call) -> Option<Fault> {
    let function = String::from_utf8_lossy(call.lua.bytes(2).filter(|_| call.lua.is_method_lookup())?);
    Some(rules::colon_call::on_light_userdata(call.type_name(1), &function))
}

#[cold]
pub fn no_such_field(call: &mut Call) -> Fault {
    let name = call.type_name(1);
    let key = match (call.lua.bytes(2), call.lua.number(2)) {
        (Some(key), _) => String::from_utf8_lossy(key).into_owned(),
        (None, Some(index)) => format!("[{index}]"),
        (None, None) => format!("[{}]", call.type_name(2)),
    };
    let help = match name {
        "Vector3" | "Vector3Box" => "its fields are x, y and z, or [1] to [3]".to_owned(),
        "Quaternion" | "Matrix4x4" => format!("read its numbers with {name}.to_elements"),
        "Unit" | "Level" => format!("keep values on it with {name}.set_data, or in a table with the {name} as the key"),
        _ => format!("use the functions in the {name} table"),
    };
    rules::wrong_type::value(&format!("No such field on {name}"), format!("{name} has no field {key}"), help)
}

/// Accepts stale and dead values, as the engine's does.
fn to_string(call: &mut Call) -> Result<String> {
    let (light, engine) = (call.next_light(), &call.engine);
    if let Some((kind, serial)) = light.any_temp() {
        let value = engine.stingray.temps.slot_of(serial).and_then(|slot| engine.stingray.temps.peek(slot, kind));
        return Ok(value.map_or_else(|| format!("[Stale {}]", engine_type_name(kind)), |value| value.to_string()));
    }
    let Some((_, id)) = light.any_handle() else { return Ok("userdata".to_owned()) };
    let (entry, kind) = (engine.core.handles.entry(id), engine.core.handles.entry(id).kind);
    Ok(match kind {
        _ if entry.ended.is_some() => format!("[{} (deleted)]", kind.name()),
        HandleKind::Unit => format!("[Unit '{}']", id_string(normalize(&entry.resource))),
        _ => format!("[{}]", kind.name()),
    })
}

/// To the engine, quaternions and colours are both a Vector4.
pub fn engine_type_name(kind: TempKind) -> &'static str {
    if kind == TempKind::Quaternion { "Vector4" } else { kind.name() }
}

/// In the engine's form, though not with its hash.
pub fn id_string(name: impl Hash) -> String {
    format!("#ID[{:016x}]", rustc_hash::FxBuildHasher.hash_one(name))
}
