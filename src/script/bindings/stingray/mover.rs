//! `Mover`.

use glam::Vec3;

use crate::capture::TypeName;
use crate::engine::core::Result;
use crate::engine::stingray::{Mover, State};
use crate::script::bind::{Arg, Call, Table};
use crate::script::value::Value;

pub fn table() -> Table {
    Table::new("Mover")
        .add("unit", |call| with(call, |mover, ()| mover.unit))
        .add("position", |call| with(call, |mover, ()| mover.position))
        .add("radius", |call| with(call, |mover, ()| mover.radius))
        .add("set_position", |call| with(call, Mover::place))
        .add("move", |call| with(call, Mover::step))
        .add("collides_down", |call| with(call, |mover, ()| mover.is_on_floor()))
        .add("standing_frames", |call| with(call, |mover, ()| mover.standing))
        .add("flying_frames", |call| with(call, |mover, ()| mover.flying))
        // Its floor is all that it can meet.
        .add("collides_sides", |call| with(call, |_, ()| false))
        .add("collides_up", |call| with(call, |_, ()| false))
        .add("actor_colliding_down", |call| with(call, |_, ()| Value::Nil))
        .add("separate", |call| with(call, |_, ()| false))
        .add("fits_at", |call| with(call, |_, position: Vec3| (true, position)))
}

fn with<'a, A: Arg<'a>, R>(call: &mut Call<'a>, apply: impl FnOnce(&mut Mover, A) -> R) -> Result<R> {
    let (instance, arguments) = (call.instance(TypeName::MOVER.as_str())?, call.args()?);
    match &mut call.engine.stingray.instances[instance].state {
        State::Mover(mover) => Ok(apply(mover, arguments)),
        _ => Err(call.wrong_type(TypeName::MOVER.as_str())),
    }
}
