//! Loops over containers, for `pairs`, `Iterator` and `ConstIterator`.

use crate::capture::UserdataKind;
use crate::engine::core::Result;
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{Cursor, Ref, Shape, Val};
use crate::script::bind::{Born, Call, Table};
use crate::script::payloads::Iteration;
use crate::script::value::Value;
use crate::script::vm::Full;

/// An iterator is called by the `for` loop like a function.
pub fn table() -> Table {
    Table::of_userdata(UserdataKind::Iterator).hidden().metamethod("__call", advance).metamethod("__gc", finalise)
}

pub fn begin(call: &mut Call, as_const: bool) -> Result<Born<Iteration>> {
    let container = super::iterate::container(call)?;
    let (now, is_set) = (call.now(), matches!(container.node.of.shape, Shape::Set(_)));
    let slot = call.engine.unreal.values.hold_cursor(Cursor::new(container.into_const(as_const || is_set, now), now));
    Ok(call.new_userdata(Iteration(slot)))
}

fn advance(call: &mut Call) -> Result<(Value, Value)> {
    let (Iteration(slot), now) = (call.args::<Full<Iteration>>()?.get(), call.now());
    let Some(cursor) = call.engine.unreal.values.cursor(slot) else { return Ok((Value::Nil, Value::Nil)) };
    let (next, container) = (cursor.advance(now)?, cursor.container.clone());
    container.root.object.map(|owner| call.live::<UObject>(owner)).transpose()?;
    let Some((key, value, step)) = next else { return Ok((Value::Nil, Value::Nil)) };
    let key = match key {
        Val::Integer(index) => Value::Integer(index),
        // A dead object would read as nil, and that would end the loop.
        Val::Object(Some(id)) => call.object_value(id),
        key => call.refer(&container, key, step.clone(), true)?,
    };
    Ok((key, call.refer(&container, value, step, false)?))
}

fn finalise(call: &mut Call) -> Result<()> {
    if let (Some(header), Some(iteration)) = (call.lua.header(1), call.lua.full::<Iteration>(1)) {
        call.engine.core.userdata.finalised(header.line);
        call.engine.unreal.values.release(iteration.get().0);
    }
    Ok(())
}

pub fn container(call: &mut Call) -> Result<Ref> {
    Some(call.args::<Ref>()?).filter(|this| this.node.of.is_container()).ok_or_else(|| call.wrong_type("container"))
}
