//! Particle effects. Their files are not read, so how long one plays is assumed.

use super::model::Stingray;
use super::objects::{Effect, Instance, Orphaned, State, World};
use crate::capture::{Cause, Ending, Frame, HandleKind, Moment, Site, TypeName};
use crate::engine::core::{Core, Handle, Result};

/// An effect that is left alone is taken to be a burst.
const FRAMES_LEFT_ALONE: u32 = 600;
const FRAMES_AFTER_STOPPING: u32 = 60;

impl Effect {
    pub fn stop(&mut self, now: Frame) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.last_frame = Some(now.0 + FRAMES_AFTER_STOPPING);
        }
    }

    /// One that a script moves or links is taken to loop.
    pub fn keep_playing(&mut self) {
        self.last_frame.take_if(|_| !self.is_stopped);
    }
}

impl Stingray {
    pub fn create_particles(
        &mut self,
        core: &mut Core,
        world: Handle<World>,
        name: &str,
        now: Moment,
    ) -> Result<Handle<Instance>> {
        let resource = self.resource(core, "particles", name);
        self.require(core, resource, None, now)?;
        let effect =
            Effect { resource, last_frame: Some(now.frame.0 + FRAMES_LEFT_ALONE), is_stopped: false, link: None };
        let instance = self.make_instance(
            core,
            TypeName::PARTICLES,
            self.resources[resource].name.shared(),
            Some(world.id),
            State::Effect(effect),
            now,
        )?;
        self.resources.get_mut(resource).effects.add(instance.id, &core.handles);
        self.effects.push(instance.id);
        Ok(instance)
    }

    pub fn effect(&mut self, instance: Handle<Instance>) -> Option<&mut Effect> {
        if let State::Effect(effect) = &mut self.instances[instance].state { Some(effect) } else { None }
    }

    pub fn finish_effects(&mut self, core: &mut Core) {
        let (mut effects, now) = (std::mem::take(&mut self.effects), core.frame());
        effects.retain(|id| {
            let Some(instance) = core.handles.live(*id) else { return false };
            let State::Effect(effect) = &mut self.instances[instance].state else { return false };
            let link = effect.link.take_if(|(unit, _)| core.handles.entry(*unit).ended.is_some());
            match link.and_then(|(unit, policy)| Some((core.handles.entry(unit).ended?, policy))) {
                // The script asked for this end, so unlike a burst's it can know of it.
                Some((ending, Orphaned::Destroy)) => {
                    let moment = Moment { frame: now, call: 0, ..ending.moment };
                    self.end_instance(core, instance, Ending { moment, cause: Cause::Owner(HandleKind::Unit) });
                    return false;
                }
                Some((_, Orphaned::Stop)) => effect.stop(now),
                Some((_, Orphaned::Unlink)) | None => {}
            }
            if effect.last_frame.is_some_and(|last| last < now.0) {
                self.end_instance(
                    core,
                    instance,
                    Ending { moment: Moment::new(now, Site::ENGINE), cause: Cause::Finished },
                );
            }
            true
        });
        self.effects = effects;
    }
}
