//! Cuts out of a tape the moves that a fault does not need.

use crate::capture::Tape;

/// Proposes one tape at a time, so that many can be shrunk side by side.
pub struct Shrinker {
    /// The plainest that still shows the fault.
    best: Tape,
    /// Whether a first cell of 0, which is the plainest start, is still to be tried.
    is_at_start: bool,
    /// The next cut is this long, and ends here.
    length: usize,
    end: usize,
}

impl Shrinker {
    pub fn new(tape: Tape) -> Self {
        let end = tape.0.len();
        Self { best: tape, is_at_start: true, length: end.next_power_of_two() / 4, end }
    }

    fn start(&self) -> usize {
        self.end.saturating_sub(self.length).max(1)
    }

    pub fn proposal(&self) -> Option<Tape> {
        let cells = &self.best.0;
        match self.is_at_start {
            true => Some(Tape([&[0], &cells[1..]].concat())),
            false => (self.length > 0).then(|| Tape([&cells[..self.start()], &cells[self.end..]].concat())),
        }
    }

    /// Takes the verdict on the proposal.
    pub fn advance(&mut self, still_fails: bool) {
        if let Some(shorter) = self.proposal().filter(|_| still_fails) {
            self.best = shorter;
        }
        if !std::mem::take(&mut self.is_at_start) {
            self.end = self.start();
        }
        if self.end == 1 {
            (self.length, self.end) = (self.length / 2, self.best.0.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(fails: impl Fn(&[u32]) -> bool) -> Vec<u32> {
        let mut shrinker = Shrinker::new(Tape((1..=24).collect()));
        while let Some(tape) = shrinker.proposal() {
            shrinker.advance(fails(&tape.0));
        }
        shrinker.best.0
    }

    #[test]
    fn only_the_cells_that_matter_stay() {
        assert_eq!(shrunk(|cells| cells.contains(&7) && cells.contains(&19)), [0, 7, 19]);
        assert_eq!(shrunk(|cells| cells[0] == 1), [1]);
        assert_eq!(shrunk(|_| false).len(), 24);
    }
}
