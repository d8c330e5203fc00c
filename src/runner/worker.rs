//! Runs frames as commands and the pace allow.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::desk::Desk;
use super::frames::{Game, Step};
use super::messages::{Command, Launch, Outbox, Pace, PauseOn, Plan, Status, Update};
use crate::capture::{FRAMES_PER_SECOND, Frame, Tape};
use crate::script::debugger::{Paused, Position, Purpose};
use crate::syntax::quote;

pub struct Worker {
    game: Game,
    /// A script that stands inside a frame uses it too, so it is never borrowed while the game runs.
    desk: Rc<RefCell<Desk>>,
    /// Once set, `shutdown` follows the frames that were counted out.
    finishing: bool,
    until_loaded: bool,
    next_frame_due: Instant,
    /// For a mod on its tour, the frame after which nothing new happens.
    tour_end: Option<Frame>,
}

impl Worker {
    pub fn new(mut game: Game, commands: Receiver<Command>, outbox: Outbox, launch: &Launch) -> Self {
        let desk = Rc::new(RefCell::new(Desk::new(commands, outbox, launch.for_window)));
        if launch.for_window {
            game.attach(Box::new(desk.clone()));
            game.paused(|paused| desk.borrow_mut().set_course(&launch.course, paused));
        }
        let project = &game.engine().core.project;
        let is_touring = project.mods.is_some() && project.settings.mods.exercise && launch.tape.is_tour();
        let tour_end = (is_touring && !desk.borrow().is_replay).then_some(Frame(Tape::TOUR_FRAMES));
        Self { game, desk, finishing: false, until_loaded: false, next_frame_due: Instant::now(), tour_end }
    }

    fn at_desk<T>(&mut self, work: impl FnOnce(&mut Desk, &mut Paused) -> T) -> T {
        self.game.paused(|mut paused| work(&mut self.desk.borrow_mut(), &mut paused))
    }

