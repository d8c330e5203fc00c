//! Tries tapes in rounds, and gathers what they show.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::shrink::Shrinker;
use super::trial::{Mistake, Trials, mistakes};
use super::vary::next_tape;
use crate::capture::{Capture, End, FindingId, Severity, Tape};
use crate::report::{Run, Search, Story};
use crate::runner::Launch;

/// A round's tapes are drawn before any of them runs, so the number of cores changes nothing.
const ROUND: usize = 8;
const TRIES_TO_SHRINK_ONE: usize = 32;
/// Shrinking takes at most this many runs for each of the budget's.
const SHRINKING_SHARE: usize = 2;

#[derive(Default)]
struct Seen {
    blocks: FxHashSet<(String, u32)>,
    /// The worst that each has been, and the first tape on which it was that. The tour's has no cell.
    mistakes: BTreeMap<Mistake, (Severity, Tape)>,
}

impl Seen {
    /// Gives whether the run reached new code.
    fn add(&mut self, tape: &Tape, capture: &Capture) -> bool {
        for (mistake, _, finding) in mistakes(capture) {
            let severity = finding.diagnosis.severity;
            if self.mistakes.get(&mistake).is_none_or(|(worst, first)| severity > *worst && !first.is_tour()) {
                self.mistakes.insert(mistake, (severity, tape.clone()));
            }
        }
        let before = self.blocks.len();
        self.blocks
            .extend(capture.coverage.blocks_run().map(|(file, block)| (capture.sources[file].path.clone(), block)));
        self.blocks.len() > before
    }
}

/// A mistake whose story is being shortened.
struct Case {
    mistake: Mistake,
    severity: Severity,
    shrinker: Shrinker,
    story: Story,
}

fn finding_of(run: &Run, mistake: &Mistake, severity: Severity) -> Option<FindingId> {
    let mut found = mistakes(&run.capture);
    found.find(|(other, _, finding)| other == mistake && finding.diagnosis.severity == severity).map(|(_, id, _)| id)
}

/// Leaves out a mistake that its tape does not show again, as when it hung on the order of `pairs`.
fn stories(trials: &Trials, found: Vec<(Mistake, (Severity, Tape))>, mut may_try: impl FnMut() -> bool) -> Vec<Story> {
    let runs = trials.run_all(found.iter().map(|(_, (_, tape))| tape));
    let mut cases = Vec::new();
    for ((mistake, (severity, tape)), run) in found.into_iter().zip(runs) {
        if let Some(id) = finding_of(&run, &mistake, severity) {
            cases.push(Case {
                mistake,
                severity,
                shrinker: Shrinker::new(tape.clone()),
                story: Story { run, id, tape },
            });
        }
    }
    while cases.iter().any(|case| case.shrinker.proposal().is_some()) && may_try() {
        let open: Vec<_> = cases.iter_mut().filter_map(|case| Some((case.shrinker.proposal()?, case))).collect();
        let runs = trials.run_all(open.iter().map(|(tape, _)| tape));
        for ((tape, case), run) in open.into_iter().zip(runs) {
            let id = finding_of(&run, &case.mistake, case.severity);
            case.shrinker.advance(id.is_some());
            if let Some(id) = id {
                case.story = Story { run, id, tape };
            }
        }
    }
    cases.into_iter().map(|case| case.story).collect()
}

/// How far a search has come.
pub struct Progress<'a> {
    /// It has no stories yet.
    pub search: &'a Search,
    pub planned: usize,
    pub mistakes: usize,
}

/// The tour was the first of the `runs`. Without a number, it makes as many as pay. It stops early if `on_progress`
/// gives false, and then leaves its stories as long as they are.
pub fn search(
    launch: &Launch,
    most_frames: u32,
    tour: &Run,
    runs: Option<usize>,
    mut on_progress: impl FnMut(Progress) -> bool,
) -> Search {
    let (shelf, opened) = (Some(Arc::default()), Some(Arc::default()));
    let trials = Trials { launch: Launch { shelf, opened, ..launch.clone() }, most_frames };
    let (budget, mut seen, mut random) =
        (Budget { runs }, Seen::default(), fastrand::Rng::with_seed(launch.seed.into()));
    seen.add(&Tape::default(), &tour.capture);

    let (mut search, mut kept, mut last_gain) = (Search { runs: 1, ..Search::default() }, Vec::new(), 1);
    let mut planned = budget.planned(1, last_gain, trials.work());
    // A run that a limit has ended may have left a worker stuck, and others would end so too.
    while search.runs < planned && search.cut_short.is_none() {
        let tapes: Vec<Tape> = (0..ROUND.min(planned - search.runs)).map(|_| next_tape(&kept, &mut random)).collect();
        for (run, tape) in trials.run_all(&tapes).into_iter().zip(tapes) {
            search.runs += 1;
            if run.end != End::Complete {
                search.cut_short.get_or_insert(tape.clone());
            }
            if seen.add(&tape, &run.capture) {
                last_gain = search.runs;
                kept.push(tape);
                search.covering.push(run);
            }
        }
        planned = budget.planned(search.runs, last_gain, trials.work());
        if !on_progress(Progress { search: &search, planned, mistakes: seen.mistakes.len() }) {
            break;
        }
    }

    search.releasing = launch.totals.releasing().clone();
    let (mistakes, is_sound) = (seen.mistakes.len(), search.cut_short.is_none());
    let is_new = |((rule, place), (_, tape)): &(Mistake, (_, Tape))| !tape.is_tour() && !search.excuses(rule, place);
    let new: Vec<_> = seen.mistakes.into_iter().filter(is_new).collect();
    let mut tries = 0..TRIES_TO_SHRINK_ONE.min(SHRINKING_SHARE * search.runs / new.len().max(1));
    let may_try = || {
        let is_affordable = is_sound && tries.next().is_some() && budget.may_shrink(trials.work());
        is_affordable && on_progress(Progress { search: &search, planned, mistakes })
    };
    let stories = stories(&trials, new, may_try);
    Search { stories, ..search }
}
