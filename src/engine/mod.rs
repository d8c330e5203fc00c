//! The model of the engine, in Rust alone: what lives, since when, and what may still be used.

pub mod checks;
pub mod core;
#[cfg(test)]
mod model_tests;
pub mod stingray;
pub mod unreal;

use std::collections::VecDeque;
use std::sync::Arc;

pub use self::core::Result;
use self::core::{Agenda, DataStore, HandleTable, Recorder, SharedJournal, Store, Streamer, UserdataLedger};
use crate::capture::{
    Batch, Budget, ByKind, Disk, Frame, FrameRecord, FrameValues, HandleChanges, HandleId, HandleKind, Tally,
    TempFrame, TempValues, Totals,
};
use crate::project::{ModGame, Project};
use crate::rules;
use checks::{FirstLines, Growth, Scans};
use stingray::{
    Actor, Belongings, Input, Level, Package, PendingCast, Resources, TempBuffer, TempHistory, Thing, Unit, World,
};
use unreal::values::{Types, ValueLedger};
use unreal::{AssetState, Classes, UObject};

pub struct Engine {
    pub project: Project,
    pub recorder: Recorder,
    pub temps: TempBuffer,
    pub handles: HandleTable,
    pub worlds: Store<World>,
    pub units: Store<Unit>,
    pub actors: Store<Actor>,
    pub levels: Store<Level>,
    pub packages: Store<Package>,
    pub objects: Store<UObject>,
    pub things: Store<Thing>,
    pub agenda: Agenda,
    /// The names of animation and particle variables, in the order of their indices.
    pub variables: indexmap::IndexSet<String>,
    pub assets: AssetState,
    pub types: Types,
    pub values: ValueLedger,
    pub userdata: UserdataLedger,
    pub data: DataStore,
    pub input: Input,
    /// Raycasts whose callbacks are due at the start of the next frame.
    pub pending_casts: VecDeque<PendingCast>,
    /// The index of a unit's first node and first actor.
    pub index_base: u32,
    pub quit_requested: bool,
    pub shutting_down: bool,
    /// Whether a window will show the run, and so wants what only it can show.
    pub is_watched: bool,
    pub is_stressed: bool,
    pub guids_made: u64,
    /// What `math.random` starts from.
    pub seed: u32,
    pub random: fastrand::Rng,
    pub belongings: Belongings,
    pub effects: Vec<HandleId>,
    pub classes: Classes,
    pub growth: Growth,
    pub over_budget: FirstLines,
    pub scans: Scans,
    /// For what the engine remembers of old handles and temporaries.
    pub disk: Disk,
    pub resources: Resources,
    pub streamer: Streamer,
    pub temp_history: TempHistory,
    /// This frame's temporaries, if no script has run since they were last recorded.
    pub sealed_temps: Option<(Arc<TempFrame>, Arc<TempValues>)>,
}

impl Engine {
    pub fn new(project: Project, seed: u32, journal: SharedJournal) -> Self {
        let settings = &project.settings;
        Self {
            recorder: Recorder::new(journal, &project),
            temps: TempBuffer::new(settings.temps.capacity),
            handles: HandleTable::new(settings.limits.handles),
            worlds: Store::default(),
            units: Store::default(),
            actors: Store::default(),
            levels: Store::default(),
            packages: Store::default(),
            objects: Store::default(),
            things: Store::default(),
            agenda: Default::default(),
            variables: Default::default(),
            belongings: Default::default(),
            effects: Vec::new(),
            assets: Default::default(),
            types: Default::default(),
            values: Default::default(),
            classes: Default::default(),
            growth: Default::default(),
            over_budget: Default::default(),
            is_stressed: false,
            scans: Default::default(),
            disk: Disk::default(),
            random: fastrand::Rng::with_seed(seed.into()),
            userdata: Default::default(),
            data: Default::default(),
            input: Default::default(),
            pending_casts: VecDeque::new(),
            index_base: u32::from(project.mods.as_ref().is_none_or(|mods| mods.game != ModGame::Vermintide2)),
            quit_requested: false,
            shutting_down: false,
            is_watched: false,
            guids_made: 0,
            seed,
            resources: Default::default(),
            streamer: Streamer::new(project.catalog.clone(), settings.assets.latency_ms, settings.assets.mb_per_second),
            temp_history: Default::default(),
            sealed_temps: None,
            project,
        }
    }

