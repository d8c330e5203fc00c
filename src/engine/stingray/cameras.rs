//! Cameras: each sits on its unit's root, and looks along +Y.

use glam::{Vec2, Vec3};

use super::math::Transform;
use super::objects::{Camera, Unit};
use crate::engine::core::Handle;

/// In pixels. `assets/api/engine.api` says the same.
const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

impl Camera {
    pub fn new(unit: Handle<Unit>) -> Self {
        Self { unit, vertical_fov: 45_f32.to_radians(), near: 0.1, far: 1000.0 }
    }

    fn pixels_per_metre(&self, depth: f32) -> f32 {
        SCREEN.y / 2.0 / ((self.vertical_fov / 2.0).tan() * depth)
    }

    /// From the bottom left corner, with the depth.
    pub fn project(&self, at: Transform, point: Vec3) -> (Vec2, f32) {
        let local = at.rotation.conjugate() * (point - at.position);
        let depth = if local.y == 0.0 { f32::EPSILON } else { local.y };
        (SCREEN / 2.0 + Vec2::new(local.x, local.z) * self.pixels_per_metre(depth), local.y)
    }

    pub fn unproject(&self, at: Transform, pixel: Vec2, depth: f32) -> Vec3 {
        let across = (pixel - SCREEN / 2.0) / self.pixels_per_metre(depth);
        at.position + at.rotation * Vec3::new(across.x, depth, across.y)
    }

    /// Positive inside the frustum: the distance to its nearest side, across the view or along it.
    pub fn margin(&self, at: Transform, point: Vec3) -> f32 {
        let (pixel, depth) = self.project(at, point);
        let to_sides = pixel.min(SCREEN - pixel).min_element() / self.pixels_per_metre(depth).abs();
        to_sides.min(depth - self.near).min(self.far - depth)
    }
}
