//! The places that a replay looks out for.

use super::position::{Anchor, Position};
use crate::capture::{Frame, Line, SLOT_BYTES, Site};
use crate::engine::Engine;

struct Waypoint {
    position: Position,
    /// How many statements had begun when its anchor came.
    anchored_at: Option<u64>,
    arrivals: u64,
}

#[derive(Default)]
pub struct Waypoints {
    /// Those of the running frame.
    near: Vec<Waypoint>,
    later: Vec<Position>,
    frame: Frame,
    /// Those that the run stands at.
    pub reached: Vec<Position>,
}

impl Waypoints {
    /// One in the running frame is found only if its anchor is still to come, or is the frame's start.
    pub fn add(&mut self, position: Position) {
        if position.frame > self.frame {
            self.later.push(position);
        } else if position.frame == self.frame && self.near.iter().all(|known| known.position != position) {
            self.near.push(Waypoint { position, anchored_at: None, arrivals: 0 });
        }
    }

    pub fn begin_frame(&mut self, frame: Frame) {
        self.frame = frame;
        self.near.retain(|waypoint| waypoint.position.frame == frame);
        let due: Vec<Position> = self.later.extract_if(.., |position| position.frame <= frame).collect();
        for position in due {
            self.add(position);
        }
    }

    pub fn are_near(&self) -> bool {
        !self.near.is_empty()
    }

    pub fn on_statement(&mut self, begun: Line, running_part: u32, ticks: u64) {
        for Waypoint { position, anchored_at, arrivals } in &mut self.near {
            match position.anchor {
                Anchor::Start { part } if part == running_part => *anchored_at = Some(0),
                Anchor::Arrival { part, statement, nth } if (part, statement) == (running_part, begun) => {
                    *arrivals += 1;
                    *anchored_at = anchored_at.or((*arrivals == nth).then_some(ticks));
                }
                _ => {}
            }
        }
        self.collect(ticks);
    }

    /// `site` gives the line of the call.
    pub fn on_call(&mut self, engine: &mut Engine, ticks: u64, mut site: impl FnMut(&mut Engine) -> Site) {
        for waypoint in self.near.iter_mut().filter(|waypoint| waypoint.anchored_at.is_none()) {
            let has_come = match waypoint.position.anchor {
                Anchor::CallFrom(wanted) => site(engine).line() == wanted,
                Anchor::CallAt(wanted) => site(engine) == wanted,
                anchor => has_come(anchor, engine),
            };
            waypoint.anchored_at = has_come.then_some(ticks);
        }
        self.collect(ticks);
    }

    fn collect(&mut self, ticks: u64) {
        let is_here = |it: &mut Waypoint| it.anchored_at.is_some_and(|at| at + it.position.statements_after == ticks);
        self.reached.extend(self.near.extract_if(.., is_here).map(|waypoint| waypoint.position));
    }
}

/// For the anchors that the engine's state tells of.
pub fn has_come(anchor: Anchor, engine: &mut Engine) -> bool {
    let (stingray, core) = engine.stingray_mut();
    match anchor {
        Anchor::Occurrence(id, count) => core.recorder.alerts.count(id) >= count,
        Anchor::TempMade(id) => stingray.temps.log().0.allocations > u64::from(id.allocation),
        Anchor::TempEnded(id) => stingray.serial_of(id).is_some_and(|serial| stingray.temps.slot_of(serial).is_none()),
        Anchor::HandleMade(id) => core.handles.was_made(id),
        Anchor::HandleEnded(id) => core.handles.was_made(id) && core.handles.entry(id).ended.is_some(),
        Anchor::Buffer(bytes) => stingray.temps.used_slots() * SLOT_BYTES >= bytes,
        Anchor::Call(count) => core.recorder.calls >= count,
        Anchor::Start { .. } | Anchor::Arrival { .. } | Anchor::CallFrom(_) | Anchor::CallAt(_) | Anchor::End => false,
    }
}
