//! Counts temporaries by the call that led to them, in a replay. A plain run notes only their lines, which costs less.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::capture::{Frame, Line, SLOT_BYTES, StackId};
use crate::engine::Engine;
use crate::script::sites::Sites;
use crate::script::vm::Reader;

/// The temporaries that a function made, when it was called from one line.
#[derive(Clone, Debug, PartialEq)]
pub struct CallerTally {
    pub function: String,
    /// It is missing where the engine called the function.
    pub caller: Option<Line>,
    pub count: u64,
    pub bytes: u64,
}

pub struct Callers {
    pub frames: RangeInclusive<Frame>,
    /// The frame, its allocations and the run's slots at the last call.
    last: (Frame, u64, u64),
    by_stack: FxHashMap<Option<StackId>, (u64, u64)>,
}

impl Callers {
    pub fn new(frames: RangeInclusive<Frame>) -> Self {
        Self { frames, last: Default::default(), by_stack: FxHashMap::default() }
    }

    pub fn on_call(&mut self, lua: Reader, engine: &mut Engine, sites: &mut Sites) {
        let temps = &mut engine.stingray.temps;
        let now = (engine.core.frame(), temps.log().0.allocations, temps.slots_made());
        let (frame, allocations, slots) = std::mem::replace(&mut self.last, now);
        let (allocations, slots) = if frame == now.0 { (allocations, slots) } else { (0, temps.first_serial().0) };
        if now.1 > allocations {
            let (count, bytes) = self.by_stack.entry(sites.moment(lua, &mut engine.core.recorder).stack).or_default();
            (*count, *bytes) = (*count + now.1 - allocations, *bytes + (now.2 - slots) * u64::from(SLOT_BYTES));
        }
    }

    pub fn conclude(&self, engine: &Engine) -> Vec<CallerTally> {
        let (sources, mut sums) = (&engine.core.recorder.sources, FxHashMap::<_, (u64, u64)>::default());
        for (stack, (count, bytes)) in &self.by_stack {
            let calls = stack.map_or(&[][..], |id| &sources.stacks[id.index()]);
            let function = calls.first().map_or("the engine", |call| &call.function);
            let sum = sums.entry((function, calls.get(1).and_then(|call| sources.line(call.site)))).or_default();
            *sum = (sum.0 + count, sum.1 + bytes);
        }
        let tally = |((function, caller), (count, bytes)): ((&str, _), _)| CallerTally {
            function: function.to_owned(),
            caller,
            count,
            bytes,
        };
        sums.into_iter().map(tally).collect()
    }
}
