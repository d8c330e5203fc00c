//! Starts the worker thread, which opens the project or the capture.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crossbeam_channel::Receiver;

use super::frames::Game;
use super::messages::{Command, Launch, Outbox, ProjectInfo, Status, Update};
use super::playback;
use super::worker::Worker;
use crate::capture::End;
use crate::engine::Engine;
use crate::engine::core::SharedJournal;
use crate::project::{OpenError, Opening, Progress, Project, Purpose, Readings};
use crate::script::{Runtime, Watch, Watchdog, panic_message};

/// LuaJIT limits only its own stack, which recursion through `string.gsub` fills after using about
/// half of this. It is address space, and costs no memory until it is used.
const STACK_BYTES: usize = 384 << 20;

pub fn spawn(
    launch: Launch,
    commands: Receiver<Command>,
    outbox: Outbox,
    watch: Arc<Watch>,
    progress: Arc<Progress>,
) -> std::io::Result<()> {
    let work = move || {
        let open = || match playback::is_capture(&launch.path) {
            true => playback::play(&launch, &outbox, &progress),
            false => start(&launch, &outbox, watch, &progress)
                .map(|(game, _watchdog)| Worker::new(game, commands, outbox.clone(), &launch).run()),
        };
        let run = || open().unwrap_or_else(|error| outbox.send(Update::NotOpened(error)));
        if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
            outbox.send(Update::Progress(None, Status::Ended(End::Crashed(panic_message(&*panic)))));
        }
    };
    std::thread::Builder::new().name("worker".to_owned()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

fn open(launch: &Launch, progress: &Progress) -> Result<Project, OpenError> {
    if let Some(project) = launch.opened.as_ref().and_then(|opened| opened.get()) {
        return Ok(project.clone());
    }
    let purpose = if launch.will_be_seen() { Purpose::Inspect } else { Purpose::Run };
    let opening = Opening { purpose, overrides: &launch.overrides, is_trusted: launch.is_trusted };
    let project = Project::open(&launch.path, opening, progress)?;
    if let Some(opened) = &launch.opened {
        opened.get_or_init(|| project.clone());
    }
    Ok(project)
}

fn start(
    launch: &Launch,
    outbox: &Outbox,
    watch: Arc<Watch>,
    progress: &Progress,
) -> Result<(Game, Watchdog), OpenError> {
    let project = open(launch, progress)?;
    outbox.send(Update::Opened(ProjectInfo {
        name: project.name.clone(),
        path: dunce::canonicalize(&launch.path).unwrap_or_else(|_| launch.path.clone()),
        catalog: project.catalog.clone(),
        has_script: project.boot_script.is_some(),
        root: Some(project.files.root().to_owned()),
        history_budget_bytes: project.settings.history.bytes(),
        history_disk_bytes: Some(project.settings.history.disk_bytes()),
        stress_seeds: project.settings.stress.seeds,
        follows_tapes: project.has_stock_game() && project.settings.mods.exercise && project.scenario.is_none(),
    }));
    let journal = SharedJournal::default();
    let mut engine = Engine::new(project, launch.seed, journal.clone());
    engine.core.recorder.exercise.tape = launch.tape.clone();
    engine.core.project.game_globals = launch.game_globals.clone();
    engine.core.recorder.exercise.totals = launch.totals.clone();
    engine.core.recorder.shelf = launch.shelf.clone();
    if launch.will_be_seen() {
        engine.watch();
    }
    if launch.for_window {
        let is_replay = launch.course.itinerary.is_some();
        engine.core.project.files.readings = Some(Readings::new(launch.course.reads.clone(), is_replay));
        engine.core.recorder.alerts.is_debugged = true;
    }
    if launch.is_stressed {
        engine.core.stress();
    }
    let runtime = Runtime::new(engine, watch.clone()).map_err(OpenError::Internal)?;
    let outbox = outbox.clone();
    let watchdog =
        Watchdog::start(watch, move |stuck| outbox.send(Update::Stuck(journal.take().into(), stuck.at, stuck.phase)));
    Ok((Game::new(runtime), watchdog.map_err(|error| OpenError::Internal(error.to_string()))?))
}
