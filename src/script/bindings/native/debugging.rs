//! What our Lua tells the debugger.

use crate::engine::core::Result;
use crate::script::bind::{Call, Table, Text};
use crate::script::heap::{Unfolder, Variable};
use crate::script::vm::update_hooks;

pub fn natives(native: Table) -> Table {
    native
        .add("is_debugged", |call| Ok(call.engine.core.recorder.alerts.is_debugged))
        .add("keys_to_order", |call| Ok(call.lua.keys_to_order(1).map(|count| count as f64)))
        .add("order_keys", order_keys)
        .add("resuming", resuming)
        .add("pass_hook_on", |call| call.args().map(|()| update_hooks(&**call, call.lua)))
        .add("resumed", resumed)
        .add("decide", decide)
        .add("show", show)
        .add("show_watched", show_watched)
}

fn order_keys(call: &mut Call) -> Result<()> {
    call.lua.order_keys(1, 2);
    Ok(())
}

fn resuming(call: &mut Call) -> Result<()> {
    let (lua, context) = (call.lua, &mut **call);
    if let Some(thread) = lua.thread(1) {
        context.debugger.on_resuming(lua, thread, &mut context.engine.core.recorder);
    }
    Ok(())
}

fn resumed(call: &mut Call) -> Result<()> {
    let lua = call.lua;
    if let Some(thread) = lua.thread(1) {
        call.debugger.on_resumed(lua, thread);
    }
    Ok(())
}

fn decide(call: &mut Call) -> Result<()> {
    call.debugger.is_met = call.lua.is_true(1);
    Ok(())
}

/// Hangs the trees of the arguments under the line that was last printed.
fn show(call: &mut Call) -> Result<()> {
    let (lua, context) = (call.lua, &mut **call);
    let recorder = &context.engine.core.recorder;
    let Some(place) = recorder.lines_printed.checked_sub(1).filter(|_| recorder.alerts.is_debugged) else {
        return Ok(());
    };
    let mut unfolder = Unfolder::for_snapshots(lua, &mut context.engine);
    let trees = (1..=lua.count()).map(|position| unfolder.variable(position.to_string(), lua.argument(position)));
    context.debugger.printed.push((place, trees.collect()));
    Ok(())
}

/// The arguments are the watch's text, whether it ran, and its value or its error.
fn show_watched(call: &mut Call) -> Result<()> {
    let (text, lua) = (call.args::<Text>()?.into_owned(), call.lua);
    call.debugger.watched = Some(match lua.is_true(2) {
        true => Unfolder::for_snapshots(lua, &mut call.engine).variable(text, lua.argument(3)),
        false => Variable { name: text, value: lua.error_text(3), is_good: Some(false), ..Variable::default() },
    });
    Ok(())
}
