//! How long a search goes on. It counts runs and work, and never time, so every machine gets as far.

/// Even a mod that soon shows no new code has orders of events to try.
const FEWEST_RUNS: usize = 49;
const MOST_RUNS: usize = 401;
/// It goes on for this many runs after the last that reached new code.
const PATIENCE: usize = 24;
/// About half a minute on two cores. Shortening the stories may take a third more.
const MOST_WORK: u64 = 6_000_000;

pub struct Budget {
    /// The user's. Without it, the search goes on while it pays.
    pub runs: Option<usize>,
}

impl Budget {
    /// How many runs it expects to make in all. `work` is what those that are `done` have cost.
    pub fn planned(&self, done: usize, last_gain: usize, work: u64) -> usize {
        let affordable = (MOST_WORK * done as u64).checked_div(work).map_or(MOST_RUNS, |runs| runs as usize);
        self.runs.unwrap_or((last_gain + PATIENCE).clamp(FEWEST_RUNS, MOST_RUNS).min(affordable).max(done))
    }

    pub fn may_shrink(&self, work: u64) -> bool {
        self.runs.is_some() || work < MOST_WORK + MOST_WORK / 3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_on_while_it_gains_and_can_afford_to() {
        let free = Budget { runs: None };
        assert_eq!((free.planned(9, 9, 0), free.planned(49, 41, 1000)), (49, 65));
        assert_eq!((free.planned(9, 9, MOST_WORK / 2), free.planned(9, 9, MOST_WORK * 2)), (18, 9));
        assert_eq!(Budget { runs: Some(30) }.planned(9, 1, MOST_WORK * 2), 30);
    }
}
