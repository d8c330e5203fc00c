//! Makes the next tapes to try.

use fastrand::Rng;

use crate::capture::Tape;

const CELLS: usize = 24;

fn cell(random: &mut Rng) -> u32 {
    random.u32(1..Tape::CELL_VALUES)
}

/// Half are new. The others keep the start of one that reached new code, and so the state that it had built.
pub fn next_tape(kept: &[Tape], random: &mut Rng) -> Tape {
    let parent = random.choice(kept).filter(|_| random.bool());
    let mut cells = parent.map_or_else(Vec::new, |parent| parent.0[..random.usize(1..parent.0.len())].to_vec());
    cells.resize_with(CELLS, || cell(random));
    Tape(cells)
}
