//! `Vector2`, whose values are Vector3s with a z of 0.

use glam::{Vec2, Vec3};

use super::vector3::{set_axis, set_element, set_leading};
use crate::engine::core::Result;
use crate::script::bind::{Arg, Call, OneTo, Return, Table};
use crate::script::vm::Light;
use crate::text::words;

impl Arg<'_> for Vec2 {
    fn read(call: &mut Call) -> Result<Self> {
        Ok(Vec3::read(call)?.truncate())
    }
}

impl Return for Vec2 {
    type Ready = Light;

    fn ready(self, call: &mut Call) -> Result<Light> {
        call.temp(self.extend(0.0))
    }
}

pub fn table() -> Table {
    Table::new("Vector2")
        .constructor(|call| Ok(Vec2::from_array(call.args()?)))
        .pure("zero", |()| Vec2::ZERO)
        .pure("add", |(a, b): (Vec2, Vec2)| a + b)
        .pure("subtract", |(a, b): (Vec2, Vec2)| a - b)
        .pure("multiply", |(v, factor): (Vec2, f32)| v * factor)
        .pure("divide", |(v, divisor): (Vec2, f32)| v / divisor)
        .pure("multiply_elements", |(a, b): (Vec2, Vec2)| a * b)
        .pure("divide_elements", |(a, b): (Vec2, Vec2)| a / b)
        .pure("min", |(a, b): (Vec2, Vec2)| a.min(b))
        .pure("max", |(a, b): (Vec2, Vec2)| a.max(b))
        .pure("normalize", Vec2::normalize_or_zero)
        .pure("lerp", |(a, b, t): (Vec2, Vec2, f32)| a.lerp(b, t))
        .pure("dot", |(a, b): (Vec2, Vec2)| a.dot(b))
        .pure("distance", |(a, b): (Vec2, Vec2)| a.distance(b))
        .pure("distance_squared", |(a, b): (Vec2, Vec2)| a.distance_squared(b))
        .pure("length", Vec2::length)
        .pure("x", |v: Vec2| v.x)
        .pure("y", |v: Vec2| v.y)
        .pure("element", |(v, OneTo(axis)): (Vec2, OneTo<2>)| v[axis])
        .pure("to_elements", |v: Vec2| v.to_array())
        .pure("equal", |(a, b): (Vec2, Vec2)| a == b)
        .pure("is_valid", Vec2::is_finite)
        .pure("to_string", |v: Vec2| format!("Vector2({})", words::floats(&v.to_array())))
        .add("set_x", set_axis::<0>)
        .add("set_y", set_axis::<1>)
        .add("set_xy", set_leading::<2>)
        .add("set_element", set_element::<2>)
}
