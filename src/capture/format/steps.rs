//! Writes each number of a series as its distance from the one before. Those are small, and repeat, and so pack well.

/// The number before, which at first is 0.
#[derive(Default)]
pub struct Steps(u64);

impl Steps {
    pub fn step_to(&mut self, number: impl Into<u64>) -> i64 {
        let number = number.into();
        number.wrapping_sub(std::mem::replace(&mut self.0, number)) as i64
    }

    pub fn after(&mut self, step: i64) -> u64 {
        self.0 = self.0.wrapping_add_signed(step);
        self.0
    }
}
