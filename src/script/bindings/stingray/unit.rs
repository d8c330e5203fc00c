//! `Unit`.

use glam::{Mat4, Vec3};

use super::operators::id_string;
use super::script_data::size;
use crate::capture::HandleKind;
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::math::Transform;
use crate::engine::stingray::{Actor, NodeIndex, Unit};
use crate::script::bind::{Arg, Call, Table, Text};
use crate::script::vm::LuaType;
use crate::text::words;

pub fn table() -> Table {
    Table::new("Unit")
        .add("alive", alive)
        .add("is_valid", alive)
        .add("world", |call| Ok(unit(call)?.world))
        .add("level", |call| Ok(unit(call)?.level))
        .add("name", |call| Ok(unit(call)?.name.as_deref().unwrap_or_default().to_owned()))
        .add("set_name", set_name)
        .add("debug_name", debug_name)
        .add("id_string", |call| Ok(id_string(call.args::<Handle<Unit>>()?.id)))
        .add("is_a", is_a)
        .add("local_position", |call| Ok(local(call)?.position))
        .add("local_rotation", |call| Ok(local(call)?.rotation))
        .add("local_scale", |call| Ok(local(call)?.scale))
        .add("local_pose", |call| Ok(local(call)?.pose()))
        .add("world_position", |call| Ok(in_world(call)?.position))
        .add("world_rotation", |call| Ok(in_world(call)?.rotation))
        .add("world_scale", |call| Ok(in_world(call)?.scale))
        .add("world_pose", world_pose)
        .add("set_local_position", set_position)
        .add("set_local_rotation", set_rotation)
        .add("set_local_scale", set_scale)
        .add("set_local_pose", set_pose)
        .add("teleport_local_position", set_position)
        .add("teleport_local_rotation", set_rotation)
        .add("teleport_local_scale", set_scale)
        .add("teleport_local_pose", set_pose)
        .add("box", bounds)
        .add("node", node)
        .add("has_node", |call| call.args::<(Handle<Unit>, Text)>().map(|_| true))
        .add("num_scene_graph_items", |call| Ok(unit(call)?.nodes.count()))
        .add("scene_graph_parent", scene_graph_parent)
        .add("scene_graph_link", scene_graph_link)
        .add("num_actors", |call| Ok(unit(call)?.actors.len()))
        .add("actor", actor)
        .add("find_actor", find_actor)
        .add("create_actor", create_actor)
        .add("destroy_actor", destroy_actor)
        .add("disable_physics", |call| set_physics(call, false))
        .add("enable_physics", |call| set_physics(call, true))
        .add("data_table_size", size::<Handle<Unit>>)
        .script_data::<Handle<Unit>>()
        .unit_parts()
}

fn unit<'a>(call: &'a mut Call) -> Result<&'a Unit> {
    let unit = call.args()?;
    Ok(&call.engine.stingray.units[unit])
}

fn alive(call: &mut Call) -> Result<bool> {
    let light = call.next_light();
    let position = call.advance();
    match light.as_handle(HandleKind::Unit) {
        Some(id) => Ok(call.engine.core.handles.live::<Unit>(id).is_some()),
        None if !call.lua.is_true(position) => Ok(false),
        None => Err(call.wrong_type("Unit")),
    }
}

fn set_name(call: &mut Call) -> Result<()> {
    let (unit, name): (_, Text) = call.args()?;
    let (stingray, core) = call.engine.stingray_mut();
    stingray.name_unit(core, unit, name.into());
    Ok(())
}

fn debug_name(call: &mut Call) -> Result<String> {
    let unit: Handle<Unit> = call.args()?;
    Ok(call.engine.core.handles.entry(unit.id).resource.to_string())
}

fn is_a(call: &mut Call) -> Result<bool> {
    let (unit, name): (_, Text) = call.args()?;
    Ok(call.engine.stingray.unit_is_a(&call.engine.stingray.units[unit], &name))
}

fn local(call: &mut Call) -> Result<Transform> {
    let (unit, node) = call.args()?;
    Ok(call.engine.stingray.units[unit].nodes.local(node))
}

fn in_world(call: &mut Call) -> Result<Transform> {
    let (unit, node) = call.args()?;
    Ok(call.engine.stingray.world_transform(unit, node))
}

fn world_pose(call: &mut Call) -> Result<Mat4> {
    let (unit, node) = call.args()?;
    Ok(call.engine.stingray.world_pose(unit, node))
}