    pub fn run(mut self) {
        let mut step = self.perform(Game::boot, PauseOn::Errors);
        while step.is_ok() {
            step = match self.next_command() {
                Ok(command) => self.obey(command),
                Err(RecvTimeoutError::Timeout) => self.advance(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
        // The heap stays as the run left it, and can still be asked about.
        self.at_desk(|desk, paused| {
            desk.look_out(paused, true);
            while let Some(command) = desk.deferred.pop_front().or_else(|| desk.commands.recv().ok()) {
                if let Some(Command::Reload(_)) = desk.answer(command, paused, None) {
                    desk.outbox.send(Update::ChangedTooLate);
                }
            }
        });
    }

    /// Gives only those that the desk cannot deal with. Times out when there is a frame to run.
    fn next_command(&mut self) -> Result<Command, RecvTimeoutError> {
        let (finishing, due) = (self.finishing, self.next_frame_due);
        self.at_desk(|desk, paused| {
            loop {
                let command = match desk.take_input(paused.engine.core.frame(), false) {
                    Some(input) => desk.answer_input(input, paused, None),
                    None => {
                        desk.look_out(paused, false);
                        let is_ending = finishing || paused.engine.core.quit_requested && !desk.is_replay;
                        let command = desk.deferred.pop_front().map_or_else(|| receive(desk, is_ending, due), Ok)?;
                        desk.answer(command, paused, None)
                    }
                };
                if let Some(command) = command {
                    return Ok(command);
                }
            }
        })
    }

    fn obey(&mut self, command: Command) -> Step {
        let position = Position::end_of(self.game.engine().core.frame());
        if !matches!(command, Command::Run(_) | Command::Step(..) | Command::Pause | Command::Finish) {
            self.desk.borrow().record(position, &command);
        }
        match command {
            Command::Run(plan) => self.replan(plan),
            Command::Step(kind, pause_on) => {
                self.replan(Plan { frames: None, pace: Pace::Unlimited, pause_on });
                self.game.paused(|mut paused| paused.step(kind));
            }
            Command::Pause => {
                self.until_loaded = false;
                self.at_desk(|desk, paused| desk.halt(paused));
                return self.publish(Ok(()));
            }
            Command::Finish => {
                self.finishing = true;
                self.desk.borrow_mut().plan.take_if(|plan| plan.frames.is_none());
            }
            Command::Collect => return self.perform_after(Game::collect_all, PauseOn::Nothing),
            Command::Load(asset, is_wanted) => {
                let (unreal, core) = self.game.engine().unreal_mut();
                unreal.pin_asset(core, asset, is_wanted);
                self.until_loaded = is_wanted && !self.desk.borrow().is_replay;
                return self.perform_after(|_| Ok(()), PauseOn::Nothing);
            }
            Command::Act(lua) => return self.perform_after(|game| game.act_by_hand(&lua), PauseOn::Errors),
            Command::Reload(path) => {
                self.game.engine().core.recorder.note_user_action(format!("reload({})", quote(&path)));
                return self.perform_after(|game| game.reload(&path), PauseOn::Errors);
            }
            Command::Evaluate(watch) if watch.purpose == Purpose::Watch => {
                let step = self.game.evaluate(&watch);
                self.at_desk(|desk, paused| desk.tell_results(paused));
                return step.or_else(|end| self.publish(Err(end)));
            }
            Command::Evaluate(line) => return self.perform_after(|game| game.evaluate(&line), PauseOn::Nothing),
            Command::Input(_) | Command::PauseAt(_) | Command::Present(_) => {}
            Command::FindHolders(_) | Command::Look(_) | Command::Inquire(_) => {}
        }
        Ok(())
    }

    fn replan(&mut self, plan: Plan) {
        self.next_frame_due = Instant::now();
        self.at_desk(|desk, paused| {
            let owed = desk.plan.and_then(|plan| plan.frames).unwrap_or(0);
            let frames = plan.frames.map(|frames| frames.saturating_add(owed));
            desk.halt(paused);
            desk.plan = (frames != Some(0)).then_some(Plan { frames, ..plan });
            desk.outbox.send(Update::Progress(None, desk.status()));
        });
    }

    fn advance(&mut self) -> Step {
        let (core, mut desk) = (&self.game.engine().core, self.desk.borrow_mut());
        let is_ending = core.quit_requested || desk.take_input(core.frame(), true).is_some();
        let Some(plan) = desk.plan.filter(|_| !is_ending) else {
            desk.record(Position::end_of(core.frame()), &Command::Finish);
            drop(desk);
            return self.perform(Game::shut_down, PauseOn::Nothing);
        };
        let frames = plan.frames.map(|frames| frames - 1);
        desk.plan = (frames != Some(0)).then_some(Plan { frames, ..plan });
        drop(desk);
        if let Pace::Times(speed) = plan.pace {
            // A run that fell behind does not race to catch up.
            let frame_time = Duration::from_secs_f64(1.0 / (FRAMES_PER_SECOND * speed));
            self.next_frame_due = (self.next_frame_due + frame_time).max(Instant::now());
        }
        self.perform(Game::frame, plan.pause_on)
    }

    /// As `perform`, for what the user does after a frame.
    fn perform_after(&mut self, work: impl FnOnce(&mut Game) -> Step, pause_on: PauseOn) -> Step {
        self.perform(|game| game.begin_part().and_then(|()| work(game)), pause_on)
    }

    /// Does some work, and sends what it recorded along with the state that it left the run in.
    fn perform(&mut self, work: impl FnOnce(&mut Game) -> Step, pause_on: PauseOn) -> Step {
        self.game.paused(|paused| paused.debugger.pause_on = pause_on.least());
        let step = work(&mut self.game).and_then(|()| self.game.survey());
        self.game.flush();
        // A paused run takes one frame after another for as long as reads are under way.
        self.until_loaded &= !self.game.engine().core.streamer.is_idle() && self.desk.borrow().plan.is_none();
        if self.until_loaded {
            self.desk.borrow_mut().plan =
                Some(Plan { frames: Some(1), pace: Pace::Unlimited, pause_on: PauseOn::Errors });
        }
        self.publish(step)
    }

    fn publish(&mut self, step: Step) -> Step {
        let frame = self.game.engine().core.frame();
        let has_toured = self.tour_end.take_if(|end| *end == frame).is_some();
        self.until_loaded &= self.at_desk(|desk, paused| {
            let reason = paused.debugger.end_part(paused.engine);
            paused.debugger.is_travelling = desk.is_travelling();
            let status = match (&step, desk.pause_for(reason, paused)) {
                (Err(end), _) => Status::Ended(end.clone()),
                (Ok(()), Some(status)) => status,
                (Ok(()), None) if has_toured && desk.plan.is_some_and(|plan| plan.frames.is_none()) => {
                    desk.halt(paused);
                    Status::Toured
                }
                (Ok(()), None) => desk.status(),
            };
            let is_running = status == Status::Running;
            desk.outbox.send(Update::Progress(Some(desk.take_batch(paused, !is_running)), status));
            is_running
        });
        step
    }
}

fn receive(desk: &Desk, is_ending: bool, next_frame_due: Instant) -> Result<Command, RecvTimeoutError> {
    match desk.plan {
        _ if is_ending => Err(RecvTimeoutError::Timeout),
        // A timed wait spins for a while even when it is already over.
        Some(_) if next_frame_due <= Instant::now() => {
            desk.commands.try_recv().map_err(|error| match error.is_empty() {
                true => RecvTimeoutError::Timeout,
                false => RecvTimeoutError::Disconnected,
            })
        }
        Some(_) => desk.commands.recv_deadline(next_frame_due),
        None => Ok(desk.commands.recv()?),
    }
}
