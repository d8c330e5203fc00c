//! The temp buffer, in which every slot handed out gets a serial number that is never used again.
//!
//! Live serials ascend through the buffer. Between rewinds they are consecutive, so finding a
//! slot is one subtraction, and anything outside the live runs is stale, exactly.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3, Vec3A, Vec4};

use crate::capture::{LogBlock, SLOT_BYTES, Site, TempFrame, TempKind, TempSlot, TempValue, TempValues, Word};

/// The log is compressed whenever it has this many words, which bounds a frame that never ends.
const BLOCK_WORDS: usize = 1 << 16;
const MOST_REWOUND_SLOTS_KEPT: usize = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serial(pub u64);

impl Serial {
    /// Serials travel in light userdata, which has this many bits to spare.
    pub const BITS: u32 = 39;
}

/// A value that lives in the buffer.
pub trait Temporary: Copy {
    const KIND: TempKind;
    fn load(slots: &[TempSlot]) -> Self;
    fn store(self, slots: &mut [TempSlot]);
}

impl Temporary for Vec3 {
    const KIND: TempKind = TempKind::Vector3;

    #[inline]
    fn load(slots: &[TempSlot]) -> Self {
        Self::from_slice(&slots[0])
    }

    #[inline]
    fn store(self, slots: &mut [TempSlot]) {
        Vec3A::from(self).store(slots);
    }
}

/// The same in one register, for the operators.
impl Temporary for Vec3A {
    const KIND: TempKind = TempKind::Vector3;

    #[inline]
    fn load(slots: &[TempSlot]) -> Self {
        Self::from_vec4(Vec4::from_array(slots[0]))
    }

    /// In one write, or the next whole read of it would have to wait.
    #[inline]
    fn store(self, slots: &mut [TempSlot]) {
        self.extend(0.0).write_to_slice(&mut slots[0]);
    }
}

impl Temporary for Quat {
    const KIND: TempKind = TempKind::Quaternion;

    #[inline]
    fn load(slots: &[TempSlot]) -> Self {
        Self::from_array(slots[0])
    }

    #[inline]
    fn store(self, slots: &mut [TempSlot]) {
        slots[0] = self.to_array();
    }
}

/// The engine's rows are glam's columns: three axes, then the translation.
impl Temporary for Mat4 {
    const KIND: TempKind = TempKind::Matrix4x4;

    #[inline]
    fn load(slots: &[TempSlot]) -> Self {
        Self::from_cols_slice(slots[..4].as_flattened())
    }

    #[inline]
    fn store(self, slots: &mut [TempSlot]) {
        slots[..4].copy_from_slice(&self.to_cols_array_2d());
    }
}

/// Consecutive serials in consecutive slots, up to where the next run starts.
#[derive(Clone, Copy, Default)]
struct Run {
    serial: u64,
    slot: usize,
}

#[derive(Default)]
pub struct TempBuffer {
    slots: Vec<TempSlot>,
    /// Who last took each slot. Like the values, it outlasts resets and rewinds.
    owners: Vec<Word>,
    top: usize,
    run: Run,
    earlier_runs: Vec<Run>,
    first_serial: u64,
    /// The slots below this are in the log and in `live`. The rest catch up when someone asks.
    logged: usize,
    /// How many of each kind are live.
    live: [u32; 3],
    open_log: Vec<Word>,
    record: TempFrame,
    rewound: Vec<TempSlot>,
    /// All frames that have no temporary share it. Small lasting allocations would keep the allocator's pages from going.
    empty_frame: (Arc<TempFrame>, Arc<TempValues>),
}

impl TempBuffer {
    pub fn new(capacity_bytes: u32) -> Self {
        let slots = (capacity_bytes / SLOT_BYTES) as usize;
        let record = TempFrame { capacity_bytes, ..TempFrame::default() };
        Self {
            slots: vec![[0.0; 4]; slots],
            owners: vec![Word(0); slots],
            empty_frame: (Arc::new(record.clone()), Arc::default()),
            record,
            ..Self::default()
        }
    }

    /// Gives nothing if the buffer is full.
    #[inline(always)]
    pub fn allocate<T: Temporary>(&mut self, value: T, site: Site) -> Option<Serial> {
        let (serial, range) = (self.next_serial(), self.top..self.top + T::KIND.slots() as usize);
        value.store(self.slots.get_mut(range.clone())?);
        let owners = self.owners.get_mut(range.clone())?;
        owners[0] = Word::allocation(site, T::KIND);
        owners[1..].fill(Word::MATRIX_ROW);
        self.top = range.end;
        Some(Serial(serial))
    }

    /// Gives nothing if the serial is stale.
    #[inline(always)]
    pub fn slot_of(&self, serial: Serial) -> Option<usize> {
        match serial.0.checked_sub(self.run.serial) {
            Some(offset) => Some(self.run.slot + offset as usize),
            None => self.slot_in_earlier_run(serial.0),
        }
    }

