//! What the user has asked a run to pause at. It pauses when the frame in which that happens ends.

use super::frames::Game;
use super::messages::{Status, Stop};
use crate::capture::{Batch, FindingId, Severity};

#[derive(Default)]
pub struct Stops {
    pub list: Vec<Stop>,
    /// The rule of each finding so far.
    rules: Vec<&'static str>,
    last_peak: u32,
}

impl Stops {
    /// Call before each frame.
    pub fn arm(&self, game: &mut Game) {
        for stop in &self.list {
            if let Stop::Line(path, line) = stop {
                game.watch_line(path, *line);
            }
        }
    }

    /// Must see every batch. `new_findings` is the least severity at which a first occurrence pauses.
    pub fn reached(&mut self, game: &mut Game, batch: &Batch, new_findings: Option<Severity>) -> Option<Status> {
        let (journal, peak) = (&batch.journal, batch.record.temps.peak());
        let new = (self.rules.len() as u32..).map(FindingId).zip(&journal.findings);
        let notable = new.filter(|(_, finding)| new_findings.is_some_and(|least| finding.is_at_least(least)));
        let worst = notable.min_by_key(|(_, finding)| std::cmp::Reverse(finding.diagnosis.severity));
        self.rules.extend(journal.findings.iter().map(|finding| finding.diagnosis.rule));
        let last_peak = std::mem::replace(&mut self.last_peak, peak);

        let status = |stop: &Stop| {
            let is_reached = match stop {
                Stop::Rule(rule) => {
                    return journal
                        .repeats
                        .keys()
                        .find(|id| self.rules[id.index()] == *rule)
                        .map(|id| Status::PausedOn(*id));
                }
                Stop::Line(path, line) => {
                    game.engine().core.recorder.block_at(path, *line).is_some_and(|block| journal.ran.contains(&block))
                }
                Stop::Death(id) => batch.handles.ended.iter().any(|(ended, _)| ended == id),
                Stop::Buffer(bytes) => last_peak < *bytes && *bytes <= peak,
            };
            is_reached.then(|| Status::PausedAt(stop.clone()))
        };
        worst.map(|(id, _)| Status::PausedOn(id)).or_else(|| self.list.iter().find_map(status))
    }
}
