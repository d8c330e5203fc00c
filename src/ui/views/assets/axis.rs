//! The timeline's own stretch of time, which fits the loads until the user zooms, and its ticks.

use eframe::egui::Rangef;

use crate::capture::{Assets, MS_PER_FRAME};
use crate::text::words;
use crate::ui::scene::TimeWindow;

/// Below this many frames, ticks are in milliseconds.
const FRAMES_WORTH_COUNTING: f64 = 60.0;
const FEWEST_FRAMES: f64 = 2.0;

/// With room at the right for what stays in memory.
pub fn fitting(assets: &Assets) -> Option<TimeWindow> {
    let (first, last) = assets.extent?;
    let length = (last - first).max(FEWEST_FRAMES);
    Some(TimeWindow { from: (first - 0.03 * length).max(0.0), to: first + 1.12 * length })
}

pub fn unit(window: TimeWindow) -> &'static str {
    if window.length() < FRAMES_WORTH_COUNTING { "Time" } else { "Frame" }
}

/// Each with its x and its text.
pub fn ticks(window: TimeWindow, across: Rangef) -> Vec<(f32, String)> {
    if window.length() >= FRAMES_WORTH_COUNTING {
        // Frame numbers are short, and so may stand closer.
        return window
            .ticks(across.expand(across.span() / 2.0))
            .map(|frame| (window.x_of_frame(across, frame), frame.to_string()))
            .collect();
    }
    let in_ms = TimeWindow { from: window.from * MS_PER_FRAME, to: window.to * MS_PER_FRAME };
    let tick = |ms: u32| (in_ms.x(across, ms.into()), format!("{} ms", words::count(ms.into())));
    in_ms.ticks(across).map(|round| tick(round.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_ticks_at_any_zoom() {
        for length in [2.0, 3.5, 59.0, 60.0, 5000.0] {
            let across = Rangef::new(0.0, 600.0);
            let ticks = ticks(TimeWindow { from: 70.3, to: 70.3 + length }, across);
            assert!(ticks.len() >= 2 && ticks.iter().all(|(x, _)| across.contains(*x)), "{length}: {ticks:?}");
        }
    }
}
