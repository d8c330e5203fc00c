//! All that lives in Stingray. Each file beside this adds what can be done to one kind of object.

use std::collections::VecDeque;
use std::sync::Arc;

use super::casts::PendingCast;
use super::destroyed_effects::DestroyedEffects;
use super::input::Input;
use super::objects::{Actor, Belongings, Instance, Level, Unit, World};
use super::resources::{Package, Resources};
use super::temp_buffer::TempBuffer;
use super::temp_history::TempHistory;
use super::variables::Variables;
use crate::capture::{HandleId, TempFrame, TempValues};
use crate::engine::core::{Core, Handle, Object, Result, Store};
use crate::project::{ModGame, Project};
use crate::rules;

pub struct Stingray {
    pub temps: TempBuffer,
    pub temp_history: TempHistory,
    pub worlds: Store<World>,
    pub units: Store<Unit>,
    pub actors: Store<Actor>,
    pub levels: Store<Level>,
    pub packages: Store<Package>,
    pub instances: Store<Instance>,
    pub variables: Variables,
    pub input: Input,
    /// Raycasts whose callbacks are due at the start of the next frame.
    pub pending_casts: VecDeque<PendingCast>,
    /// The index of a unit's first node and first actor.
    pub index_base: u32,
    pub guids_made: u64,
    /// Whether the scripts last marked or rewound the temp buffer by its count, and not by its bytes.
    pub counts_temps: bool,
    pub destroyed_effects: DestroyedEffects,
    pub(super) belongings: Belongings,
    pub(super) effects: Vec<HandleId>,
    pub resources: Resources,
    /// This frame's temporaries, if no script has run since they were last recorded.
    sealed_temps: Option<(Arc<TempFrame>, Arc<TempValues>)>,
}

impl Stingray {
    pub fn new(project: &Project) -> Self {
        Self {
            temps: TempBuffer::new(project.settings.temps.capacity(project.mods.is_some())),
            temp_history: TempHistory::default(),
            worlds: Store::default(),
            units: Store::default(),
            actors: Store::default(),
            levels: Store::default(),
            packages: Store::default(),
            instances: Store::default(),
            variables: Variables::default(),
            input: Input::default(),
            pending_casts: VecDeque::new(),
            index_base: u32::from(project.mods.as_ref().is_none_or(|mods| mods.game != ModGame::Vermintide2)),
            guids_made: 0,
            counts_temps: false,
            destroyed_effects: DestroyedEffects::default(),
            belongings: Belongings::default(),
            effects: Vec::new(),
            resources: Resources::default(),
            sealed_temps: None,
        }
    }

    /// The frame's temporaries so far, for a batch.
    pub fn seal_temps(&mut self) -> (Arc<TempFrame>, Arc<TempValues>) {
        self.sealed_temps.insert(self.temps.snapshot()).clone()
    }

    /// Refuses an object whose world, `its_world`, is not the one the call was made on.
    #[inline]
    pub fn check_world<T: Object>(
        &self,
        core: &Core,
        world: Handle<World>,
        object: Handle<T>,
        its_world: Handle<World>,
    ) -> Result<()> {
        if world == its_world {
            return Ok(());
        }
        Err(rules::wrong_type::other_world(object.id, T::KIND, core.handles.entry(object.id).made))
    }

    /// Ends every temporary.
    pub fn reset_temps(&mut self) {
        let (log, values) = self.sealed_temps.take().unwrap_or_else(|| self.temps.snapshot());
        self.temp_history.close_frame(self.temps.first_serial(), log, values);
        self.temps.reset();
    }
}
