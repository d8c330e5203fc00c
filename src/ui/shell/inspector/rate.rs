//! How many frames a second a run makes.

use std::time::{Duration, Instant};

use crate::runner::{Session, Status};

/// Measures how many frames the worker runs in a second.
#[derive(Default)]
pub struct Rate {
    since: Option<(Instant, usize)>,
    frames_per_second: Option<f64>,
}

impl Rate {
    pub fn measure(&mut self, session: &Session) -> Option<f64> {
        let frames = session.capture.frames.len();
        let (began, had) = *self.since.get_or_insert((Instant::now(), frames));
        if session.status != Status::Running {
            *self = Self::default();
        } else if began.elapsed() > Duration::from_millis(500) {
            self.frames_per_second = Some((frames - had) as f64 / began.elapsed().as_secs_f64());
            self.since = Some((Instant::now(), frames));
        }
        self.frames_per_second
    }
}
