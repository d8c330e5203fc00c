//! One run of a search, and what is compared between runs.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::capture::{Capture, Finding, FindingId, Severity, Tape};
use crate::report::Run;
use crate::rules::{box_churn, growth};
use crate::runner::{Command, Launch, Pace, PauseOn, Plan, Session, Status};

/// Cheaper than being woken for each frame of each run.
const BETWEEN_POLLS: Duration = Duration::from_millis(1);

/// A mistake, whichever run shows it: its rule, and the file and line of the use.
pub type Mistake = (&'static str, String);

/// What all runs of a search have in common.
pub struct Trials {
    pub launch: Launch,
    pub most_frames: u32,
}

impl Trials {
    /// Keeps a worker on each core. The runs come back in the tapes' order.
    pub fn run_all<'a>(&self, tapes: impl IntoIterator<Item = &'a Tape>) -> Vec<Run> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (mut waiting, mut running, mut ended) = (tapes.into_iter().enumerate(), Vec::new(), BTreeMap::new());
        loop {
            running.extend(waiting.by_ref().take(cores - running.len()).map(|(place, tape)| (place, self.start(tape))));
            if running.is_empty() {
                return ended.into_values().collect();
            }
            std::thread::sleep(BETWEEN_POLLS);
            running.retain_mut(|(place, session)| {
                // Unlike a poll, a wait notices a worker that has gone.
                while !session.has_ended() && session.wait(Duration::ZERO) {}
                let Status::Ended(end) = session.status.clone() else { return true };
                let mut capture = std::mem::take(&mut session.capture);
                capture.keep_only_findings();
                ended.insert(*place, Run { capture, end });
                false
            });
        }
    }

    pub fn work(&self) -> u64 {
        self.launch.totals.work.load(Ordering::Relaxed)
    }

    fn start(&self, tape: &Tape) -> Session {
        let mut session = Session::start(Launch { tape: tape.clone(), record: None, ..self.launch.clone() }, || ());
        let frames = Some(self.most_frames);
        session.send(Command::Run(Plan { frames, pace: Pace::Unlimited, pause_on: PauseOn::Nothing }));
        session.send(Command::Finish);
        session
    }
}

/// In a search, notes tell of its guesses, and rates of how often it chose to call.
pub fn mistakes(capture: &Capture) -> impl Iterator<Item = (Mistake, FindingId, &Finding)> {
    let serious = capture.standing_findings().filter(|(_, Finding { diagnosis, .. })| {
        diagnosis.severity > Severity::Note && ![box_churn::RULE.id, growth::RULE.id].contains(&diagnosis.rule)
    });
    serious.map(|(id, finding)| ((finding.diagnosis.rule, capture.sources.label(finding.at.site)), id, finding))
}
