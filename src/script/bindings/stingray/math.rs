//! `Math`.

use glam::{Mat4, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Cuboid;

use crate::script::bind::Table;

pub fn table() -> Table {
    Table::new("Math")
        .singleton("random", |call| call.args().map(|bounds| within(call.engine.core.random.f64(), bounds)))
        .pure("next_random", next_random)
        .add("is_valid", |call| {
            (0..call.remaining()).try_fold(true, |all, _| Ok(call.args::<f64>()?.is_finite() && all))
        })
        .pure("point_in_box", |(point, pose, half): (Vec3, Mat4, Vec3)| {
            pose.inverse().transform_point3(point).abs().cmple(half).all()
        })
        .pure("ray_box_intersection", ray_box_intersection)
}

/// As `math.random` reads its arguments.
fn within(fraction: f64, bounds: (Option<f64>, Option<f64>)) -> f64 {
    match bounds {
        (None, _) => fraction,
        (Some(most), None) => (fraction * most).floor() + 1.0,
        (Some(least), Some(most)) => (fraction * (most - least + 1.0)).floor() + least,
    }
}

/// Gives the next seed, and the number.
fn next_random((seed, first, second): (f64, Option<f64>, Option<f64>)) -> (u32, f64) {
    let mut random = fastrand::Rng::with_seed(seed as i64 as u64);
    (random.u32(..i32::MAX as u32), within(random.f64(), (first, second)))
}

/// Negative for a miss.
fn ray_box_intersection((from, direction, pose, half): (Vec3, Vec3, Mat4, Vec3)) -> f32 {
    let inverse = pose.inverse();
    let ray = Ray::new(inverse.transform_point3(from), inverse.transform_vector3(direction));
    Cuboid::new(half.abs()).cast_local_ray(&ray, f32::MAX, true).unwrap_or(-1.0)
}
