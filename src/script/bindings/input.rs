//! `Mouse` and `Keyboard`.

use super::prelude::*;

trait Which: 'static {
    const DEVICE: Device;
}

struct Mouse;

impl Which for Mouse {
    const DEVICE: Device = Device::Mouse;
}

struct Keyboard;

impl Which for Keyboard {
    const DEVICE: Device = Device::Keyboard;
}

pub fn mouse() -> Table {
    table::<Mouse>("Mouse")
}

pub fn keyboard() -> Table {
    table::<Keyboard>("Keyboard").singleton("keystrokes", keystrokes)
}

fn table<D: Which>(name: &'static str) -> Table {
    Table::new(name)
        .singleton("active", |_| Ok(true))
        .singleton("num_buttons", |_| Ok(D::DEVICE.buttons().count()))
        .singleton("button_id", button_id::<D>)
        .singleton("button_index", button_id::<D>)
        .singleton("button_name", |call| Ok(D::DEVICE.button_name(call.args()?)))
        .singleton("button", |call| {
            call.args().map(|id| u32::from(call.engine.input.buttons(D::DEVICE).down.contains(&id)))
        })
        .singleton("pressed", |call| call.args().map(|id| call.engine.input.buttons(D::DEVICE).pressed.contains(&id)))
        .singleton("released", |call| call.args().map(|id| call.engine.input.buttons(D::DEVICE).released.contains(&id)))
        .singleton("any_pressed", |call| Ok(call.engine.input.buttons(D::DEVICE).pressed.first().copied()))
        .singleton("any_released", |call| Ok(call.engine.input.buttons(D::DEVICE).released.first().copied()))
        .singleton("num_axes", |_| Ok(D::DEVICE.axes().len()))
        .singleton("axis_id", axis_id::<D>)
        .singleton("axis_index", axis_id::<D>)
        .singleton("axis_name", |call| Ok(D::DEVICE.axes().get(call.args::<usize>()?).copied()))
        .singleton("axis", |call| call.args().map(|id| call.engine.input.axis(D::DEVICE, id)))
}

fn button_id<D: Which>(call: &mut Call) -> Result<Option<usize>> {
    Ok(D::DEVICE.button_id(&call.args::<Text>()?))
}

fn axis_id<D: Which>(call: &mut Call) -> Result<Option<usize>> {
    let name: Text = call.args()?;
    Ok(D::DEVICE.axes().iter().position(|axis| *axis == name))
}

/// The letters, digits and spaces pressed in this frame.
fn keystrokes(call: &mut Call) -> Result<Value> {
    let names =
        call.engine.input.buttons(Device::Keyboard).pressed.iter().filter_map(|id| Device::Keyboard.button_name(*id));
    let characters = names.map(|name| if name == "space" { " " } else { name }).filter(|name| name.len() == 1);
    Ok(Value::list(characters.map(Value::text)))
}
