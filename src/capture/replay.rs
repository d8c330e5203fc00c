//! Reads a temp log back into allocations and rewinds.

use super::place::Site;
use super::temps::{TempFrame, TempKind, TempSlot, TempValue, TempValues, Word};

#[derive(Clone, Copy, Debug)]
pub struct Allocation {
    word: Word,
    pub slot: u32,
    /// How many slots the frame had handed out before, counting those that rewinds took back.
    pub slots_before: u32,
    /// Its place in [`Replay::rewinds`], or `NOT_REWOUND`.
    rewind: u32,
}

const NOT_REWOUND: u32 = u32::MAX;

impl Allocation {
    pub fn site(&self) -> Site {
        self.word.site()
    }

    pub fn kind(&self) -> TempKind {
        self.word.kind().unwrap_or(TempKind::Vector3)
    }

    pub fn end_slot(&self) -> u32 {
        self.slot + self.kind().slots()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rewind {
    pub site: Site,
    pub to_slot: u32,
    /// How many allocations came before it.
    pub after: u32,
    /// Where the slots it freed start in [`TempValues::rewound`].
    values_at: u32,
}

#[derive(Default)]
pub struct Replay {
    pub allocations: Vec<Allocation>,
    pub rewinds: Vec<Rewind>,
    /// How many allocations had been made when the buffer was last at its fullest, and its slots then.
    pub fullest: (usize, u32),
    live: Vec<u32>,
    top: u32,
    slots_made: u32,
}

impl Replay {
    /// Replays a frame, stopping at the first block that takes it past `most` allocations.
    pub fn of(frame: &TempFrame, most: usize) -> Self {
        let mut replay = Self::default();
        for block in &frame.log {
            if replay.allocations.len() >= most {
                break;
            }
            replay.feed(&block.unpack());
        }
        replay
    }

    pub fn feed(&mut self, log: &[Word]) {
        let mut log = log.iter().copied();
        while let Some(word) = log.next() {
            if let Some(kind) = word.kind() {
                self.live.push(self.allocations.len() as u32);
                let (slot, slots_before) = (self.top, self.slots_made);
                self.allocations.push(Allocation { word, slot, slots_before, rewind: NOT_REWOUND });
                self.top += kind.slots();
                self.slots_made += kind.slots();
                if self.top >= self.fullest.1 {
                    self.fullest = (self.allocations.len(), self.top);
                }
            } else if word.is_rewind() {
                self.rewind(word.site(), log.next().map_or(0, |slots| slots.0));
            }
        }
    }

    fn rewind(&mut self, site: Site, to_slot: u32) {
        let allocations = &mut self.allocations;
        while let Some(last) = self.live.pop_if(|last| allocations[*last as usize].slot >= to_slot) {
            allocations[last as usize].rewind = self.rewinds.len() as u32;
        }
        let (after, values_at) = (allocations.len() as u32, self.slots_made - self.top);
        self.rewinds.push(Rewind { site, to_slot, after, values_at });
        self.top = to_slot;
    }

    /// The rewind that ended an allocation, if it did not last until the frame's end.
    pub fn ended_by(&self, allocation: &Allocation) -> Option<&Rewind> {
        self.rewinds.get(allocation.rewind as usize)
    }

    pub fn value(&self, allocation: &Allocation, values: &TempValues) -> Option<TempValue> {
        self.value_among(allocation, &values.at_end, &values.rewound)
    }

    pub fn value_among(&self, allocation: &Allocation, at_end: &[TempSlot], rewound: &[TempSlot]) -> Option<TempValue> {
        let slots = match self.ended_by(allocation) {
            Some(rewind) => rewound.get((rewind.values_at + allocation.slot - rewind.to_slot) as usize..),
            None => at_end.get(allocation.slot as usize..),
        };
        TempValue::read(allocation.kind(), slots?)
    }

    /// The allocations that were live just after the first `count` were made, in slot order.
    pub fn live_after(&self, count: usize) -> Vec<u32> {
        let made = &self.allocations[..count.min(self.allocations.len())];
        if self.rewinds.is_empty() {
            return (0..made.len() as u32).collect();
        }
        let made = (0..).zip(made);
        made.filter(|(_, made)| self.ended_by(made).is_none_or(|rewind| rewind.after as usize >= count))
            .map(|(index, _)| index)
            .collect()
    }
}
