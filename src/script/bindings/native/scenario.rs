//! What `assets/lua/runtime/scenario.lua` needs from Rust.

use crate::capture::Frame;
use crate::engine::core::{Edge, Result};
use crate::engine::stingray::{Device, InputEvent};
use crate::script::bind::{Call, Table, Text};
use crate::script::value::Value;
use crate::text::words;

pub fn natives(native: Table) -> Table {
    native
        .add("scenario", |call| Ok(call.engine.core.project.scenario.clone()))
        .add("frame", |call| Ok(call.engine.core.frame().0))
        .add("schedule", schedule)
        .add("button", button)
        .add("axis", axis)
        .add("hold_load", |call| {
            call.args().map(|(name, is_held): (Text, bool)| call.engine.core.streamer.hold_back(&name, is_held))
        })
        .add("mark", |call| call.args().map(|name: Text| call.engine.core.recorder.note_mark(name.into_owned())))
        .add("want_reload", |call| {
            call.args().map(|path: Text| call.engine.core.agenda.reloads.push(path.into_owned()))
        })
        .add("units_called", units_called)
        .add("flow_function", flow_function)
        .add("check", |call| call.check_rest())
}

/// The arguments are the frame, whether it is due at that frame's end, and the action's number.
fn schedule(call: &mut Call) -> Result<()> {
    let (frame, is_at_end, action): (usize, bool, usize) = call.args()?;
    call.engine.core.agenda.add(
        Frame(frame as u32),
        if is_at_end { Edge::End } else { Edge::Beginning },
        action as u32,
    );
    Ok(())
}

fn no_such(what: &str, control: &str, names: impl IntoIterator<Item = &'static str>) -> String {
    let (device, name) = Device::split(control);
    let hint = words::nearest(name, names).map(|nearest| format!(": did you mean {}.{nearest}?", device.name()));
    format!("{} has no {what} '{name}'{}", device.name(), hint.unwrap_or_default())
}

/// Gives the reason, if it cannot be done. So does `axis`.
fn button(call: &mut Call) -> Result<Option<String>> {
    let (control, down): (Text, bool) = call.args()?;
    let (device, name) = Device::split(&control);
    if device.button_id(name).is_none() {
        return Ok(Some(no_such("button", &control, device.buttons())));
    }
    call.engine.stingray.input.queue(InputEvent::Button { device, name: name.to_owned(), down });
    Ok(None)
}

fn axis(call: &mut Call) -> Result<Option<String>> {
    let (control, value): (Text, _) = call.args()?;
    let (device, name) = Device::split(&control);
    let Some(id) = device.axes().iter().position(|axis| *axis == name) else {
        return Ok(Some(no_such("axis", &control, device.axes().iter().copied())));
    };
    call.engine.stingray.input.queue(InputEvent::Axis(device, id, value));
    Ok(None)
}

/// The live units of that resource or name in any world, oldest first.
fn units_called(call: &mut Call) -> Result<Value> {
    let (name, engine): (Text, _) = (call.args()?, &call.engine);
    Ok(Value::list(
        engine
            .stingray
            .units
            .matching(|unit| unit.name.as_deref() == Some(&name) || engine.stingray.unit_is_a(unit, &name)),
    ))
}

fn flow_function(call: &mut Call) -> Result<Option<String>> {
    let name: Text = call.args()?;
    let mut nodes = call.engine.core.project.flow_nodes().into_iter().flatten().flatten();
    Ok(nodes.find(|node| node.name == name).map(|node| node.function))
}
