//! `TSoftObjectPtr` and `TSoftClassPtr`: a path, which leads to an object while that is in memory.

use super::convert::Place;
use super::pointer::{new_of, reset, set};
use super::shared::copyable;
use super::soft_paths::{Soft, from_argument, soft_of};
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, Ref, Shape};
use crate::rules;
use crate::script::bind::{Call, Table};
use crate::script::family::Family;
use crate::script::value::Value;

pub fn tables() -> [Table; 2] {
    [
        table(Family::SoftObject).constructor(|call| new(call, false)),
        table(Family::SoftClass).constructor(|call| new(call, true)),
    ]
}

fn table(family: Family) -> Table {
    copyable(family)
        .add("IsNull", |call| Ok(read(call)?.0.package.is_empty()))
        .add("IsValid", is_valid)
        .add("IsPending", |call| read(call).map(|soft| !soft.0.package.is_empty() && !is_there(call, &soft)))
        .add("Get", get)
        .add("LoadSynchronous", load_synchronous)
        .add("ToSoftObjectPath", |call| Ok(read(call)?.0.to_string()))
        .add("ToString", |call| Ok(read(call)?.0.to_string()))
        .add("GetAssetName", |call| Ok(read(call)?.0.asset_name()))
        .add("GetLongPackageName", |call| Ok(read(call)?.0.package))
        .add("Set", set)
        .add("Reset", reset)
}

fn new(call: &mut Call, is_class: bool) -> Result<Value> {
    let of = call.engine.unreal.types.soft(is_class, ClassId::OBJECT);
    new_of(call, &of).and_then(|node| call.new_value(node))
}

fn read(call: &mut Call) -> Result<Soft> {
    soft_of(&call.args().inspect(Ref::note_read)?.node).ok_or_else(|| call.wrong_type("soft pointer"))
}

fn is_there(call: &Call, (path, object): &Soft) -> bool {
    object.map_or_else(
        || call.engine.unreal.resident_asset(&call.engine.core, path).is_some(),
        |id| call.engine.core.handles.live::<UObject>(id).is_some(),
    )
}

fn is_valid(call: &mut Call) -> Result<bool> {
    read(call).map(|soft| is_there(call, &soft))
}

/// Never loads.
fn get(call: &mut Call) -> Result<Option<Handle<UObject>>> {
    let ((path, object), now) = (read(call)?, call.now());
    let (unreal, core) = call.engine.unreal_mut();
    let found = match object {
        Some(id) => core.handles.live(id),
        None => unreal.resident_asset(core, &path).map(|target| unreal.asset_object(core, target, now)),
    };
    cast(call, found)
}

fn load_synchronous(call: &mut Call) -> Result<Option<Handle<UObject>>> {
    let soft = read(call)?;
    let loaded = load(call, soft);
    cast(call, loaded)
}

/// Unreal casts what the path leads to, and so gives null for another class. The pointer is the first argument.
fn cast(call: &mut Call, found: Option<Handle<UObject>>) -> Result<Option<Handle<UObject>>> {
    let (Some(object), Some(pointer)) = (found, call.usable(1)?) else { return Ok(None) };
    let Shape::Soft { class: wanted, .. } = pointer.node.of.shape else { return Ok(found) };
    let Some(actual) = call.engine.unreal.class_that_is_not(&call.engine.core, object, wanted) else {
        return Ok(found);
    };
    let path = soft_of(&pointer.node).unwrap_or_default().0.to_string();
    let (fault, now) = (rules::wrong_type::soft_target(&pointer.node.of.name, &path, &actual), call.now());
    call.engine.core.recorder.report(fault, now);
    Ok(None)
}

pub fn load(call: &mut Call, (path, object): Soft) -> Option<Handle<UObject>> {
    let now = call.now();
    match object {
        Some(id) => call.engine.core.handles.live(id),
        None => {
            let (unreal, core) = call.engine.unreal_mut();
            unreal.load_blocking(core, &path, now).map(|target| unreal.asset_object(core, target, now))
        }
    }
}

/// The next argument, as what it names.
pub fn path_argument(call: &mut Call, is_class: bool, place: Place) -> Result<Soft> {
    let position = call.advance();
    from_argument(call, position, call.usable(position)?.as_ref(), is_class)?
        .ok_or_else(|| call.mismatch(position, "path or soft pointer", place))
}

/// `UE.UObject.Load` and `UE.UClass.Load`.
pub fn load_by_path(call: &mut Call, is_class: bool) -> Result<Option<Handle<UObject>>> {
    let soft = path_argument(call, is_class, &|| "the argument of Load".to_owned())?;
    Ok(load(call, soft))
}
