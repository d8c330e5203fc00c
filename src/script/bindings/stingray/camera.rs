//! `Camera`.

use glam::Vec3;

use super::script_data::Owner;
use crate::engine::core::{DataOwner, Handle, Object, Result};
use crate::engine::stingray::math::Transform;
use crate::engine::stingray::{Camera, NodeIndex, State, Unit};
use crate::script::bind::{Arg, Call, Table};
use crate::script::vm::LuaType;

pub fn table() -> Table {
    Table::new("Camera")
        .add("node", |call| camera(call).map(|_| NodeIndex::ROOT))
        .add("local_position", |call| Ok(local(call)?.position))
        .add("local_rotation", |call| Ok(local(call)?.rotation))
        .add("local_pose", |call| Ok(local(call)?.pose()))
        .add("world_position", |call| Ok(placed(call)?.1.position))
        .add("world_rotation", |call| Ok(placed(call)?.1.rotation))
        .add("world_pose", |call| Ok(placed(call)?.1.pose()))
        .add("set_local_position", |call| place(call, |local, position| local.position = position))
        .add("set_local_rotation", |call| place(call, |local, rotation| local.rotation = rotation))
        .add("set_local_pose", |call| place(call, |local, pose| *local = Transform::of(pose)))
        .add("vertical_fov", |call| Ok(camera(call)?.vertical_fov))
        .add("near_range", |call| Ok(camera(call)?.near))
        .add("far_range", |call| Ok(camera(call)?.far))
        .add("set_vertical_fov", |call| change(call, |camera, fov| camera.vertical_fov = fov))
        .add("set_near_range", |call| change(call, |camera, range| camera.near = range))
        .add("set_far_range", |call| change(call, |camera, range| camera.far = range))
        .add("world_to_screen", world_to_screen)
        .add("screen_to_world", screen_to_world)
        .add("inside_frustum", |call| placed(call).and_then(|(camera, at)| Ok(camera.margin(at, call.args()?))))
        .script_data::<CameraData>()
}

struct CameraData;

impl Owner for CameraData {
    fn read(call: &mut Call) -> Result<DataOwner> {
        Ok(DataOwner::Handle(call.instance("Camera")?.id))
    }
}

/// Older scripts pass the camera's unit after it.
fn camera(call: &mut Call) -> Result<Camera> {
    let instance = call.instance("Camera")?;
    let State::Camera(camera) = call.engine.stingray.instances[instance].state else {
        return Err(call.wrong_type("Camera"));
    };
    if call.next_light().as_handle(Unit::KIND).is_some() {
        call.args::<Handle<Unit>>()?;
    }
    Ok(camera)
}

fn local(call: &mut Call) -> Result<Transform> {
    let unit = camera(call)?.unit;
    Ok(call.engine.stingray.units[unit].nodes.local(NodeIndex::ROOT))
}

fn placed(call: &mut Call) -> Result<(Camera, Transform)> {
    let camera = camera(call)?;
    Ok((camera, call.engine.stingray.world_transform(camera.unit, NodeIndex::ROOT)))
}

fn place<'a, T: Arg<'a>>(call: &mut Call<'a>, apply: impl FnOnce(&mut Transform, T)) -> Result<()> {
    let (unit, value) = (camera(call)?.unit, call.args()?);
    call.engine.stingray.place(unit, NodeIndex::ROOT, |local| apply(local, value));
    Ok(())
}

fn change(call: &mut Call, apply: impl FnOnce(&mut Camera, f32)) -> Result<()> {
    let (instance, value) = (call.instance("Camera")?, call.args()?);
    if let State::Camera(camera) = &mut call.engine.stingray.instances[instance].state {
        apply(camera, value);
    }
    Ok(())
}

fn world_to_screen(call: &mut Call) -> Result<(Vec3, f32)> {
    let (camera, at) = placed(call)?;
    let (pixel, depth) = camera.project(at, call.args()?);
    Ok((pixel.extend(0.0), depth))
}

/// Without a depth, the point is in the older form: x, depth, y.
fn screen_to_world(call: &mut Call) -> Result<Vec3> {
    let ((camera, at), point): (_, Vec3) = (placed(call)?, call.args()?);
    let depth = if call.next_type() == LuaType::Number { Some(call.args::<f32>()?) } else { None };
    let (pixel, depth) = depth.map_or(([point.x, point.z].into(), point.y), |depth| (point.truncate(), depth));
    Ok(camera.unproject(at, pixel, depth.max(camera.near)))
}
