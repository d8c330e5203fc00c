//! Traces a stale serial back to the frame and line that made it.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::temp_buffer::{Serial, TempBuffer};
use crate::capture::{Frame, Item, Paged, Pages, Replay, TempFrame, TempId, TempSlot, TempValues};
use crate::rules::stale_temp::Origin;

const FRAMES_WITH_VALUES: usize = 16;
const REPLAYS_KEPT: usize = 4;
const ORIGINS_KEPT: usize = 1 << 16;

/// A frame's first serial, and its log.
#[derive(Serialize, Deserialize)]
struct PastFrame(u64, Arc<TempFrame>);

impl Item for PastFrame {
    fn key(&self) -> u64 {
        self.0
    }

    fn heap_bytes(&self) -> usize {
        self.1.bytes()
    }
}

#[derive(Default)]
pub struct TempHistory {
    frames: Paged<PastFrame, 32>,
    values: VecDeque<Arc<TempValues>>,
    replays: VecDeque<(Frame, Replay)>,
    origins: FxHashMap<Serial, Origin>,
    current: OpenReplay,
}

/// A replay of the running frame, which reads on from where it stopped.
#[derive(Default)]
struct OpenReplay {
    replay: Replay,
    blocks_read: usize,
    /// Of the block after those, whether it has been closed since or not.
    words_read: usize,
}

impl OpenReplay {
    fn catch_up(&mut self, buffer: &mut TempBuffer) -> &Replay {
        let (record, open) = buffer.log();
        for block in &record.log[self.blocks_read..] {
            self.replay.feed(&block.unpack()[std::mem::take(&mut self.words_read)..]);
        }
        self.replay.feed(&open[self.words_read..]);
        (self.blocks_read, self.words_read) = (record.log.len(), open.len());
        &self.replay
    }
}

impl TempHistory {
    pub fn close_frame(&mut self, first_serial: Serial, log: Arc<TempFrame>, values: Arc<TempValues>) {
        self.frames.push(PastFrame(first_serial.0, log));
        self.values.push_front(values);
        self.values.truncate(FRAMES_WITH_VALUES);
        self.current = OpenReplay::default();
    }

    /// Gives nothing if its frame is forgotten, unless a scan traced it in time.
    pub fn origin(&mut self, serial: Serial, buffer: &mut TempBuffer) -> Option<Origin> {
        if serial >= buffer.first_serial() {
            let frame = self.running_frame();
            let replay = self.current.catch_up(buffer);
            return Some(find(replay, frame, serial.0 - buffer.first_serial().0, &[], buffer.rewound_values()));
        }
        if let Some(origin) = self.origins.get(&serial) {
            return Some(*origin);
        }
        if self.origins.len() == ORIGINS_KEPT {
            self.origins.clear();
        }
        let origin = self.origin_in_past(serial, self.frame_of(serial, buffer))?;
        self.origins.insert(serial, origin);
        Some(origin)
    }

    pub fn running_frame(&self) -> Frame {
        Frame(self.frames.len() as u32)
    }

    pub fn remembered_from(&self) -> Frame {
        Frame(self.frames.first() as u32)
    }

    pub fn pages(&mut self) -> &mut dyn Pages {
        &mut self.frames
    }

    /// The place of a past frame's replay.
    fn replay(&mut self, frame: Frame) -> usize {
        self.replays.iter().position(|(replayed, _)| *replayed == frame).unwrap_or_else(|| {
            self.replays.push_front((frame, Replay::of(&self.frames[frame.index()].1, usize::MAX)));
            self.replays.truncate(REPLAYS_KEPT);
            0
        })
    }

    pub fn frame_of(&self, serial: Serial, buffer: &TempBuffer) -> Frame {
        let is_past = serial < buffer.first_serial();
        Frame(if is_past { self.frames.count_below(serial.0 + 1) - 1 } else { self.frames.len() } as u32)
    }

    pub fn serial_of(&mut self, id: TempId, buffer: &mut TempBuffer) -> Option<Serial> {
        let (first_serial, replay) = match self.frames.get(id.frame.index()).map(|past| past.0) {
            Some(first_serial) => {
                let place = self.replay(id.frame);
                (first_serial, &self.replays[place].1)
            }
            None if id.frame.index() < self.frames.first() => return None,
            None => (buffer.first_serial().0, self.current.catch_up(buffer)),
        };
        Some(Serial(first_serial + u64::from(replay.allocations.get(id.allocation as usize)?.slots_before)))
    }

    fn origin_in_past(&mut self, serial: Serial, frame: Frame) -> Option<Origin> {
        let (first_serial, place) = (self.frames.get(frame.index())?.0, self.replay(frame));
        let values = self.values.get(self.frames.len() - 1 - frame.index());
        let (at_end, rewound) = values.map_or((&[][..], &[][..]), |values| (&values.at_end, &values.rewound));
        Some(find(&self.replays[place].1, frame, serial.0 - first_serial, at_end, rewound))
    }
}

fn find(replay: &Replay, frame: Frame, slots_before: u64, at_end: &[TempSlot], rewound: &[TempSlot]) -> Origin {
    let index = replay.allocations.partition_point(|made| u64::from(made.slots_before) < slots_before);
    let made = &replay.allocations[index];
    Origin {
        id: TempId { frame, allocation: index as u32 },
        kind: made.kind(),
        site: made.site(),
        slot: made.slot,
        rewound_by: replay.ended_by(made).map(|rewind| rewind.site),
        value: replay.value_among(made, at_end, rewound),
    }
}