fn place<'a, T: Arg<'a>>(call: &mut Call<'a>, change: impl FnOnce(&mut Transform, T)) -> Result<()> {
    let (unit, node, value) = call.args()?;
    call.engine.stingray.place(unit, node, |local| change(local, value));
    Ok(())
}

fn set_position(call: &mut Call) -> Result<()> {
    place(call, |local, position| local.position = position)
}

fn set_rotation(call: &mut Call) -> Result<()> {
    place(call, |local, rotation| local.rotation = rotation)
}

fn set_scale(call: &mut Call) -> Result<()> {
    place(call, |local, scale| local.scale = scale)
}

fn set_pose(call: &mut Call) -> Result<()> {
    place(call, |local, pose| *local = Transform::of(pose))
}

/// The pose and half extents of a 1 m cube about the root.
fn bounds(call: &mut Call) -> Result<(Mat4, Vec3)> {
    let unit = call.args()?;
    let root = call.engine.stingray.world_transform(unit, NodeIndex::ROOT);
    Ok((Transform { scale: Vec3::ONE, ..root }.pose(), root.scale / 2.0))
}

fn node(call: &mut Call) -> Result<NodeIndex> {
    let (unit, name): (_, Text) = call.args()?;
    Ok(call.engine.stingray.units[unit].nodes.named(&name))
}

fn scene_graph_parent(call: &mut Call) -> Result<Option<NodeIndex>> {
    let (unit, node) = call.args()?;
    Ok(call.engine.stingray.units[unit].nodes.parent(node))
}

fn scene_graph_link(call: &mut Call) -> Result<()> {
    let (unit, node, parent) = call.args()?;
    call.engine.stingray.link_node(unit, node, parent)
}

/// Reads a unit, then an actor's name or index. A unit that no file describes answers to any name.
fn actor_place(call: &mut Call) -> Result<(Handle<Unit>, Option<usize>)> {
    let unit = call.args()?;
    let index = if call.next_type() == LuaType::String {
        let name: Text = call.args()?;
        let description = &call.engine.stingray.units[unit].description;
        description.actors.iter().position(|actor| *actor.name == *name || !description.from_file)
    } else {
        let NodeIndex(index) = call.args()?;
        Some(index as usize).filter(|index| *index < call.engine.stingray.units[unit].actors.len())
    };
    Ok((unit, index))
}

fn described_actor(call: &mut Call) -> Result<(Handle<Unit>, usize)> {
    let (unit, index) = actor_place(call)?;
    index.map(|index| (unit, index)).ok_or_else(|| {
        let names: Vec<&str> =
            call.engine.stingray.units[unit].description.actors.iter().map(|actor| &*actor.name).collect();
        let help =
            format!("its .physics file lists {}: {}", words::plural(names.len() as u64, "actor"), names.join(", "));
        call.wrong_value("one of the unit's actors", help.trim_end_matches([':', ' ']))
    })
}

fn actor(call: &mut Call) -> Result<Option<Handle<Actor>>> {
    let (unit, index) = actor_place(call)?;
    Ok(index.and_then(|index| call.engine.stingray.units[unit].actors[index]))
}

fn find_actor(call: &mut Call) -> Result<Option<usize>> {
    let (_, index) = actor_place(call)?;
    Ok(index.map(|index| index + call.engine.stingray.index_base as usize))
}

fn create_actor(call: &mut Call) -> Result<Handle<Actor>> {
    let ((unit, index), now) = (described_actor(call)?, call.now());
    call.engine.core.handles.check_room()?;
    let (stingray, core) = call.engine.stingray_mut();
    Ok(stingray.create_actor(core, unit, index, now))
}

fn destroy_actor(call: &mut Call) -> Result<()> {
    let ((unit, index), now) = (described_actor(call)?, call.now());
    if let Some(actor) = call.engine.stingray.units[unit].actors[index] {
        let (stingray, core) = call.engine.stingray_mut();
        stingray.destroy_actor(core, actor, now);
    }
    Ok(())
}

/// Its actors stay, but rest and meet no query.
fn set_physics(call: &mut Call, is_enabled: bool) -> Result<()> {
    let unit = call.args()?;
    for actor in call.engine.stingray.units[unit].actors.clone().into_iter().flatten() {
        let actor = &mut call.engine.stingray.actors[actor];
        (actor.answers_queries, actor.asleep) = (is_enabled, !is_enabled);
    }
    Ok(())
}
