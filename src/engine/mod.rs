//! The model of the engine, in Rust alone: what lives, since when, and what may still be used.

pub mod checks;
pub mod core;
#[cfg(test)]
mod model_tests;
pub mod stingray;
pub mod unreal;

pub use self::core::Result;
use self::core::{Core, SharedJournal};
use crate::capture::{Batch, ByKind, Cause, Frame, FrameRecord, FrameValues, HandleChanges, Subject, Tally, Totals};
use crate::project::Project;
use crate::rules::{self, Fault};
use checks::Checks;
use stingray::Stingray;
use unreal::Unreal;

/// A method lives on the part whose fields it uses. Stingray's and Unreal's are handed the core.
pub struct Engine {
    pub core: Core,
    pub stingray: Stingray,
    pub unreal: Unreal,
    pub checks: Checks,
}

impl Engine {
    pub fn new(project: Project, seed: u32, journal: SharedJournal) -> Self {
        Self {
            stingray: Stingray::new(&project),
            core: Core::new(project, seed, journal),
            unreal: Unreal::default(),
            checks: Checks::default(),
        }
    }

    #[inline]
    pub fn stingray_mut(&mut self) -> (&mut Stingray, &mut Core) {
        (&mut self.stingray, &mut self.core)
    }

    #[inline]
    pub fn unreal_mut(&mut self) -> (&mut Unreal, &mut Core) {
        (&mut self.unreal, &mut self.core)
    }

    /// Resets the temp buffer, applies input and advances loads.
    pub fn begin_frame(&mut self) -> Result<()> {
        let (stingray, core) = self.stingray_mut();
        stingray.reset_temps();
        core.begin_frame();
        core.fit_budget(stingray.temp_history.pages());
        stingray.input.begin_frame();
        stingray.finish_effects(core);
        stingray.resources.sweep_if_crowded();
        if stingray.temps.is_running_out() { Err(rules::over_limit::serials("temporaries")) } else { Ok(()) }
    }

    /// The fault in the words of the project's host, if it has one, and with what it takes for granted.
    pub fn in_host(&self, fault: Fault) -> Fault {
        let Some(subject) = fault.subject.filter(|_| self.core.project.host.is_some()) else { return fault };
        let ending = if let Subject::Handle(id) = subject { self.core.handles.entry(id).ended } else { None };
        let was_collected = ending.is_some_and(|ending| ending.cause == Cause::Collection);
        let fault = rules::in_hosts::reword(fault, self.core.project.follows_unlua(), was_collected);
        match self.unreal.doubts.get(&subject) {
            Some(doubt) => rules::in_mods::assuming(fault, doubt),
            None => fault,
        }
    }

    /// From now on it records what only a window can show.
    pub fn watch(&mut self) {
        (self.core.is_watched, self.core.handles.is_watched, self.unreal.values.draws_picture) = (true, true, true);
        self.core.streamer.watch();
    }

    /// All that happened since the last batch. A run that is at rest has time to tell more.
    pub fn take_batch(&mut self, lua_bytes: u64, is_at_rest: bool) -> Batch {
        let (core, Checks { places, scans, .. }) = (&mut self.core, &mut self.checks);
        let places = core.is_watched.then(|| places.take_changes(core, &self.stingray, scans, is_at_rest)).flatten();
        let (temps, values) = self.stingray.seal_temps();
        let (traffic, picture) = self.unreal.values.take_changes(&mut core.recorder);
        let handles = HandleChanges { first_data: std::mem::take(&mut core.data.begun), ..core.handles.take_changes() };
        let values = FrameValues { temps: Some(values), data: core.data.take_changes(), picture, places };
        let totals = Totals {
            live_userdata: core.userdata.live_counts(),
            // What booting makes would dwarf every other frame.
            userdata_in_frame: if core.frame() == Frame(0) { Tally::default() } else { core.userdata.in_frame },
            live_handles: ByKind(core.handles.live_counts()),
            resident_bytes: core.streamer.resident_bytes(),
            lua_bytes,
        };
        Batch {
            frame: core.frame(),
            journal: core.recorder.take_journal(),
            handles: if core.is_watched { handles } else { HandleChanges::default() },
            userdata: core.userdata.take_changes(),
            assets: std::mem::take(&mut core.streamer.changes),
            values: if core.is_watched { values } else { FrameValues::default() },
            traffic,
            record: FrameRecord { is_shutdown: core.shutting_down, temps, totals },
        }
    }
}
