//! `World`.

use glam::{Quat, Vec3};

use crate::capture::{FRAMES_PER_SECOND, LuaRef, TempKind, UserdataKind};
use crate::engine::Engine;
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::math::Transform;
use crate::engine::stingray::{Level, NodeIndex, Unit, World};
use crate::script::bind::{Arg, Born, Call, Return, Table, Text, later};
use crate::script::payloads::PhysicsRef;
use crate::script::value::Value;
use crate::script::vm::{LuaType, Payload, Push};

pub fn table() -> Table {
    Table::of_userdata(UserdataKind::World)
        .add("spawn_unit", spawn_unit)
        .add("spawn_unit_ex", spawn_unit)
        .add("destroy_unit", destroy_unit)
        .add("units", |call| Ok(Value::list(units(call, |_, _, ()| true)?)))
        .add("num_units", |call| Ok(units(call, |_, _, ()| true)?.len()))
        .add("units_by_resource", |call| {
            Ok(Value::list(units(call, |engine, unit, name: &Text| engine.stingray.unit_is_a(unit, name))?))
        })
        .add("unit_by_name", |call| first_unit(call, |unit| unit.name.as_deref()))
        .add("unit_by_id", |call| first_unit(call, |unit| unit.level_id.as_deref()))
        .add("link_unit", link_unit)
        .add("unlink_unit", unlink_unit)
        .add("load_level", load_level)
        .add("spawn_level", load_level)
        .add("destroy_level", destroy_level)
        .add("levels", levels)
        .add("physics_world", physics_world)
        .add("update", update)
        .add("update_scene", update)
        // World transforms follow local ones at once, and there are no animations.
        .pure("update_animations", |_: (Handle<World>, Option<f64>)| ())
        .add("update_unit", |call| own_unit(call).map(drop))
        .add("time", |call| call.args().map(|world| call.engine.stingray.worlds[world].time))
        .add("delta_time", |call| call.args().map(|world| call.engine.stingray.worlds[world].delta_time))
        .script_data::<Handle<World>>()
        .particles()
}

/// A pose, or a position, a rotation and a scale, any of which may be left out.
#[inline(always)]
fn placement(call: &mut Call, has_scale: bool) -> Result<Transform> {
    if call.next_light().as_temp(TempKind::Matrix4x4).is_some() {
        return call.args().map(Transform::of);
    }
    let (position, rotation): (Option<Vec3>, Option<Quat>) = call.args()?;
    let scale = if has_scale { call.args::<Option<Vec3>>()? } else { None };
    Ok(Transform {
        position: position.unwrap_or_default(),
        rotation: rotation.unwrap_or_default(),
        scale: scale.unwrap_or(Vec3::ONE),
    })
}

#[inline(always)]
fn spawn_unit(call: &mut Call) -> Result<Handle<Unit>> {
    let (world, name): (_, &[u8]) = call.args()?;
    // Fatshark's fork takes a level's name here, or nil in its place.
    let rotation_follows = call.lua.light(4).as_temp(TempKind::Quaternion).is_some();
    if call.next_type() == LuaType::String || (call.next_type() == LuaType::Nil && !rotation_follows) {
        call.advance();
    }
    let (root, now) = (placement(call, false)?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.spawn_unit(core, world, name, root, now)
}

#[inline(always)]
fn destroy_unit(call: &mut Call) -> Result<()> {
    let ((world, unit), now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.destroy_unit(core, world, unit, now)
}

fn own_unit(call: &mut Call) -> Result<Handle<Unit>> {
    let (world, unit) = call.args()?;
    call.engine.stingray.check_world(&call.engine.core, world, unit, call.engine.stingray.units[unit].world)?;
    Ok(unit)
}

/// Reads a world and then a `T`, and gives the world's units that pass the test.
fn units<'a, T: Arg<'a>>(
    call: &mut Call<'a>,
    wanted: impl Fn(&Engine, &Unit, &T) -> bool,
) -> Result<Vec<Handle<Unit>>> {
    let (world, detail) = call.args()?;
    Ok(call.engine.stingray.units.matching(|unit| unit.world == world && wanted(&call.engine, unit, &detail)))
}

fn first_unit(call: &mut Call, label: impl Fn(&Unit) -> Option<&str>) -> Result<Option<Handle<Unit>>> {
    Ok(units(call, |_, unit, text: &Text| label(unit) == Some(text))?.first().copied())
}

fn link_unit(call: &mut Call) -> Result<()> {
    let (world, child) = call.args()?;
    let child_node = if call.next_type() == LuaType::Userdata { NodeIndex::ROOT } else { call.args()? };
    let (parent, parent_node): (_, Option<NodeIndex>) = call.args()?;
    let (stingray, core) = call.engine.stingray_mut();
    stingray.link_unit(core, world, (child, child_node), (parent, parent_node.unwrap_or(NodeIndex::ROOT)))
}

fn unlink_unit(call: &mut Call) -> Result<()> {
    let unit = own_unit(call)?;
    call.engine.stingray.unlink_unit(unit);
    Ok(())
}

fn load_level(call: &mut Call) -> Result<Handle<Level>> {
    let (world, name): (_, Text) = call.args()?;
    let (at, now) = (placement(call, true)?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.load_level(core, world, &name, at, now)
}

fn destroy_level(call: &mut Call) -> Result<()> {
    let ((world, level), now) = (call.args()?, call.now());
    let (stingray, core) = call.engine.stingray_mut();
    stingray.destroy_level(core, world, level, now)
}

fn levels(call: &mut Call) -> Result<Value> {
    let world = call.args()?;
    Ok(Value::list(call.engine.stingray.levels.matching(|level| level.world == world)))
}

/// Gives the userdata that the engine keeps under `reference`, making it first if it is new.
pub fn kept_userdata<T: Payload>(reference: LuaRef, new: Option<Born<T>>) -> impl Return + use<T> {
    later(move |out| {
        if let Some(userdata) = new {
            out.keep(reference, || userdata.push(out));
        }
        reference.push(out)
    })
}

fn physics_world(call: &mut Call) -> Result<impl Return + use<>> {
    let world: Handle<World> = call.args()?;
    let existing = call.engine.stingray.worlds[world].physics_userdata;
    let reference = existing.unwrap_or_else(|| call.engine.core.data.new_ref());
    call.engine.stingray.worlds[world].physics_userdata = Some(reference);
    Ok(kept_userdata(reference, existing.is_none().then(|| call.new_userdata(PhysicsRef(world.id)))))
}

fn update(call: &mut Call) -> Result<()> {
    let (world, dt): (_, Option<f64>) = call.args()?;
    call.engine.stingray.update_world(world, dt.unwrap_or(1.0 / FRAMES_PER_SECOND));
    Ok(())
}
