//! `Vector3`.

use glam::Vec3;

use crate::capture::TempValue;
use crate::engine::core::Result;
use crate::script::bind::{Call, OneTo, Return, Table, Temp};
use crate::script::vm::Light;

pub fn table() -> Table {
    Table::new("Vector3")
        .constructor(construct)
        .pure("zero", |()| Vec3::ZERO)
        .pure("right", |()| Vec3::X)
        .pure("left", |()| Vec3::NEG_X)
        .pure("forward", |()| Vec3::Y)
        .pure("backward", |()| Vec3::NEG_Y)
        .pure("up", |()| Vec3::Z)
        .pure("down", |()| Vec3::NEG_Z)
        .pure("base", |OneTo(axis): OneTo<3>| Vec3::AXES[axis])
        .pure("add", |(a, b): (Vec3, Vec3)| a + b)
        .pure("subtract", |(a, b): (Vec3, Vec3)| a - b)
        .pure("multiply", |(v, factor): (Vec3, f32)| v * factor)
        .pure("divide", |(v, divisor): (Vec3, f32)| v / divisor)
        .pure("multiply_elements", |(a, b): (Vec3, Vec3)| a * b)
        .pure("divide_elements", |(a, b): (Vec3, Vec3)| a / b)
        .pure("cross", |(a, b): (Vec3, Vec3)| a.cross(b))
        .pure("min", |(a, b): (Vec3, Vec3)| a.min(b))
        .pure("max", |(a, b): (Vec3, Vec3)| a.max(b))
        .pure("normalize", Vec3::normalize_or_zero)
        .pure("lerp", |(a, b, t): (Vec3, Vec3, f32)| a.lerp(b, t))
        .pure("make_axes", |v: Vec3| v.normalize_or(Vec3::Z).any_orthonormal_pair())
        .pure("direction_length", |v: Vec3| (v.normalize_or_zero(), v.length()))
        .pure("dot", |(a, b): (Vec3, Vec3)| a.dot(b))
        .pure("angle", |(a, b): (Vec3, Vec3)| a.cross(b).length().atan2(a.dot(b)))
        .pure("distance", |(a, b): (Vec3, Vec3)| a.distance(b))
        .pure("distance_squared", |(a, b): (Vec3, Vec3)| a.distance_squared(b))
        .pure("length", Vec3::length)
        .pure("length_squared", Vec3::length_squared)
        .pure("x", |v: Vec3| v.x)
        .pure("y", |v: Vec3| v.y)
        .pure("z", |v: Vec3| v.z)
        .pure("element", |(v, OneTo(axis)): (Vec3, OneTo<3>)| v[axis])
        .pure("to_elements", |v: Vec3| v.to_array())
        .pure("equal", |(a, b): (Vec3, Vec3)| a == b)
        .pure("is_valid", Vec3::is_finite)
        .pure("to_string", |v: Vec3| TempValue::Vector3(v.into()).to_string())
        .add("set_x", set_axis::<0>)
        .add("set_y", set_axis::<1>)
        .add("set_z", set_axis::<2>)
        .add("set_xyz", set_leading::<3>)
        .add("set_element", set_element::<3>)
}

#[inline(always)]
fn construct(call: &mut Call) -> Result<Light> {
    Vec3::new(call.args()?, call.args()?, call.args()?).ready(call)
}

pub fn set_axis<const AXIS: usize>(call: &mut Call) -> Result<()> {
    let (v, value): (Temp<Vec3>, f32) = call.args()?;
    call.edit(v, |v| v[AXIS] = value);
    Ok(())
}

pub fn set_leading<const N: usize>(call: &mut Call) -> Result<()> {
    let (v, values): (Temp<Vec3>, [f32; N]) = call.args()?;
    call.edit(v, |v| v.as_mut()[..N].copy_from_slice(&values));
    Ok(())
}

pub fn set_element<const N: usize>(call: &mut Call) -> Result<()> {
    let (v, OneTo(axis), value): (Temp<Vec3>, OneTo<N>, f32) = call.args()?;
    call.edit(v, |v| v[axis] = value);
    Ok(())
}
