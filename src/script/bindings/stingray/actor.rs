//! `Actor`.

use glam::Vec3;

use crate::engine::core::Result;
use crate::engine::stingray::Actor;
use crate::engine::stingray::math::Transform;
use crate::project::Motion;
use crate::script::bind::{Arg, Call, Table};

pub fn table() -> Table {
    Table::new("Actor")
        .add("unit", |call| actor(call).map(|actor| (actor.unit, actor.node)))
        .add("node", |call| Ok(actor(call)?.node))
        .add("mass", |call| Ok(actor(call)?.mass))
        .add("position", |call| Ok(transform(call)?.position))
        .add("center_of_mass", |call| Ok(transform(call)?.position))
        .add("rotation", |call| Ok(transform(call)?.rotation))
        .add("pose", |call| Ok(Transform { scale: Vec3::ONE, ..transform(call)? }.pose()))
        .add("teleport_position", |call| teleport(call, |root, position| root.position = position))
        .add("teleport_rotation", |call| teleport(call, |root, rotation| root.rotation = rotation))
        .add("teleport_pose", |call| {
            teleport(call, |root, pose| *root = Transform { scale: root.scale, ..Transform::of(pose) })
        })
        .add("velocity", |call| Ok(actor(call)?.velocity))
        .add("angular_velocity", |call| Ok(actor(call)?.angular_velocity))
        .add("set_velocity", |call| force(call, |actor, v| actor.velocity = v))
        .add("set_angular_velocity", |call| force(call, |actor, v| actor.angular_velocity = v))
        .add("add_velocity", |call| force(call, |actor, v: Vec3| actor.velocity += v))
        .add("add_angular_velocity", |call| force(call, |actor, v: Vec3| actor.angular_velocity += v))
        .add("add_impulse", |call| force(call, |actor, impulse: Vec3| actor.velocity += impulse / actor.mass))
        .add("add_impulse_at", |call| {
            force(call, |actor, (impulse, _): (Vec3, Vec3)| actor.velocity += impulse / actor.mass)
        })
        .add("add_torque_impulse", |call| {
            force(call, |actor, torque: Vec3| actor.angular_velocity += torque / actor.mass)
        })
        .add("push", |call| force(call, push))
        .add("is_static", |call| Ok(actor(call)?.motion == Motion::Static))
        .add("is_dynamic", |call| Ok(actor(call)?.motion != Motion::Static))
        .add("is_kinematic", |call| Ok(actor(call)?.motion == Motion::Keyframed))
        .add("is_physical", |call| Ok(actor(call)?.motion == Motion::Dynamic))
        .add("is_sleeping", |call| Ok(actor(call)?.asleep))
        .add("set_kinematic", |call| change(call, set_kinematic))
        .add("set_collision_enabled", |call| change(call, |actor, on| actor.collides = on))
        .add("set_gravity_enabled", |call| change(call, |actor, on| actor.has_gravity = on))
        .add("set_scene_query_enabled", |call| change(call, |actor, on| actor.answers_queries = on))
        .add("wake_up", |call| change(call, |actor, ()| actor.asleep = false))
        .add("put_to_sleep", |call| change(call, put_to_sleep))
}

fn actor<'a>(call: &'a mut Call) -> Result<&'a Actor> {
    let actor = call.args()?;
    Ok(&call.engine.stingray.actors[actor])
}

fn transform(call: &mut Call) -> Result<Transform> {
    let actor = call.args()?;
    Ok(call.engine.stingray.actor_transform(actor))
}

fn teleport<'a, T: Arg<'a>>(call: &mut Call<'a>, apply: impl FnOnce(&mut Transform, T)) -> Result<()> {
    let (actor, value) = call.args()?;
    call.engine.stingray.teleport_actor(actor, |root| apply(root, value));
    Ok(())
}

fn change<'a, T: Arg<'a>>(call: &mut Call<'a>, apply: impl FnOnce(&mut Actor, T)) -> Result<()> {
    let (actor, value) = call.args()?;
    apply(&mut call.engine.stingray.actors[actor], value);
    Ok(())
}

fn force<'a, T: Arg<'a>>(call: &mut Call<'a>, apply: impl FnOnce(&mut Actor, T)) -> Result<()> {
    change(call, |actor, value| actor.nudge(|actor| apply(actor, value)))
}

/// As if struck by a body of that velocity and mass, which then sticks.
fn push(actor: &mut Actor, (velocity, mass): (Vec3, f32)) {
    actor.velocity += (velocity - actor.velocity) * mass / (mass + actor.mass);
}

fn set_kinematic(actor: &mut Actor, kinematic: bool) {
    if actor.motion != Motion::Static {
        actor.motion = if kinematic { Motion::Keyframed } else { Motion::Dynamic };
    }
}

fn put_to_sleep(actor: &mut Actor, (): ()) {
    (actor.asleep, actor.velocity, actor.angular_velocity) = (true, Vec3::ZERO, Vec3::ZERO);
}
