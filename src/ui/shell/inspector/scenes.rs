//! What the panels are shown of an open project.

use super::open::Inspector;
use crate::runner::Answer;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Actions, Debug, NoHolders, Scene, TimeWindow};
use crate::ui::theme::Palette;

impl Inspector {
    /// Of the recording, whichever run is shown.
    pub fn scene<'a>(&'a self, palette: &'static Palette, actions: &'a Actions) -> Scene<'a> {
        let (capture, shown) = (&self.session.capture, self.shown());
        let is_at_rest = self.cursor.is_none() && !shown.is_playback() && (!self.playing || self.is_stepping);
        let debug = Debug {
            standing: shown.debugging.standing.as_ref().filter(|_| self.cursor.is_none()),
            sight: Some(&shown.debugging.sight).filter(|_| is_at_rest),
            look: &self.looking.look,
            watched: &self.looking.watched,
            printed: &self.session.debugging.printed,
            hits: &shown.debugging.hits,
            visited: self
                .visited
                .filter(|(_, then)| *then == shown.present() && self.cursor.is_none())
                .map(|(goal, _)| goal),
        };
        Scene {
            capture,
            capture_number: 0,
            recording: capture,
            previous: self.previous.as_ref(),
            debug,
            inquiries: &self.inquiries,
            is_playing: self.playing,
            has_keys: false,
            frame: self.frame().min(capture.last_frame()),
            selection: self.selection,
            window: self.zoom.unwrap_or(TimeWindow::whole(capture)),
            filter: "",
            is_live: self.can(Command::Collect),
            pinned: &self.pinned,
            load_times: &self.load_times,
            trial: &self.trial,
            stops: &self.stops,
            holders: self.holders(),
            has_files: !self.session.is_playback(),
            survey: self.search.as_ref().map(|search| &search.latest),
            tape: &self.session.launch.tape,
            palette,
            actions,
        }
    }

    /// During a visit, the views show the replay.
    pub fn scene_of_views<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        let shown = self.shown();
        let debug = Debug { printed: &shown.debugging.printed, ..scene.debug };
        let is_live = scene.is_live || self.visit.is_some() && !shown.has_ended();
        Scene {
            capture: &shown.capture,
            capture_number: self.version().0,
            frame: self.frame(),
            debug,
            is_live,
            ..scene
        }
    }

    fn holders(&self) -> Result<&Answer, NoHolders> {
        let subject = self.selection.and_then(|selection| selection.subject(&self.session.capture));
        let answer = self.shown().answer.as_ref().filter(|answer| Some(answer.subject) == subject);
        match self.cursor {
            _ if self.session.is_playback() => Err(NoHolders::SavedCapture),
            _ if self.travel.is_some() => Err(NoHolders::Searching),
            Some(frame) => answer.filter(|answer| answer.frame == frame).ok_or(NoHolders::LookingBack),
            None => answer.ok_or(NoHolders::Searching),
        }
    }
}
