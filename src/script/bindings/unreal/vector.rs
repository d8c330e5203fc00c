//! `FVector` and `FColor`.

use glam::DVec3;

use super::shared::copyable;
use crate::engine::core::Result;
use crate::engine::unreal::values::{Data, Field, Node, Ref, Val};
use crate::script::bind::{Arg, Call, Return, Table};
use crate::script::family::Family;
use crate::script::value::Value;
use crate::script::vm::LuaType;

pub fn vector() -> Table {
    copyable(Family::Vector)
        .constructor(new)
        .add("Set", set)
        .add("Add", |call| in_place(call, |a, b| a + b))
        .add("Sub", |call| in_place(call, |a, b| a - b))
        .add("Mul", |call| in_place(call, |a, b| a * b))
        .add("Div", |call| in_place(call, |a, b| a / b))
        .add("Normalize", normalize)
        .pure("Size", DVec3::length)
        .pure("SizeSquared", DVec3::length_squared)
        .pure("Dot", |(a, b): (DVec3, DVec3)| a.dot(b))
        .pure("Cross", |(a, b): (DVec3, DVec3)| a.cross(b))
}

/// Red, green, blue, and an alpha that is 255 if left out. With no arguments all are 0.
pub fn color() -> Table {
    copyable(Family::Color).constructor(|call| {
        let of = call.engine.unreal.types.color.clone();
        if call.remaining() == 0 {
            return call.new_value(Node::zeroed(&of));
        }
        let channel = |field: &Field| match call.next_type() {
            LuaType::Nil if &*field.name == "A" => Ok(Val::Integer(255)),
            _ => call.take_value(&field.of, &|| format!("field {} of FColor", field.name)),
        };
        let channels = of.fields().iter().map(channel).collect::<Result<_>>()?;
        call.new_value(Node::new(&of, Data::Fields(channels)))
    })
}

fn load(vector: &Ref) -> DVec3 {
    DVec3::from_array(
        [0, 1, 2].map(|axis| if let Some(Val::Number(number)) = vector.node.part(axis) { number } else { 0.0 }),
    )
}

fn fields(value: DVec3) -> Data {
    Data::Fields(value.to_array().map(Val::Number).into())
}

fn store(call: &mut Call, vector: &Ref, value: DVec3) -> Result<()> {
    call.write_to(vector)?;
    vector.node.data.replace(fields(value));
    Ok(())
}

impl Arg<'_> for DVec3 {
    fn read(call: &mut Call) -> Result<Self> {
        let of = call.engine.unreal.types.vector.clone();
        let vector =
            call.next_value()?.filter(|given| given.node.of.id == of.id).ok_or_else(|| call.wrong_type("FVector"))?;
        vector.note_read();
        Ok(load(&vector))
    }
}

impl Return for DVec3 {
    type Ready = Value;

    fn ready(self, call: &mut Call) -> Result<Value> {
        call.new_value(Node::new(&call.engine.unreal.types.vector, fields(self)))
    }
}

/// A vector, or one number for all three axes.
fn operand(call: &mut Call) -> Result<DVec3> {
    if call.next_type() == LuaType::Number { call.args().map(DVec3::splat) } else { call.args() }
}

fn new(call: &mut Call) -> Result<DVec3> {
    match call.remaining() {
        0 => Ok(DVec3::ZERO),
        1 => operand(call),
        _ => call.args().map(|(x, y, z): (f64, f64, Option<f64>)| DVec3::new(x, y, z.unwrap_or(0.0))),
    }
}

pub fn operator(call: &mut Call, apply: fn(DVec3, DVec3) -> DVec3) -> Result<DVec3> {
    Ok(apply(operand(call)?, operand(call)?))
}

fn in_place(call: &mut Call, apply: fn(DVec3, DVec3) -> DVec3) -> Result<()> {
    let (this, other) = (call.this(Family::Vector)?, operand(call)?);
    store(call, &this, apply(load(&this), other))
}

fn set(call: &mut Call) -> Result<()> {
    let this = call.this(Family::Vector)?;
    let ((x, y, z), old): ((f64, Option<f64>, Option<f64>), _) = (call.args()?, load(&this));
    store(call, &this, DVec3::new(x, y.unwrap_or(old.y), z.unwrap_or(old.z)))
}

fn normalize(call: &mut Call) -> Result<bool> {
    let (this, tolerance) = (call.this(Family::Vector)?, call.args::<Option<f64>>()?);
    let value = load(&this);
    let is_long_enough = value.length_squared() > tolerance.unwrap_or(1e-8);
    store(call, &this, if is_long_enough { value / value.length() } else { value })?;
    Ok(is_long_enough)
}
