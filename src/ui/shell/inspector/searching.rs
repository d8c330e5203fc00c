//! Keeps a mod's search going beside the run that is shown, and plays the runs that it finds.

use eframe::egui;

use super::open::Inspector;
use crate::capture::FindingId;
use crate::explore::Background;
use crate::report::Lead;
use crate::runner::{Command, Pace, PauseOn, Plan};

impl Inspector {
    pub(super) fn poll_search(&mut self, context: &egui::Context) {
        let is_wanted = self.session.project.as_ref().is_some_and(|project| project.follows_tapes);
        if is_wanted && self.search.is_none() && !self.session.launch.is_stressed {
            let context = context.clone();
            self.search = Background::start(&self.session.launch, move || context.request_repaint()).ok();
        }
        if let Some(search) = &mut self.search {
            search.poll();
        }
    }

    /// Starts the run that shows the lead, or else the tour. The search stays, since the files are the same.
    pub fn replay(mut self, context: &egui::Context, lead: Option<Lead>) -> Self {
        self.session.launch.tape = lead.as_ref().map(|lead| lead.tape.clone()).unwrap_or_default();
        let search = self.search.take();
        let mut fresh = self.restart(context);
        if let Some(lead) = &lead {
            let frames = Some(lead.frame.0 - u32::from(lead.is_at_shutdown));
            fresh.session.send(Command::Run(Plan { frames, pace: Pace::Unlimited, pause_on: PauseOn::Nothing }));
            if lead.is_at_shutdown {
                fresh.session.send(Command::Finish);
            }
        }
        (fresh.search, fresh.awaited) = (search, lead);
        fresh
    }

    /// Gives it once, when it has come.
    pub(super) fn take_awaited(&mut self) -> Option<FindingId> {
        let id = self.awaited.as_ref()?.finding_in(&self.session.capture)?;
        self.awaited = None;
        Some(id)
    }
}
