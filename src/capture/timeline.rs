//! A value that changes in some frames.

use super::Frame;

pub struct Timeline<T>(Vec<(Frame, T)>);

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Timeline<T> {
    /// Frames must not go back.
    pub fn push(&mut self, frame: Frame, value: T) {
        self.0.push((frame, value));
    }

    /// The value as `frame` ended.
    pub fn at(&self, frame: Frame) -> Option<&T> {
        self.before(frame.next())
    }

    /// The value as `frame` began.
    pub fn before(&self, frame: Frame) -> Option<&T> {
        self.0[..self.0.partition_point(|(since, _)| *since < frame)].last().map(|(_, value)| value)
    }
}
