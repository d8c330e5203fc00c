//! The worker thread: opens the project, then runs frames as commands and the pace allow.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::frames::{Game, Step};
use super::messages::{Answer, Command, Launch, Outbox, Pace, PauseOn, Plan, ProjectInfo, Status, Update};
use super::playback;
use super::stops::Stops;
use crate::capture::{End, FRAMES_PER_SECOND, Severity, Subject};
use crate::engine::Engine;
use crate::engine::checks::Scan;
use crate::engine::core::SharedJournal;
use crate::project::{OpenError, Opening, Progress, Project, Purpose};
use crate::script::{Runtime, Watch, Watchdog, panic_message};
use crate::syntax::quote;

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
                .map(|(game, _watchdog)| Worker::new(game, commands, outbox.clone(), launch.for_window).run()),
        };
        let run = || open().unwrap_or_else(|error| outbox.send(Update::NotOpened(error)));
        if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
            outbox.send(Update::Progress(None, Status::Ended(End::Crashed(panic_message(&*panic)))));
        }
    };
    std::thread::Builder::new().name("worker".to_owned()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

fn start(
    launch: &Launch,
    outbox: &Outbox,
    watch: Arc<Watch>,
    progress: &Progress,
) -> Result<(Game, Watchdog), OpenError> {
    let purpose = if launch.will_be_seen() { Purpose::Inspect } else { Purpose::Run };
    let project = Project::open(
        &launch.path,
        Opening { purpose, overrides: &launch.overrides, is_trusted: launch.is_trusted },
        progress,
    )?;
    outbox.send(Update::Opened(ProjectInfo {
        name: project.name.clone(),
        path: dunce::canonicalize(&launch.path).unwrap_or_else(|_| launch.path.clone()),
        catalog: project.catalog.clone(),
        has_script: project.boot_script.is_some(),
        root: Some(project.files.root().to_owned()),
        history_budget_bytes: project.settings.history.bytes(),
        stress_seeds: project.settings.stress.seeds,
        follows_tapes: project.mods.is_some() && project.settings.mods.exercise && project.scenario.is_none(),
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
    if launch.is_stressed {
        engine.core.stress();
    }
    let runtime = Runtime::new(engine, watch.clone()).map_err(OpenError::Internal)?;
    let outbox = outbox.clone();
    let watchdog =
        Watchdog::start(watch, move |stuck| outbox.send(Update::Stuck(journal.take().into(), stuck.at, stuck.phase)));
    Ok((Game::new(runtime), watchdog.map_err(|error| OpenError::Internal(error.to_string()))?))
}

struct Worker {
    game: Game,
    commands: Receiver<Command>,
    outbox: Outbox,
    plan: Option<Plan>,
    /// Once set, `shutdown` follows the frames that were counted out.
    finishing: bool,
    until_loaded: bool,
    next_frame_due: Instant,
    stops: Stops,
    for_window: bool,
}

impl Worker {
    fn new(game: Game, commands: Receiver<Command>, outbox: Outbox, for_window: bool) -> Self {
        Self {
            game,
            commands,
            outbox,
            plan: None,
            finishing: false,
            until_loaded: false,
            next_frame_due: Instant::now(),
            stops: Stops::default(),
            for_window,
        }
    }

    fn run(mut self) {
        let mut step = self.perform(Game::boot, PauseOn::Errors);
        while step.is_ok() {
            step = match self.next_command() {
                Ok(command) => self.obey(command),
                Err(RecvTimeoutError::Timeout) => self.advance(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
        // The heap stays as the run left it, and can still be asked about.
        while let Ok(command) = self.commands.recv() {
            match command {
                Command::FindHolders(subject) => self.answer(subject),
                Command::Reload(path) if self.game.has_changed(&path) => self.outbox.send(Update::ChangedTooLate),
                _ => {}
            }
        }
    }

    fn answer(&mut self, subject: Subject) {
        let holders = self.game.holders(subject);
        let recorder = &self.game.engine().core.recorder;
        self.outbox.send(Update::Holders(Answer { subject, frame: recorder.frame, holders }, recorder.journal.lines()));
    }

    /// Times out when there is a frame to run.
    fn next_command(&mut self) -> Result<Command, RecvTimeoutError> {
        match self.plan {
            _ if self.finishing || self.game.engine().core.quit_requested => Err(RecvTimeoutError::Timeout),
            // A timed wait spins for a while even when it is already over.
            Some(_) if self.next_frame_due <= Instant::now() => {
                self.commands.try_recv().map_err(|error| match error.is_empty() {
                    true => RecvTimeoutError::Timeout,
                    false => RecvTimeoutError::Disconnected,
                })
            }
            Some(_) => self.commands.recv_deadline(self.next_frame_due),
            None => Ok(self.commands.recv()?),
        }
    }

    fn obey(&mut self, command: Command) -> Step {
        match command {
            Command::Run(plan) => {
                let owed = self.plan.and_then(|plan| plan.frames).unwrap_or(0);
                let frames = plan.frames.map(|frames| frames.saturating_add(owed));
                self.plan = (frames != Some(0)).then_some(Plan { frames, ..plan });
                self.next_frame_due = Instant::now();
                self.outbox.send(Update::Progress(None, self.status()));
            }
            Command::Pause => {
                (self.plan, self.until_loaded) = (None, false);
                return self.perform(|_| Ok(()), PauseOn::Nothing);
            }
            Command::Finish => {
                self.finishing = true;
                self.plan.take_if(|plan| plan.frames.is_none());
            }
            Command::Collect => return self.perform(Game::collect_all, PauseOn::Nothing),
            Command::Load(asset, is_wanted) => {
                let (unreal, core) = self.game.engine().unreal_mut();
                unreal.pin_asset(core, asset, is_wanted);
                self.until_loaded = is_wanted;
                return self.perform(|_| Ok(()), PauseOn::Nothing);
            }
            Command::Input(event) => {
                if let Some(lua) = event.to_lua() {
                    self.game.engine().core.recorder.note_user_action(lua);
                }
                self.game.engine().stingray.input.queue(event);
            }
            Command::Act(lua) => return self.perform(|game| game.act_by_hand(&lua), PauseOn::Errors),
            Command::PauseAt(stops) => self.stops.list = stops,
            Command::Reload(path) if self.game.has_changed(&path) => {
                self.game.engine().core.recorder.note_user_action(format!("reload({})", quote(&path)));
                return self.perform(|game| game.reload(&path), PauseOn::Errors);
            }
            Command::Reload(_) => {}
            Command::Evaluate(text) => return self.perform(|game| game.evaluate(&text), PauseOn::Nothing),
            Command::FindHolders(subject) => self.answer(subject),
        }
        Ok(())
    }

    fn advance(&mut self) -> Step {
        let Some(plan) = self.plan.filter(|_| !self.game.engine().core.quit_requested) else {
            return self.perform(Game::shut_down, PauseOn::Nothing);
        };
        let frames = plan.frames.map(|frames| frames - 1);
        self.plan = (frames != Some(0)).then_some(Plan { frames, ..plan });
        if let Pace::Times(speed) = plan.pace {
            // A run that fell behind does not race to catch up.
            let frame_time = Duration::from_secs_f64(1.0 / (FRAMES_PER_SECOND * speed));
            self.next_frame_due = (self.next_frame_due + frame_time).max(Instant::now());
        }
        self.stops.arm(&mut self.game);
        self.perform(Game::frame, plan.pause_on)
    }

    /// A paused run takes one frame after another for as long as reads are under way.
    fn run_until_loaded(&mut self) {
        self.plan = Some(Plan { frames: Some(1), pace: Pace::Unlimited, pause_on: PauseOn::Errors });
        self.until_loaded = true;
    }

    fn status(&self) -> Status {
        if self.plan.is_some() { Status::Running } else { Status::Paused }
    }

    /// Does some work, and sends what it recorded along with the state that it left the run in.
    fn perform(&mut self, work: impl FnOnce(&mut Game) -> Step, pause_on: PauseOn) -> Step {
        let step = work(&mut self.game).and_then(|()| self.game.survey());
        if std::mem::take(&mut self.until_loaded) && !self.game.engine().core.streamer.is_idle() && self.plan.is_none()
        {
            self.run_until_loaded();
        }
        let mut batch = self.game.take_batch();
        let least = match pause_on {
            PauseOn::Nothing => None,
            PauseOn::Errors => Some(Severity::Error),
            PauseOn::ErrorsAndWarnings => Some(Severity::Warning),
        };
        let status = match (&step, self.stops.reached(&mut self.game, &batch, least)) {
            (Err(end), _) => Status::Ended(end.clone()),
            (Ok(()), Some(paused)) => {
                (self.plan, self.until_loaded) = (None, false);
                paused
            }
            (Ok(()), None) => self.status(),
        };
        if self.for_window && status != Status::Running && batch.handles.reach.is_none() {
            self.game.scan(Scan::Marks);
            batch.handles.reach = self.game.engine().core.handles.take_changes().reach;
        }
        self.outbox.send(Update::Progress(Some(Box::new(batch)), status));
        step
    }
}
