//! `Matrix4x4`. Its rows, three axes and a translation, are glam's columns.

use glam::{Affine3A, Mat4, Quat, Vec3};

use crate::capture::TempValue;
use crate::engine::core::Result;
use crate::engine::stingray::math::{self, Transform};
use crate::script::bind::{Call, OneTo, Table, Temp};

pub fn table() -> Table {
    Table::new("Matrix4x4")
        .constructor(|call| Ok(from_elements(call.args()?)))
        .pure("from_elements", from_elements)
        .pure("identity", |()| Mat4::IDENTITY)
        .pure("zero", |()| Mat4::ZERO)
        .pure("copy", |m: Mat4| m)
        .pure("from_axes", from_axes)
        .pure("from_quaternion", Mat4::from_quat)
        .pure("from_translation", Mat4::from_translation)
        .pure("from_quaternion_position", |(q, t): (Quat, Vec3)| Mat4::from_rotation_translation(q, t))
        .pure("from_quaternion_position_scale", |(q, t, s): (Quat, Vec3, Vec3)| {
            Mat4::from_scale_rotation_translation(s, q, t)
        })
        .pure("x", row::<0>)
        .pure("y", row::<1>)
        .pure("z", row::<2>)
        .pure("right", row::<0>)
        .pure("forward", row::<1>)
        .pure("up", row::<2>)
        .pure("translation", row::<3>)
        .pure("rotation", math::rotation)
        .pure("scale", math::scale)
        .pure("axis", |(m, OneTo(row)): (Mat4, OneTo<4>)| m.col(row).truncate())
        .pure("element", |(m, OneTo(row), OneTo(column)): (Mat4, OneTo<4>, OneTo<4>)| m.col(row)[column])
        .add("set_x", set_row::<0>)
        .add("set_y", set_row::<1>)
        .add("set_z", set_row::<2>)
        .add("set_right", set_row::<0>)
        .add("set_forward", set_row::<1>)
        .add("set_up", set_row::<2>)
        .add("set_translation", set_row::<3>)
        .add("set_rotation", set_rotation)
        .add("set_scale", set_scale)
        .add("set_axis", set_axis)
        .add("set_element", set_element)
        .pure("multiply", |(first, then): (Mat4, Mat4)| then * first)
        .pure("inverse", |m: Mat4| m.inverse())
        .pure("lerp", |(a, b, t): (Mat4, Mat4, f32)| math::lerp_poses(a, b, t))
        .pure("transform", |(m, point): (Mat4, Vec3)| m.transform_point3(point))
        .pure("transform_without_translation", |(m, v): (Mat4, Vec3)| m.transform_vector3(v))
        .pure("to_elements", |m: Mat4| Affine3A::from_mat4(m).to_cols_array())
        .pure("equal", |(a, b): (Mat4, Mat4)| a == b)
        .pure("is_valid", |m: Mat4| m.is_finite())
        .pure("is_valid_for_physics", |m: Mat4| m.is_finite() && math::scale(m).abs_diff_eq(Vec3::ONE, 1e-3))
        .pure("to_string", |m: Mat4| TempValue::Matrix4x4(m.to_cols_array_2d()).to_string())
}

fn from_elements(elements: [f32; 12]) -> Mat4 {
    Affine3A::from_cols_array(&elements).into()
}

fn from_axes((x, y, z, t): (Vec3, Vec3, Vec3, Vec3)) -> Mat4 {
    Mat4::from_cols(x.extend(0.0), y.extend(0.0), z.extend(0.0), t.extend(1.0))
}

fn row<const ROW: usize>(m: Mat4) -> Vec3 {
    m.col(ROW).truncate()
}

fn write_row(m: &mut Mat4, row: usize, value: Vec3) {
    *m.col_mut(row) = value.extend(m.col(row).w);
}

fn set_row<const ROW: usize>(call: &mut Call) -> Result<()> {
    let (m, value) = call.args()?;
    call.edit(m, |m| write_row(m, ROW, value));
    Ok(())
}

fn set_axis(call: &mut Call) -> Result<()> {
    let (m, OneTo::<4>(row), value) = call.args()?;
    call.edit(m, |m| write_row(m, row, value));
    Ok(())
}

fn set_element(call: &mut Call) -> Result<()> {
    let (m, OneTo::<4>(row), OneTo::<4>(column), value) = call.args()?;
    call.edit(m, |m: &mut Mat4| m.col_mut(row)[column] = value);
    Ok(())
}

fn set_rotation(call: &mut Call) -> Result<()> {
    let (m, rotation) = call.args()?;
    call.edit(m, |m| *m = Transform { rotation, ..Transform::of(*m) }.pose());
    Ok(())
}

fn set_scale(call: &mut Call) -> Result<()> {
    let (m, scale): (Temp<Mat4>, Vec3) = call.args()?;
    call.edit(m, |m| {
        for axis in 0..3 {
            write_row(m, axis, m.col(axis).truncate().normalize_or(Vec3::AXES[axis]) * scale[axis]);
        }
    });
    Ok(())
}