    fn slot_in_earlier_run(&self, serial: u64) -> Option<usize> {
        let next = self.earlier_runs.partition_point(|run| run.serial <= serial);
        let run = self.earlier_runs[next.checked_sub(1)?];
        let slot = run.slot + (serial - run.serial) as usize;
        (slot < self.earlier_runs.get(next).unwrap_or(&self.run).slot).then_some(slot)
    }

    #[inline]
    pub fn load<T: Temporary>(&self, slot: usize) -> T {
        T::load(&self.slots[slot..slot + T::KIND.slots() as usize])
    }

    #[inline]
    pub fn store<T: Temporary>(&mut self, slot: usize, value: T) {
        value.store(&mut self.slots[slot..]);
    }

    /// What is in a slot now, read as `kind` whoever owns it.
    pub fn peek(&self, slot: usize, kind: TempKind) -> Option<TempValue> {
        TempValue::read(kind, self.slots.get(slot..)?)
    }

    /// The line that last took the slot, or the matrix it is a row of.
    pub fn owner(&self, slot: usize) -> Site {
        let mut below = self.owners[..=slot].iter().rev();
        below.find(|word| word.kind().is_some()).map_or(Site::ENGINE, |word| word.site())
    }

    pub fn used_slots(&self) -> u32 {
        self.top as u32
    }

    pub fn capacity_bytes(&self) -> u32 {
        self.record.capacity_bytes
    }

    pub fn live_count(&mut self, kind: TempKind) -> u32 {
        self.catch_up();
        self.live[kind as usize]
    }

    pub fn live_allocations(&self) -> impl Iterator<Item = (Site, TempKind)> {
        self.owners[..self.top].iter().filter_map(|word| Some((word.site(), word.kind()?)))
    }

    /// Frees everything from `slot` up. False, changing nothing, if that is no earlier boundary.
    pub fn rewind(&mut self, slot: usize, site: Site) -> bool {
        if slot >= self.top || self.owners[slot] == Word::MATRIX_ROW {
            return slot == self.top;
        }
        self.catch_up();
        for kind in self.owners[slot..self.top].iter().filter_map(|word| word.kind()) {
            self.live[kind as usize] -= 1;
        }
        if self.rewound.len() < MOST_REWOUND_SLOTS_KEPT {
            self.rewound.extend_from_slice(&self.slots[slot..self.top]);
        }
        self.open_log.extend([Word::rewind(site), Word(slot as u32)]);
        self.record.rewinds += 1;
        if self.open_log.len() >= BLOCK_WORDS {
            self.close_block();
        }

        let serial = self.next_serial();
        self.earlier_runs.push(self.run);
        while self.earlier_runs.pop_if(|run| run.slot >= slot).is_some() {}
        self.run = Run { serial, slot };
        (self.top, self.logged) = (slot, slot);
        true
    }

    pub fn reset(&mut self) {
        self.first_serial = self.next_serial();
        self.run = Run { serial: self.first_serial, slot: 0 };
        (self.top, self.logged, self.live) = (0, 0, [0; 3]);
        self.earlier_runs.clear();
        self.open_log.clear();
        self.rewound.clear();
        self.record = TempFrame { capacity_bytes: self.record.capacity_bytes, ..TempFrame::default() };
    }

    /// The frame so far.
    pub fn snapshot(&mut self) -> (Arc<TempFrame>, Arc<TempValues>) {
        if self.next_serial() == self.first_serial {
            return self.empty_frame.clone();
        }
        self.catch_up();
        self.close_block();
        let values = TempValues { at_end: self.slots[..self.top].to_vec(), rewound: self.rewound.clone() };
        (Arc::new(self.record.clone()), Arc::new(values))
    }

    /// The frame's log so far: its record, then the words not yet compressed.
    pub fn log(&mut self) -> (&TempFrame, &[Word]) {
        self.catch_up();
        (&self.record, &self.open_log)
    }

    pub fn rewound_values(&self) -> &[TempSlot] {
        &self.rewound
    }

    /// The first serial of this frame.
    pub fn first_serial(&self) -> Serial {
        Serial(self.first_serial)
    }

    /// How many slots the run has handed out.
    pub fn slots_made(&self) -> u64 {
        self.next_serial()
    }

    /// Whether the serials might not last another frame.
    pub fn is_running_out(&self) -> bool {
        self.next_serial() > (1 << Serial::BITS) - (1 << 34)
    }

    #[inline]
    fn next_serial(&self) -> u64 {
        self.run.serial + (self.top - self.run.slot) as u64
    }

    fn catch_up(&mut self) {
        let fresh = &self.owners[self.logged..self.top];
        self.logged = self.top;
        self.open_log.extend_from_slice(fresh);
        for kind in TempKind::ALL {
            let made = fresh.iter().filter(|word| word.starts(kind)).count();
            self.live[kind as usize] += made as u32;
            self.record.allocations += made as u64;
        }
        if self.top as u32 * SLOT_BYTES > self.record.peak() {
            self.record.peak_bytes = TempKind::ALL.map(|kind| self.live[kind as usize] * kind.bytes());
        }
    }

    fn close_block(&mut self) {
        if !self.open_log.is_empty() {
            self.record.log.push(LogBlock::pack(&self.open_log));
            self.open_log.clear();
        }
    }
}
