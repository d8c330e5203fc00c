//! About what the model holds for scripts outside Lua's heap. It counts toward the memory limit.

use std::cell::Cell;

thread_local! {
    // A run has its thread to itself, and what it holds is dropped far from the engine.
    static HELD_BYTES: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub fn held_bytes() -> u64 {
    HELD_BYTES.get() as u64
}

/// Its owner's share of that, for as long as the owner lives.
#[derive(Default)]
pub struct Charge(Cell<usize>);

impl Charge {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0.get()
    }

    #[inline]
    pub fn set(&self, bytes: usize) {
        HELD_BYTES.set(HELD_BYTES.get() + bytes - self.0.replace(bytes));
    }

    pub fn add(&self, bytes: usize) {
        self.set(self.bytes() + bytes);
    }

    pub fn subtract(&self, bytes: usize) {
        self.set(self.bytes() - bytes);
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        self.set(0);
    }
}