    pub fn frame(&self) -> Frame {
        self.recorder.frame
    }

    /// Resets the temp buffer, applies input and advances loads.
    pub fn begin_frame(&mut self) -> Result<()> {
        let (log, values) = self.sealed_temps.take().unwrap_or_else(|| self.temps.snapshot());
        self.temp_history.close_frame(self.temps.first_serial(), log, values);
        self.temps.reset();
        self.recorder.begin_frame();
        self.handles.begin_frame();
        self.userdata.begin_frame();
        let limit_bytes = Budget { bytes: self.project.settings.history.bytes(), ..Budget::default() }.worker_bytes();
        self.disk.fit(limit_bytes, &mut [self.handles.pages()]);
        self.disk.fit(limit_bytes, &mut [self.temp_history.pages()]);
        self.input.begin_frame();
        self.streamer.advance(self.frame());
        self.finish_effects();
        if self.temps.is_running_out() { Err(rules::over_limit::serials()) } else { Ok(()) }
    }

    /// From now on it records what only a window can show.
    pub fn watch(&mut self) {
        (self.is_watched, self.values.draws_picture, self.handles.is_watched) = (true, true, true);
    }

    /// From now on loads take as long as the seed says, and garbage is collected at every chance.
    pub fn stress(&mut self) {
        self.is_stressed = true;
        self.project.settings.objects.gc_frames = 1;
        self.streamer.stress(self.project.settings.stress.clone(), self.seed);
    }

    /// Keeps a package or an asset from finishing its load, or else finishes it now.
    pub fn hold_load(&mut self, name: &str, is_held: bool) {
        self.streamer.hold_back(name, is_held);
    }

    /// All that happened since the last batch.
    pub fn take_batch(&mut self, lua_bytes: u64) -> Batch {
        let (temps, values) = self.sealed_temps.insert(self.temps.snapshot()).clone();
        let (traffic, picture) = self.values.take_changes(&mut self.recorder);
        let handles = HandleChanges { first_data: std::mem::take(&mut self.data.begun), ..self.handles.take_changes() };
        let values = FrameValues { temps: Some(values), data: self.data.take_changes(), picture };
        let totals = Totals {
            live_userdata: self.userdata.live_counts(),
            // What booting makes would dwarf every other frame.
            userdata_in_frame: if self.frame() == Frame(0) { Tally::default() } else { self.userdata.in_frame },
            live_handles: ByKind(self.handles.live_counts()),
            resident_bytes: self.streamer.resident_bytes(),
            lua_bytes,
        };
        Batch {
            frame: self.frame(),
            journal: self.recorder.take_journal(),
            handles: if self.is_watched { handles } else { HandleChanges::default() },
            userdata: self.userdata.take_changes(),
            assets: std::mem::take(&mut self.streamer.changes),
            values: if self.is_watched { values } else { FrameValues::default() },
            traffic,
            record: FrameRecord { is_shutdown: self.shutting_down, temps, totals },
        }
    }

    /// Reports what scripts made and left alive. What a level placed goes with the level.
    pub fn report_leaks(&mut self) {
        for id in self.scripts_handles() {
            let entry = self.handles.entry(id);
            if !matches!(entry.kind, HandleKind::World | HandleKind::Object) {
                let reference = self.handles.live::<Package>(id).and_then(|it| self.packages[it].reference.as_deref());
                let fault = rules::leaked_handle::outlived(id, entry.kind, &entry.resource);
                self.recorder.report(rules::in_mods::still_held(fault, reference), entry.made);
            }
        }
    }
}
