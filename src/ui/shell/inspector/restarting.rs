//! Starts the project anew, and keeps what is worth keeping.

use eframe::egui;

use super::open::Inspector;
use crate::capture::Frame;
use crate::runner::{Anchor, Command, Course, Launch, Pace, PauseOn, Plan, Position, Purpose, Stop};

impl Inspector {
    pub fn restart(self, context: &egui::Context) -> Self {
        self.restart_with(context, Course::default())
    }

    /// With the files as they are now, and with what the user did between frames.
    pub fn restart_to_here(self, context: &egui::Context, pause_on: PauseOn) -> Self {
        let frames = self.frame().0.min(self.session.capture.frames_run());
        let mut inputs = self.session.debugging.inputs.clone();
        // The new run has the reloads' code from its start, and other code may not come to the same statements.
        inputs.retain(|(at, command)| match command {
            Command::Input(_) | Command::Act(_) | Command::Load(..) | Command::Collect => at.frame <= Frame(frames),
            Command::Evaluate(line) => {
                line.purpose == Purpose::Prompt && at.anchor == Anchor::End && at.frame <= Frame(frames)
            }
            _ => false,
        });
        for (at, _) in &mut inputs {
            *at = Position::end_of(at.frame);
        }
        let pinned = self.pinned.clone();
        let mut fresh = self.restart_with(context, Course { inputs, ..Course::default() });
        fresh.session.send(Command::Run(Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on }));
        fresh.pinned = pinned;
        fresh
    }

    fn restart_with(mut self, context: &egui::Context, course: Course) -> Self {
        let (launch, pace, looking, mut stops) =
            (self.session.launch.clone(), self.pace, self.looking.renewed(), self.stops.clone());
        // Its capture file is ended while it still has its capture. A failure shows when the new run writes the same.
        let _ = self.session.finish_recording();
        let mut last = std::mem::take(&mut self.session.capture);
        last.kept = Default::default();
        let previous =
            if last.last_frame() > Frame(0) || !last.findings.is_empty() { Some(last) } else { self.previous.take() };
        drop(self);
        stops.retain(|stop| !matches!(stop, Stop::Death(_)));
        // The game's checkout may have changed too.
        let fresh = Self::start(
            context,
            Launch { game_globals: Default::default(), course: Course { stops, ..course }, ..launch },
        );
        Self { pace, looking, previous, is_fresh: false, ..fresh }
    }
}
