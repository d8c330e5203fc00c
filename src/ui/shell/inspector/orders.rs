//! What the user may ask of an open project, and what each request does.

use super::open::Inspector;
use crate::capture::{Frame, Toward};
use crate::runner::{self, Pace, PauseOn, Plan, Status};
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Selection};
use crate::ui::shell::script_input::ScriptInput;

const SELECTIONS_REMEMBERED: usize = 100;

impl Inspector {
    pub fn can(&self, command: Command) -> bool {
        let session = &self.session;
        let can_run = !session.has_ended() && !session.is_playback() && !session.capture.is_full();
        match command {
            Command::PlayPause | Command::RunToFinding | Command::Collect | Command::PauseAt | Command::Act => can_run,
            Command::SaveScenario => !session.capture.user_actions.is_empty() || !session.capture.bookmarks.is_empty(),
            Command::Save => session.can_save(),
            Command::Stress | Command::Trust => !session.is_playback(),
            Command::Edit => self.line().is_some(),
            Command::Change(toward) => self.change(toward).is_some(),
            Command::Bookmark(toward) => self.mark(toward).is_some(),
            Command::ToggleBookmark => !session.capture.frames.is_empty(),
            Command::Step | Command::StepTen => can_run || self.cursor.is_some(),
            Command::Finish | Command::ToggleInput => !session.has_ended(),
            Command::Stop => matches!(session.status, Status::Starting | Status::Running),
            Command::Back | Command::BackTen | Command::First => self.frame() > Frame(0),
            Command::Live => self.cursor.is_some(),
            Command::NextFinding | Command::PreviousFinding => session.capture.standing_findings().next().is_some(),
            Command::PreviousSelection => !self.earlier_selections.is_empty(),
            Command::ResetZoom => self.zoom.is_some(),
            _ => session.open_error.is_none(),
        }
    }

    fn change(&self, toward: Toward) -> Option<Frame> {
        self.selection?.change(&self.session.capture, self.frame(), toward)
    }

    fn mark(&self, toward: Toward) -> Option<Frame> {
        let capture = &self.session.capture;
        toward.nearest(
            self.frame(),
            capture.bookmarks.keys().copied().chain(capture.reloads.iter().map(|reload| reload.frame)),
        )
    }

    pub fn perform(&mut self, action: Action, pause_on_errors: bool) {
        match action {
            Action::Run(command) => self.obey(command, pause_on_errors),
            Action::Select(selection) => self.select(selection),
            Action::GoTo(frame) => self.go_to(frame),
            Action::Zoom(window) => self.zoom = window,
            Action::SetPace(pace) => {
                self.pace = pace;
                self.replan(pause_on_errors);
            }
            Action::Load(asset, is_wanted) => {
                self.pinned.retain(|pinned| *pinned != asset);
                if is_wanted {
                    self.pinned.push(asset);
                }
                self.views.show_timeline();
                self.send_live(runner::Command::Load(asset, is_wanted));
            }
            Action::Bookmark(frame, name) => self.session.bookmark(frame, name),
            Action::ToggleStop(stop) => {
                match self.stops.iter().position(|known| *known == stop) {
                    Some(place) => drop(self.stops.remove(place)),
                    None => self.stops.push(stop),
                }
                self.session.send(runner::Command::PauseAt(self.stops.clone()));
            }
            Action::Evaluate(text) => self.send_live(runner::Command::Evaluate(runner::Evaluation {
                text,
                call: 0,
                purpose: runner::Purpose::Prompt,
            })),
            Action::Act(lua) => self.send_live(runner::Command::Act(lua)),
            Action::ShowHolder(place) => self.views.show_holder(place),
            Action::Open(_) | Action::OpenSample(_) | Action::Edit(_) | Action::Save(..) => {}
            Action::Stress(_) | Action::Trust(_) | Action::Replay(_) => {}
        }
    }

