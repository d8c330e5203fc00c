//! `PhysicsWorld`'s overlaps and sweeps.

use glam::{Quat, Vec3};

use super::physics_world::{hit_table, read_query};
use crate::engine::core::Result;
use crate::engine::stingray::math::Transform;
use crate::engine::stingray::{PendingCast, Probe, Query, Volume};
use crate::project::Shape;
use crate::script::bind::{Arg, Call, Physics, Return, Table, Text, later};
use crate::script::value::Value;
use crate::script::vm::{LuaType, Push};

impl Table {
    pub(super) fn volume_queries(self) -> Self {
        self.add("overlap", overlap)
            .add("immediate_overlap", immediate_overlap)
            .add("linear_sphere_sweep", |call| {
                sweep(call, |radius: f32| (Shape::Sphere, Vec3::splat(radius), Quat::IDENTITY))
            })
            .add("linear_obb_sweep", |call| sweep(call, |(half, rotation)| (Shape::Box, half, rotation)))
            .add("linear_capsule_sweep", |call| {
                sweep(call, |(rotation, radius, half): (Quat, f32, f32)| {
                    (Shape::Capsule, Vec3::new(radius, radius, half), rotation)
                })
            })
    }
}

/// All the remaining arguments.
fn read_volume(call: &mut Call) -> Result<(Volume, Query)> {
    let mut volume = Volume { shape: Shape::Sphere, position: Vec3::ZERO, rotation: Quat::IDENTITY, half: Vec3::ONE };
    let query = read_query(call, |call, word| {
        match word {
            "shape" => volume.shape = read_shape(call)?,
            "position" => volume.position = call.args()?,
            "rotation" => volume.rotation = call.args()?,
            "pose" => {
                Transform { position: volume.position, rotation: volume.rotation, .. } = Transform::of(call.args()?)
            }
            "size" if call.next_type() == LuaType::Number => volume.half = Vec3::splat(call.args()?),
            "size" => volume.half = call.args()?,
            _ => {
                return Err(
                    call.wrong_value("an option such as \"shape\", \"position\" or \"size\"", "check the spelling")
                );
            }
        }
        Ok(())
    })?;
    Ok((volume, query))
}

fn read_shape(call: &mut Call) -> Result<Shape> {
    match &*call.args::<Text>()? {
        "sphere" => Ok(Shape::Sphere),
        "aabb" | "oobb" => Ok(Shape::Box),
        "capsule" => Ok(Shape::Capsule),
        _ => Err(call.wrong_value("\"sphere\", \"aabb\", \"oobb\" or \"capsule\"", "check the spelling")),
    }
}

fn immediate_overlap(call: &mut Call) -> Result<(Value, usize)> {
    let (Physics(world), (volume, query)) = (call.args()?, read_volume(call)?);
    let actors = call.engine.stingray.overlap(world, volume, query);
    Ok((Value::list(actors.iter().copied()), actors.len()))
}

/// With a callback, the actors go to that at the start of the next frame.
fn overlap(call: &mut Call) -> Result<impl Return + use<>> {
    let Physics(world) = call.args()?;
    let has_callback = call.next_type() == LuaType::Function;
    let position = (call.next_type() != LuaType::String).then(|| call.advance());
    let (volume, query) = read_volume(call)?;
    let callback = position.filter(|_| has_callback).map(|position| (position, call.engine.core.data.new_ref()));
    let mut actors = None;
    match callback {
        Some((_, callback)) => {
            let (probe, requested) = (Probe::Overlap(volume), call.now());
            call.engine.stingray.pending_casts.push_back(PendingCast {
                world: world.id,
                probe,
                query,
                callback,
                requested,
            });
        }
        None => actors = Some(Value::list(call.engine.stingray.overlap(world, volume, query))),
    }
    Ok(later(move |out| {
        if let Some((position, callback)) = callback {
            out.keep(callback, || out.copy(position));
        }
        actors.push(out)
    }))
}

/// `solid` reads the arguments between the two ends and the most hits. Without a hit it gives nil.
fn sweep<'a, T: Arg<'a>>(call: &mut Call<'a>, solid: impl FnOnce(T) -> (Shape, Vec3, Quat)) -> Result<Option<Value>> {
    let (Physics(world), position, to) = call.args()?;
    let (shape, half, rotation) = solid(call.args()?);
    let (most, query) = call.args()?;
    let hits = call.engine.stingray.sweep(world, Volume { shape, position, rotation, half }, to, query, most);
    let tables = hits.iter().map(|hit| hit_table(call, hit)).collect::<Result<Vec<_>>>()?;
    Ok((!tables.is_empty()).then(|| Value::list(tables)))
}
