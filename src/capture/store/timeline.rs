//! A value that changes in some frames.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{Item, Pages};
use super::paged::Paged;
use crate::capture::place::Frame;

pub struct Timeline<T>(Paged<(Frame, T)>);

impl<T: Serialize + DeserializeOwned> Item for (Frame, T) {
    fn key(&self) -> u64 {
        self.0.0.into()
    }
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Paged::default())
    }
}

/// A way to step through time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toward {
    Past,
    Future,
}

impl Toward {
    /// The nearest of `frames` on that side of `from`.
    pub fn nearest(self, from: Frame, frames: impl IntoIterator<Item = Frame>) -> Option<Frame> {
        match self {
            Self::Past => frames.into_iter().filter(|frame| *frame < from).max(),
            Self::Future => frames.into_iter().filter(|frame| *frame > from).min(),
        }
    }
}

impl<T: Serialize + DeserializeOwned> Timeline<T> {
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
        Some(&self.0.get(self.0.count_below(frame.0.into()).checked_sub(1)?)?.1)
    }

    /// The first frame with such a value. All later values must be such too. Gives nothing if it may be forgotten.
    pub fn first_with(&self, is_such: impl Fn(&T) -> bool) -> Option<Frame> {
        let (mut low, mut high) = (self.0.first(), self.0.len());
        while low < high {
            let middle = low.midpoint(high);
            if is_such(&self.0[middle].1) { high = middle } else { low = middle + 1 }
        }
        self.0.get(low).filter(|_| low == 0 || low > self.0.first()).map(|(frame, _)| *frame)
    }

    pub fn latest(&self) -> Option<&(Frame, T)> {
        self.0.last()
    }

    /// The last frame before this one in which it changed, and the first after.
    pub fn changes_around(&self, frame: Frame) -> impl Iterator<Item = Frame> {
        let places =
            [self.0.count_below(frame.0.into()).checked_sub(1), Some(self.0.count_below(frame.next().0.into()))];
        places.into_iter().filter_map(|place| Some(self.0.get(place?)?.0))
    }

    pub fn pages(&mut self) -> &mut dyn Pages {
        &mut self.0
    }
}
