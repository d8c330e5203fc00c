//! Runs a project to its end without a window: once, under stress with one seed after another, or as a search.

use std::cmp::Reverse;
use std::process::ExitCode;
use std::time::Duration;

use super::interruption;
use super::output::{PROGRESS_TICK, progress_bar, refuse, refuse_to_open, show_indexing};
use crate::capture::{End, Severity, Tape};
use crate::explore;
use crate::project::OpenError;
use crate::report::{Run, Search};
use crate::runner::{Command, Launch, Pace, PauseOn, Plan, ProjectInfo, Session, Status};
use crate::text::words;

const GATHERING: Duration = Duration::from_micros(500);

pub struct Finished {
    pub run: Run,
    pub project: ProjectInfo,
    /// Why the capture file is not whole, if it is not.
    pub recorded: Result<(), String>,
}

/// Why there is no run to report.
pub enum NoRun {
    NotOpened(OpenError),
    Refused(String),
}

/// Tells the user.
impl From<NoRun> for ExitCode {
    fn from(cause: NoRun) -> Self {
        match cause {
            NoRun::NotOpened(error) => refuse_to_open(&error),
            NoRun::Refused(message) => refuse(&message),
        }
    }
}

pub fn frames_for(launch: &Launch, asked: Option<u32>) -> u32 {
    asked.unwrap_or(if launch.tape.is_tour() { Tape::TOUR_FRAMES } else { Tape::MOST_FRAMES })
}

pub fn once(launch: Launch, frames: u32) -> Result<Finished, NoRun> {
    let mut session = Session::start(launch, || ());
    run_to_end(&mut session, frames);
    if let Some(error) = session.open_error.take() {
        return Err(NoRun::NotOpened(error));
    }
    let recorded = session.finish_recording();
    match (session.project.take(), session.status.clone()) {
        (Some(project), Status::Ended(end)) => {
            Ok(Finished { run: Run { capture: std::mem::take(&mut session.capture), end }, project, recorded })
        }
        (_, Status::Ended(End::Crashed(message))) => Err(NoRun::Refused(format!("Tenure itself failed: {message}"))),
        _ => Err(NoRun::Refused("the run did not end".to_owned())),
    }
}

/// Gives the first seed's run, and those of the others. What is recorded is the first that has the worst finding.
pub fn with_several_seeds(launch: Launch, frames: u32) -> Result<(Finished, Vec<Run>), NoRun> {
    let with_seed = |seed| Launch { seed, record: None, ..launch.clone() };
    let (mut first, mut others) = (once(with_seed(0), frames)?, Vec::<Run>::new());
    // A run that a limit or an error in frame 0 has ended would end so again, and may have left a worker stuck.
    while others.len() + 1 < first.project.stress_seeds as usize
        && !interruption::is_asked()
        && others.last().unwrap_or(&first.run).end == End::Complete
    {
        let mut run = once(with_seed(others.len() as u32 + 1), frames)?.run;
        run.capture.keep_only_findings();
        others.push(run);
    }
    if launch.record.is_some() && !interruption::is_asked() {
        let runs = (0..).zip([&first.run].into_iter().chain(&others));
        let seed = runs.min_by_key(|(_, run)| Reverse(worst(run))).map_or(0, |(seed, _)| seed);
        first.recorded = once(Launch { seed, ..launch }, frames)?.recorded;
    }
    Ok((first, others))
}

/// Goes on from the first run, if it is one of mods. What is recorded is the run that has the worst finding.
pub fn search(
    launch: Launch,
    frames: Option<u32>,
    first: &mut Finished,
    budget: Option<u32>,
) -> Result<Option<Search>, NoRun> {
    if !launch.tape.is_tour() && first.run.capture.mods.game.is_none() {
        return Err(NoRun::Refused(format!("--replay is for mods, and {} has none", launch.path.display())));
    } else if !first.project.follows_tapes || launch.is_stressed {
        return Ok(None);
    } else if budget == Some(1) || first.run.end != End::Complete {
        return Ok(Some(Search { runs: 1, first_tape: launch.tape, ..Search::default() }));
    }
    let (bar, frames) = (progress_bar("run {pos} of {len} {wide_bar} {msg}", 1), frames.unwrap_or(Tape::MOST_FRAMES));
    let search = explore::search(&launch, frames, &first.run, budget.map(|runs| runs as usize), |progress| {
        bar.set_length(progress.planned as u64);
        bar.set_position(progress.search.runs as u64);
        bar.set_message(words::plural(progress.mistakes as u64, "finding"));
        !interruption::is_asked()
    });
    bar.finish_and_clear();
    let worse = search.stories.iter().filter(|story| worst(&story.run) > worst(&first.run));
    if let Some(story) = worse
        .min_by_key(|story| Reverse(worst(&story.run)))
        .filter(|_| launch.record.is_some() && !interruption::is_asked())
    {
        first.recorded = once(Launch { tape: story.tape.clone(), ..launch }, frames)?.recorded;
    }
    Ok(Some(search))
}

fn worst(run: &Run) -> Option<Severity> {
    run.capture.standing_findings().map(|(_, it)| it.diagnosis.severity).max().filter(|it| *it > Severity::Note)
}

fn run_to_end(session: &mut Session, frames: u32) {
    session.send(Command::Run(Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on: PauseOn::Nothing }));
    session.send(Command::Finish);
    show_indexing(&session.progress.clone(), || session.wait(PROGRESS_TICK) || interruption::is_asked());
    let bar = progress_bar("frame {pos} of {len} {wide_bar} {msg}", frames.into());
    let (mut findings, mut is_stopped, mut is_busy) = (0, false, false);
    while !session.has_ended() {
        if interruption::is_asked() && !std::mem::replace(&mut is_stopped, true) {
            session.progress.cancel();
            session.stop();
        }
        // To wake this thread would cost the worker more than a small frame does, so it waits only on a quiet one.
        if !is_busy {
            session.wait(PROGRESS_TICK);
        }
        if !session.has_ended() {
            let heard = session.last_heard;
            std::thread::sleep(GATHERING);
            session.poll(PROGRESS_TICK);
            is_busy = session.last_heard != heard;
        }
        bar.set_position(session.capture.last_frame().0.min(frames).into());
        if std::mem::replace(&mut findings, session.capture.findings.len()) != findings {
            bar.set_message(words::plural(findings as u64, "finding"));
        }
    }
    bar.finish_and_clear();
}
