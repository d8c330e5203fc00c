//! A line that keeps making boxes or raycasts only to throw them away.

use super::rule::{Fault, Rule};
use crate::capture::UserdataKind::{self, ActorBox, Matrix4x4Box, QuaternionBox, Raycast, Vector3Box};
use crate::capture::{Frame, Severity, Subject, Tally, UserdataLineId};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "box-churn",
    severity: Severity::Warning,
    verb: "Made",
    explanation: "Each box or raycast is a heap allocation with a finaliser. Making new ones frame after frame \
        feeds the collector, whose pauses show as uneven frames.",
};

const WINDOW_FRAMES: u32 = 60;
const BUSY_FRAMES: u32 = 30;

/// Watches one line. It is judged after each scheduled collection, on the span since the last.
#[derive(Default)]
pub struct Detector {
    /// Bit n: the line made something n frames before `last_frame`.
    recent: u64,
    last_frame: Frame,
    /// The most frames in any window that ended in this span.
    busiest: u32,
    judged: Tally,
}

impl Detector {
    #[inline]
    pub fn made_in(&mut self, frame: Frame) {
        if frame != self.last_frame || self.busiest == 0 {
            self.count_frame(frame);
        }
    }

    fn count_frame(&mut self, frame: Frame) {
        let shifted = self.recent.checked_shl(frame.0 - self.last_frame.0).unwrap_or(0);
        self.recent = (shifted | 1) & ((1 << WINDOW_FRAMES) - 1);
        self.last_frame = frame;
        self.busiest = self.busiest.max(self.recent.count_ones());
    }

    /// Gives the diagnosis, with how many became garbage. A line that mostly keeps what it makes
    /// is growing, not churning.
    pub fn judge(&mut self, id: UserdataLineId, kind: UserdataKind, total: Tally) -> Option<(Fault, u64)> {
        let span = total.since(std::mem::replace(&mut self.judged, total));
        let busiest = std::mem::take(&mut self.busiest);
        let can_be_reused = matches!(kind, Vector3Box | QuaternionBox | Matrix4x4Box | ActorBox | Raycast);
        let churns = can_be_reused && busiest >= BUSY_FRAMES && span.collected * 2 >= span.made;
        churns.then(|| (churned(id, kind, busiest, span.collected), span.collected))
    }
}

fn churned(id: UserdataLineId, kind: UserdataKind, frames: u32, collected: u64) -> Fault {
    let name = kind.name();
    let (title, help, example) = match kind {
        Raycast => (
            "Raycast churn",
            "make the raycast once and cast it many times",
            "self.ray = physics:make_raycast(\"closest\") -- once\nself.ray:cast(from, direction, length)".to_owned(),
        ),
        _ => (
            "Box churn",
            "make the box once, and store() into it",
            format!("self.box = {name}() -- once\nself.box:store(value)"),
        ),
    };
    let message = format!(
        "this line made a new {name} in {frames} of {WINDOW_FRAMES} frames, and {} became garbage",
        words::count(collected)
    );
    RULE.diagnose(title, message, help).example(example).about(Subject::Userdata(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn churns(frames: impl Iterator<Item = u32>, kept: u64) -> bool {
        let mut detector = Detector::default();
        let made = frames.map(|frame| detector.made_in(Frame(frame))).count() as u64;
        let total = Tally { made, collected: made - kept };
        detector.judge(UserdataLineId(0), UserdataKind::Vector3Box, total).is_some()
    }

    #[test]
    fn it_takes_thirty_frames_of_sixty_and_garbage() {
        assert!(churns(1..=30, 1));
        assert!(churns((1..=60).step_by(2), 0));
        assert!(!churns(1..=29, 0));
        assert!(!churns((1..=300).step_by(3), 0));
        assert!(!churns(1..=60, 60));
    }
}
