//! `World`'s functions on particle effects, which scripts know by a number.

use glam::{Mat4, Vec3};

use super::unit_parts::variable_index;
use crate::capture::{Cause, HandleId, HandleKind, TypeName};
use crate::engine::core::{Handle, Result};
use crate::engine::stingray::{Effect, Instance, NodeIndex, Orphaned, Unit, World};
use crate::script::bind::{Arg, Call, Table, Text};

impl Table {
    pub(super) fn particles(self) -> Self {
        let setters = [
            "set_particles_variable",
            "set_particles_material_scalar",
            "set_particles_material_vector3",
            "set_particles_emit_rate_multiplier",
            "set_particles_life_time",
            "set_particles_use_custom_fov",
        ];
        // They change only how it looks.
        let table = setters.into_iter().fold(self, |table, name| table.add(name, |call| change(call, |_, ()| ())));
        table
            .add("create_particles", create)
            .add("destroy_particles", destroy)
            .add("stop_spawning_particles", stop)
            .add("move_particles", |call| change(call, |effect, _: Vec3| effect.keep_playing()))
            .add("link_particles", link)
            .add("are_particles_playing", |call| {
                Ok(effect_id(call)?.is_some_and(|id| call.engine.core.handles.entry(id).ended.is_none()))
            })
            .add("find_particles_variable", |call| {
                call.args::<(Handle<World>, Text)>().and_then(|_| variable_index(call))
            })
    }
}

fn create(call: &mut Call) -> Result<HandleId> {
    let (world, name, _): (_, Text, Option<Vec3>) = call.args()?;
    call.check_rest()?;
    let now = call.now();
    let (stingray, core) = call.engine.stingray_mut();
    Ok(stingray.create_particles(core, world, &name, now)?.id)
}

/// Reads a world and a number, which need not be an effect's.
fn effect_id(call: &mut Call) -> Result<Option<HandleId>> {
    let (_, id): (Handle<World>, HandleId) = call.args()?;
    let is_effect = |id: &HandleId| match call.engine.core.handles.find(*id) {
        Some(entry) => entry.kind == HandleKind::Other(TypeName::PARTICLES),
        None => call.engine.stingray.destroyed_effects.is_earlier(*id),
    };
    Ok(Some(id).filter(is_effect))
}

/// A script cannot know when an effect finishes by itself, so only one that was destroyed is a fault.
fn playing(call: &mut Call) -> Result<Option<Handle<Instance>>> {
    let has_finished = |call: &Call, id| {
        call.engine.core.handles.entry(id).ended.is_some_and(|ending| ending.cause == Cause::Finished)
    };
    effect_id(call)?.filter(|id| !has_finished(call, *id)).map(|id| call.live(id)).transpose()
}

fn change<'a, T: Arg<'a>>(call: &mut Call<'a>, apply: impl FnOnce(&mut Effect, T)) -> Result<()> {
    let (instance, value) = (playing(call)?, call.args()?);
    call.check_rest()?;
    if let Some(effect) = instance.and_then(|instance| call.engine.stingray.effect(instance)) {
        apply(effect, value);
    }
    Ok(())
}

fn destroy(call: &mut Call) -> Result<()> {
    let (instance, now) = (playing(call)?, call.now());
    if let Some(instance) = instance {
        let (stingray, core) = call.engine.stingray_mut();
        stingray.destroy(core, instance.id, now);
    }
    Ok(())
}

fn stop(call: &mut Call) -> Result<()> {
    let now = call.engine.core.frame();
    change(call, |effect, ()| effect.stop(now))
}

fn link(call: &mut Call) -> Result<()> {
    change(call, |effect, (unit, _, _, policy): (Handle<Unit>, NodeIndex, Option<Mat4>, Option<Text>)| {
        let orphaned = match policy.as_deref() {
            Some("stop") => Orphaned::Stop,
            Some("unlink") => Orphaned::Unlink,
            _ => Orphaned::Destroy,
        };
        effect.link = Some((unit.id, orphaned));
        effect.keep_playing();
    })
}
