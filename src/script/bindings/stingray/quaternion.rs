//! `Quaternion`, and `Color`, which the engine keeps in the same four floats.

use glam::{Mat4, Quat, Vec3};

use crate::capture::TempValue;
use crate::engine::core::Result;
use crate::engine::stingray::math;
use crate::script::bind::{Call, Table, Temp};
use crate::script::vm::{Light, LuaType};

pub fn table() -> Table {
    Table::new("Quaternion")
        .constructor(construct)
        .add("axis_angle", axis_angle)
        .pure("identity", |()| Quat::IDENTITY)
        .pure("from_elements", Quat::from_array)
        .pure("from_euler_angles_xyz", |degrees: [f32; 3]| math::from_euler_degrees(degrees.into()))
        .pure("from_yaw_pitch_roll", |[yaw, pitch, roll]: [f32; 3]| math::from_yaw_pitch_roll(yaw, pitch, roll))
        .pure("from_matrix4x4", math::rotation)
        .pure("from_matrix", math::rotation)
        .pure("look", |(direction, up): (Vec3, Option<Vec3>)| math::look(direction, up.unwrap_or(Vec3::Z)))
        .pure("multiply", |(a, b): (Quat, Quat)| a * b)
        .pure("inverse", |q: Quat| q.conjugate() / q.length_squared())
        .pure("conjugate", Quat::conjugate)
        .pure("normalize", math::normalize)
        .pure("lerp", |(a, b, t): (Quat, Quat, f32)| a.lerp(b, t))
        .pure("rotate", |(q, v): (Quat, Vec3)| q * v)
        .pure("right", |q: Quat| q * Vec3::X)
        .pure("forward", |q: Quat| q * Vec3::Y)
        .pure("up", |q: Quat| q * Vec3::Z)
        .pure("angle", |(a, b): (Quat, Option<Quat>)| b.map_or_else(|| a.to_axis_angle().1, |b| a.angle_between(b)))
        .pure("decompose", Quat::to_axis_angle)
        .pure("dot", |(a, b): (Quat, Quat)| a.dot(b))
        .pure("norm", Quat::length)
        .pure("yaw", math::yaw)
        .pure("pitch", math::pitch)
        .pure("roll", math::roll)
        .pure("equal", |(a, b): (Quat, Quat)| a == b)
        .pure("is_valid", Quat::is_finite)
        .pure("matrix4x4", Mat4::from_quat)
        .pure("to_elements", |q: Quat| q.to_array())
        .pure("to_euler_angles_xyz", |q: Quat| math::to_euler_degrees(q).to_array())
        .pure("to_yaw_pitch_roll", math::to_yaw_pitch_roll)
        .pure("to_string", |q: Quat| TempValue::Quaternion(q.into()).to_string())
        .add("set_xyzw", set_xyzw)
}

/// The games also make a colour with it, from four numbers.
fn construct(call: &mut Call) -> Result<Quat> {
    if call.next_type() == LuaType::Number && call.remaining() == 4 {
        return call.args().map(Quat::from_array);
    }
    axis_angle(call)
}

fn axis_angle(call: &mut Call) -> Result<Quat> {
    let (axis, angle) = call.args()?;
    Ok(math::axis_angle(axis, angle))
}

fn set_xyzw(call: &mut Call) -> Result<Light> {
    let same = call.next_light();
    let (q, elements): (Temp<Quat>, [f32; 4]) = call.args()?;
    call.edit(q, |q| *q = Quat::from_array(elements));
    Ok(same)
}

/// Alpha comes first, and may be left out.
pub fn color() -> Table {
    Table::new("Color").constructor(|call| {
        Ok(Quat::from_array(match call.args::<([f32; 3], Option<f32>)>()? {
            ([alpha, red, green], Some(blue)) => [alpha, red, green, blue],
            ([red, green, blue], None) => [255.0, red, green, blue],
        }))
    })
}
