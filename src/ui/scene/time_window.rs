//! The stretch of frames that the charts share.

use std::ops::Range;

use eframe::egui::Rangef;

use crate::capture::{Capture, Frame};

const FEWEST_FRAMES: f64 = 120.0;

/// A stretch of simulated time, in frames. Frame n lasts from n to n + 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeWindow {
    pub from: f64,
    pub to: f64,
}

impl TimeWindow {
    pub fn whole(capture: &Capture) -> Self {
        Self { from: 0.0, to: (capture.frames.len() as f64 * 1.02).max(FEWEST_FRAMES) }
    }

    pub fn length(self) -> f64 {
        self.to - self.from
    }

    /// The same window, moved if need be to show a frame.
    pub fn showing(self, frame: Frame) -> Self {
        let time = f64::from(frame.0) + 0.5;
        let from = if (self.from..self.to).contains(&time) { self.from } else { (time - self.length() / 2.0).max(0.0) };
        Self { from, to: from + self.length() }
    }

    pub fn x(self, across: Rangef, time: f64) -> f32 {
        across.min + ((time - self.from) / self.length()) as f32 * across.span()
    }

    pub fn x_of_frame(self, across: Rangef, frame: Frame) -> f32 {
        self.x(across, f64::from(frame.0) + 0.5)
    }

    pub fn time(self, across: Rangef, x: f32) -> f64 {
        self.from + f64::from((x - across.min) / across.span()) * self.length()
    }

    /// The recorded frames in view, in at most about `most` equal groups, of the sizes that are quick to sum up.
    pub fn groups(self, capture: &Capture, most: f32) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = (self.length() / f64::from(most.max(1.0))).ceil().max(1.0) as usize;
        let size = size.next_power_of_two();
        let end = (self.to.ceil() as usize).min(capture.frames.len());
        let first = capture.remembered_from.index();
        let starts = ((self.from as usize).max(first) / size * size..end).step_by(size);
        starts.map(move |start| start.max(first)..(start + size).min(end)).filter(|group| !group.is_empty())
    }

    /// Round frame numbers, about 90 pixels apart.
    pub fn ticks(self, across: Rangef) -> impl Iterator<Item = Frame> {
        let wanted = (self.length() * 90.0 / f64::from(across.span().max(90.0))).max(1.0);
        let power = 10f64.powf(wanted.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| *step >= wanted).unwrap_or(10.0 * power);
        (((self.from / step).ceil() * step) as u32..self.to as u32).step_by(step as usize).map(Frame)
    }
}