    fn obey(&mut self, command: Command, pause_on_errors: bool) {
        match command {
            Command::PlayPause if self.playing => self.pause(),
            Command::PlayPause => self.run(None, self.pace, pause_on(pause_on_errors)),
            Command::RunToFinding => self.run(None, Pace::Unlimited, PauseOn::ErrorsAndWarnings),
            Command::Step => self.step(1, pause_on_errors),
            Command::StepTen => self.step(10, pause_on_errors),
            Command::Back => self.go_to(Frame(self.frame().0.saturating_sub(1))),
            Command::BackTen => self.go_to(Frame(self.frame().0.saturating_sub(10))),
            Command::First => self.go_to(Frame(0)),
            Command::Live => self.cursor = None,
            Command::NextFinding => self.select_neighbour(1),
            Command::PreviousFinding => self.select_neighbour(-1),
            Command::Change(toward) => self.go_to(self.change(toward).unwrap_or(self.frame())),
            Command::Bookmark(toward) => self.go_to(self.mark(toward).unwrap_or(self.frame())),
            Command::ToggleBookmark => {
                let is_new = !self.session.capture.bookmarks.contains_key(&self.frame());
                self.session.bookmark(self.frame(), is_new.then(String::new));
            }
            Command::Collect => self.send_live(runner::Command::Collect),
            Command::Finish => self.send_live(runner::Command::Finish),
            Command::Stop => self.session.stop(),
            Command::ToggleInput => match self.input.take() {
                Some(input) => input.release_all(&mut self.session),
                None => self.input = Some(ScriptInput::default()),
            },
            Command::Show(view) => (self.views.current, self.views.was_chosen) = (view, true),
            Command::ShowUnrun => self.views.show_unrun(),
            Command::Filter => self.views.focus_filter = true,
            Command::PreviousSelection => self.selection = self.earlier_selections.pop(),
            Command::ResetZoom => self.zoom = None,
            _ => {}
        }
    }

    fn send_live(&mut self, command: runner::Command) {
        self.cursor = None;
        self.session.send(command);
    }

    fn run(&mut self, frames: Option<u32>, pace: Pace, pause_on: PauseOn) {
        self.playing = frames.is_none();
        self.send_live(runner::Command::Run(Plan { frames, pace, pause_on }));
    }

    /// Tells a playing run about a new pace or a new reason to pause.
    pub fn replan(&mut self, pause_on_errors: bool) {
        if self.playing {
            self.session.send(runner::Command::Run(Plan {
                frames: None,
                pace: self.pace,
                pause_on: pause_on(pause_on_errors),
            }));
        }
    }

    pub fn pause(&mut self) {
        self.playing = false;
        self.session.send(runner::Command::Pause);
    }

    /// While looking back this only moves the cursor.
    fn step(&mut self, frames: u32, pause_on_errors: bool) {
        match self.cursor {
            Some(frame) => self.go_to(Frame(frame.0 + frames)),
            None => self.run(Some(frames), Pace::Unlimited, pause_on(pause_on_errors)),
        }
    }

    fn go_to(&mut self, frame: Frame) {
        self.cursor = Some(frame).filter(|frame| *frame < self.session.capture.last_frame());
        self.zoom = self.zoom.map(|window| window.showing(self.frame()));
    }

    pub fn select(&mut self, selection: Selection) {
        self.earlier_selections.extend(self.selection.replace(selection).filter(|earlier| *earlier != selection));
        if self.earlier_selections.len() > SELECTIONS_REMEMBERED {
            self.earlier_selections.remove(0);
        }
        if let Selection::Finding(id) = selection {
            let finding = &self.session.capture.findings[id.index()];
            let (frame, subject) = (finding.at.frame, finding.diagnosis.subject);
            self.views.follow(subject);
            self.go_to(frame);
        }
    }

    fn select_neighbour(&mut self, offset: isize) {
        let ranked = self.session.capture.ranked_findings();
        let current = ranked.iter().position(|(id, _)| self.selection == Some(Selection::Finding(*id)));
        let next = current.map_or(offset.min(0), |place| place as isize + offset).rem_euclid(ranked.len() as isize);
        self.select(Selection::Finding(ranked[next as usize].0));
    }
}

fn pause_on(errors: bool) -> PauseOn {
    if errors { PauseOn::Errors } else { PauseOn::Nothing }
}
