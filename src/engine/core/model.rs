//! The part of the model that both engines work on.

use super::agenda::Agenda;
use super::clock::Clock;
use super::data::DataStore;
use super::handles::HandleTable;
use super::recorder::{Recorder, SharedJournal};
use super::streamer::Streamer;
use super::userdata::UserdataLedger;
use crate::capture::{Budget, Disk, Frame, Pages};
use crate::project::Project;

pub struct Core {
    pub project: Project,
    pub recorder: Recorder,
    pub handles: HandleTable,
    pub userdata: UserdataLedger,
    pub data: DataStore,
    pub streamer: Streamer,
    pub agenda: Agenda,
    pub clock: Clock,
    /// What `math.random` starts from.
    pub seed: u32,
    pub random: fastrand::Rng,
    /// Whether a window will show the run, and so wants what only it can show.
    pub is_watched: bool,
    pub is_stressed: bool,
    pub quit_requested: bool,
    pub shutting_down: bool,
    /// For what the engine remembers of old temporaries.
    disk: Disk,
}

impl Core {
    pub fn new(project: Project, seed: u32, journal: SharedJournal) -> Self {
        let settings = &project.settings;
        Self {
            recorder: Recorder::new(journal, &project),
            handles: HandleTable::new(settings.limits.handles),
            userdata: UserdataLedger::default(),
            data: DataStore::default(),
            streamer: Streamer::new(project.catalog.clone(), settings.assets.latency_ms, settings.assets.mb_per_second),
            agenda: Agenda::default(),
            clock: Clock::default(),
            seed,
            random: fastrand::Rng::with_seed(seed.into()),
            is_watched: false,
            is_stressed: false,
            quit_requested: false,
            shutting_down: false,
            disk: Disk::default(),
            project,
        }
    }

    #[inline]
    pub fn frame(&self) -> Frame {
        self.recorder.frame
    }

    /// Advances the clock and the loads.
    pub fn begin_frame(&mut self) {
        self.recorder.begin_frame();
        self.handles.begin_frame();
        self.userdata.begin_frame();
        self.streamer.advance(self.frame());
    }

    pub fn budget(&self) -> Budget {
        let history = &self.project.settings.history;
        Budget { bytes: history.bytes(), disk_bytes: Some(history.disk_bytes()), ..Budget::default() }
    }

    /// Sends old pages of the history to disk as the budget asks, and forgets the oldest of those.
    pub fn fit_budget(&mut self, history: &mut dyn Pages) {
        (self.disk.now, self.disk.limit_bytes) = (self.frame(), self.budget().worker_disk_bytes());
        while let Some(segment) = self.disk.take_excess() {
            history.forget(&segment);
        }
        self.disk.fit(self.budget().worker_bytes(), &mut [history]);
    }

    /// From now on loads take as long as the seed says, and garbage is collected at every chance.
    pub fn stress(&mut self) {
        self.is_stressed = true;
        self.project.settings.objects.gc_frames = 1;
        self.streamer.stress(self.project.settings.stress.clone(), self.seed);
    }
}
