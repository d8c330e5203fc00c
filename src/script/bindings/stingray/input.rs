//! `Mouse`, `Keyboard` and the pads.

use crate::engine::core::Result;
use crate::engine::stingray::Device;
use crate::script::bind::{Call, Table, Text};
use crate::script::value::Value;

pub fn tables() -> [Table; Device::ALL.len()] {
    [
        table::<0>(),
        table::<1>().singleton("keystrokes", keystrokes),
        table::<2>(),
        table::<3>(),
        table::<4>(),
        table::<5>(),
    ]
}

/// `D` is the device's place among them all.
fn table<const D: usize>() -> Table {
    Table::new(Device::ALL[D].name())
        .singleton("name", |_| Ok(Device::ALL[D].name()))
        .singleton("active", |call| Ok(call.engine.stingray.input.is_active(Device::ALL[D])))
        .singleton("num_buttons", |_| Ok(Device::ALL[D].buttons().count()))
        .singleton("button_id", button_id::<D>)
        .singleton("button_index", button_id::<D>)
        .singleton("button_name", |call| Ok(Device::ALL[D].button_name(call.args()?)))
        .singleton("button_locale_name", |call| Ok(Device::ALL[D].button_name(call.args()?)))
        .singleton("button", |call| {
            call.args().map(|id| u32::from(call.engine.stingray.input.buttons(Device::ALL[D]).down.contains(&id)))
        })
        .singleton("pressed", |call| {
            call.args().map(|id| call.engine.stingray.input.buttons(Device::ALL[D]).pressed.contains(&id))
        })
        .singleton("released", |call| {
            call.args().map(|id| call.engine.stingray.input.buttons(Device::ALL[D]).released.contains(&id))
        })
        .singleton("any_pressed", |call| {
            Ok(call.engine.stingray.input.buttons(Device::ALL[D]).pressed.first().copied())
        })
        .singleton("any_released", |call| {
            Ok(call.engine.stingray.input.buttons(Device::ALL[D]).released.first().copied())
        })
        .singleton("num_axes", |_| Ok(Device::ALL[D].axes().len()))
        .singleton("axis_id", axis_id::<D>)
        .singleton("axis_index", axis_id::<D>)
        .singleton("axis_name", |call| Ok(Device::ALL[D].axes().get(call.args::<usize>()?).copied()))
        .singleton("axis", |call| call.args().map(|id| call.engine.stingray.input.axis(Device::ALL[D], id)))
}

fn button_id<const D: usize>(call: &mut Call) -> Result<Option<usize>> {
    Ok(Device::ALL[D].button_id(&call.args::<Text>()?))
}

fn axis_id<const D: usize>(call: &mut Call) -> Result<Option<usize>> {
    let name: Text = call.args()?;
    Ok(Device::ALL[D].axes().iter().position(|axis| *axis == name))
}

/// The letters, digits and spaces pressed in this frame.
fn keystrokes(call: &mut Call) -> Result<Value> {
    let names = call
        .engine
        .stingray
        .input
        .buttons(Device::Keyboard)
        .pressed
        .iter()
        .filter_map(|id| Device::Keyboard.button_name(*id));
    let characters = names.map(|name| if name == "space" { " " } else { name }).filter(|name| name.len() == 1);
    Ok(Value::list(characters.map(Value::text)))
}
