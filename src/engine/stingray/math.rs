//! The engine's conventions where glam has others: +X right, +Y forward, +Z up.

use glam::{EulerRot, Mat3, Mat4, Quat, Vec3};

/// A node's place relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn of(pose: Mat4) -> Self {
        Self { position: pose.w_axis.truncate(), rotation: rotation(pose), scale: scale(pose) }
    }

    pub fn pose(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, normalize(self.rotation), self.position)
    }
}

/// A quaternion of no length is no rotation.
pub fn normalize(q: Quat) -> Quat {
    glam::Vec4::from(q).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

pub fn scale(pose: Mat4) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|axis| pose.col(axis).truncate().length()))
}

/// The rotation alone, whatever the scale.
pub fn rotation(pose: Mat4) -> Quat {
    let [x, y, z] = [0, 1, 2].map(|axis| pose.col(axis).truncate().normalize_or(Vec3::AXES[axis]));
    normalize(Quat::from_mat3(&Mat3::from_cols(x, y, z)))
}

pub fn axis_angle(axis: Vec3, angle: f32) -> Quat {
    axis.try_normalize().map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, angle))
}

/// Turns +Y to `direction`, with +Z as near to `up` as it can be.
pub fn look(direction: Vec3, up: Vec3) -> Quat {
    let Some(forward) = direction.try_normalize() else { return Quat::IDENTITY };
    let right = forward.cross(up).try_normalize();
    let right = right.unwrap_or_else(|| Vec3::X.reject_from_normalized(forward).normalize_or(Vec3::Y));
    normalize(Quat::from_mat3(&Mat3::from_cols(right, forward, right.cross(forward))))
}

/// About X, then Y, then Z, of fixed axes.
pub fn from_euler_degrees(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::XYZEx, angles.x.to_radians(), angles.y.to_radians(), angles.z.to_radians())
}

pub fn to_euler_degrees(q: Quat) -> Vec3 {
    Vec3::from(normalize(q).to_euler(EulerRot::XYZEx)).map(f32::to_degrees)
}

/// About Z, X and Y.
pub fn from_yaw_pitch_roll(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::ZXY, yaw, pitch, roll)
}

pub fn to_yaw_pitch_roll(q: Quat) -> (f32, f32, f32) {
    normalize(q).to_euler(EulerRot::ZXY)
}

pub fn yaw(q: Quat) -> f32 {
    let [x, y, z, w] = q.to_array();
    (2.0 * (x * y + w * z)).atan2(w * w + x * x - y * y - z * z)
}

pub fn pitch(q: Quat) -> f32 {
    let [x, y, z, w] = q.to_array();
    (2.0 * (y * z + w * x)).atan2(w * w - x * x - y * y + z * z)
}

pub fn roll(q: Quat) -> f32 {
    let [x, y, z, w] = q.to_array();
    (2.0 * (w * y - x * z)).clamp(-1.0, 1.0).asin()
}

pub fn lerp_poses(a: Mat4, b: Mat4, t: f32) -> Mat4 {
    let (a, b) = (Transform::of(a), Transform::of(b));
    let (position, scale) = (a.position.lerp(b.position, t), a.scale.lerp(b.scale, t));
    Transform { position, rotation: a.rotation.lerp(b.rotation, t), scale }.pose()
}
