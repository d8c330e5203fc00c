//! What the user may ask of an open project, and what each request does.

use std::time::Instant;

use super::open::{Inspector, pause_on};
use crate::capture::{Frame, Toward};
use crate::runner::{
    self, Aim, Breakpoint, Evaluation, Pace, PauseOn, Plan, Position, Purpose, Status, StepKind, Stop,
};
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Selection, Wish};
use crate::ui::shell::script_input::ScriptInput;

impl Inspector {
    pub fn can(&self, command: Command) -> bool {
        let session = &self.session;
        let can_run = !session.has_ended() && !session.is_playback() && !session.capture.is_full();
        let can_move = self.travel.is_none() && self.visit.as_ref().map_or(can_run, |visit| !visit.session.has_ended());
        match command {
            Command::PlayPause | Command::Continue => can_move || self.can_play_recording(),
            Command::RunToFinding | Command::StepLine(StepKind::Over | StepKind::Into) => can_move,
            Command::StepLine(StepKind::Out) => self.cursor.is_none() && self.shown().debugging.standing.is_some(),
            Command::BackLine => !session.is_playback() && !session.capture.frames.is_empty() && self.travel.is_none(),
            Command::CancelReturn => self.travel.is_some(),
            Command::ToggleBreakpoint => self.breakpoint_here().is_some(),
            Command::Collect | Command::PauseAt | Command::Act => can_run,
            Command::SaveScenario => !session.capture.user_actions.is_empty() || !session.capture.bookmarks.is_empty(),
            Command::Save => session.can_save(),
            Command::Stress | Command::Trust | Command::RestartToHere => !session.is_playback(),
            Command::Edit => self.line().is_some(),
            Command::Change(toward) => self.change(toward).is_some(),
            Command::Bookmark(toward) => self.mark(toward).is_some(),
            Command::ToggleBookmark => !session.capture.frames.is_empty(),
            Command::Step | Command::StepTen => can_move || self.cursor.is_some(),
            Command::Finish | Command::ToggleInput => !session.has_ended(),
            Command::Stop => matches!(session.status, Status::Starting | Status::Running),
            Command::Back | Command::BackTen | Command::First => self.frame() > Frame(0),
            Command::Live => self.is_looking_back(),
            Command::NextFinding | Command::PreviousFinding => session.capture.standing_findings().next().is_some(),
            Command::PreviousSelection => !self.earlier_selections.is_empty(),
            Command::ResetZoom => self.zoom.is_some(),
            _ => session.open_error.is_none(),
        }
    }

    /// A run that has ended is played by moving the cursor.
    fn can_play_recording(&self) -> bool {
        let session = &self.session;
        let is_wanted = session.is_playback() || self.cursor.is_some();
        session.has_ended() && is_wanted && self.visit.is_none() && session.capture.last_frame() > Frame(0)
    }

    /// On the selected line, or else where the script stands.
    fn breakpoint_here(&self) -> Option<Breakpoint> {
        let standing = self.shown().debugging.standing.as_ref().and_then(|it| it.calls.get(self.looking.look.call));
        let selected = self.line().filter(|_| matches!(self.selection, Some(Selection::Line(_))));
        let line = selected.or(standing.map(|call| call.line)).or(self.line())?;
        let path = &self.session.capture.sources.files.get(line.file.index())?.path;
        let set = self.stops.iter().find_map(|stop| stop.on_line(path, line.number));
        Some(set.cloned().unwrap_or_else(|| Breakpoint::at(path, line.number)))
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
                self.grant(Wish::Loads);
                self.send_live(runner::Command::Load(asset, is_wanted));
            }
            Action::ToggleSoft(edge) => self.trial.toggle(edge),
            Action::Bookmark(frame, name) => self.session.bookmark(frame, name),
            Action::ToggleStop(stop) => self.toggle_stop(stop),
            Action::SetBreakpoint(breakpoint) => {
                self.stops.retain(|stop| stop.on_line(&breakpoint.path, breakpoint.line).is_none());
                self.toggle_stop(Stop::Line(breakpoint));
            }
            Action::Evaluate(text) => {
                let line = Evaluation { text, call: self.looking.look.call, purpose: Purpose::Prompt };
                self.send_shown(runner::Command::Evaluate(line));
            }
            Action::Act(lua) => self.send_live(runner::Command::Act(lua)),
            Action::Show(wish) => self.grant(wish),
            Action::Visit(position) => self.start_visit(position, Aim::At),
            Action::Return(frame) => self.return_to(frame, pause_on_errors),
            Action::Inquire(inquiry, is_wanted) => {
                self.inquiries.request(inquiry, is_wanted, &self.session, &self.wake)
            }
            Action::ChooseCall(call) => self.looking.look.call = call,
            Action::Toggle(trail) => self.looking.toggle(trail),
            Action::ToggleWatch(text) => toggle(&mut self.looking.look.watches, text),
            Action::Hover(path) => self.looking.look.hovered = Some(path),
            Action::Complete(typed) => self.looking.look.typed = Some(typed),
            Action::Open(_)
            | Action::OpenSample(_)
            | Action::Edit(_)
            | Action::Save(..)
            | Action::EditBreakpoint(_) => {}
            Action::Stress(_) | Action::Trust(_) | Action::Replay(_) => {}
        }
    }

    fn obey(&mut self, command: Command, pause_on_errors: bool) {
        match command {
            Command::PlayPause if self.playing => self.pause(),
            Command::PlayPause | Command::Continue if self.can_play_recording() => {
                (self.cursor, self.playing) = (self.cursor.or(Some(Frame(0))), true);
                self.next_frame_due = Some(Instant::now());
            }
            Command::PlayPause | Command::Continue => self.run(None, self.pace, pause_on(pause_on_errors)),
            Command::StepLine(kind) => {
                (self.playing, self.is_stepping) = (true, true);
                self.send_shown(runner::Command::Step(kind, pause_on(pause_on_errors)));
            }
            Command::BackLine => self.step_back_a_line(),
            Command::CancelReturn => self.travel = None,
            Command::ToggleBreakpoint => {
                if let Some(breakpoint) = self.breakpoint_here() {
                    self.toggle_stop(Stop::Line(breakpoint));
                }
            }
            Command::RunToFinding => self.run(None, Pace::Unlimited, PauseOn::ErrorsAndWarnings),
            Command::Step => self.step(1, pause_on_errors),
            Command::StepTen => self.step(10, pause_on_errors),
            Command::Back => self.go_to(Frame(self.frame().0.saturating_sub(1))),
            Command::BackTen => self.go_to(Frame(self.frame().0.saturating_sub(10))),
            Command::First => self.go_to(Frame(0)),
            Command::Live => self.go_to(self.session.capture.last_frame()),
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
            Command::Show(view) => self.dock.get_or_insert_default().show(view),
            Command::ShowUnrun => self.grant(Wish::Unrun),
            Command::Filter => self.dock.get_or_insert_default().focus_filter(),
            Command::PreviousSelection => self.selection = self.earlier_selections.pop(),
            Command::ResetZoom => self.zoom = None,
            _ => {}
        }
    }

    fn toggle_stop(&mut self, stop: Stop) {
        toggle(&mut self.stops, stop);
        for session in
            [Some(&mut self.session), self.visit.as_mut().map(|visit| &mut visit.session)].into_iter().flatten()
        {
            session.debugging.hits.clear();
            session.send(runner::Command::PauseAt(self.stops.clone()));
        }
    }

    /// To the recording's own run, even during a visit.
    fn send_live(&mut self, command: runner::Command) {
        self.come_home();
        self.session.send(command);
    }

    fn run(&mut self, frames: Option<u32>, pace: Pace, pause_on: PauseOn) {
        (self.playing, self.is_stepping) = (frames.is_none(), false);
        self.send_shown(runner::Command::Run(Plan { frames, pace, pause_on }));
    }

    /// While looking back this only moves the cursor. Inside a frame, its end is the first step.
    fn step(&mut self, frames: u32, pause_on_errors: bool) {
        if let Some(frame) = self.cursor {
            return self.go_to(Frame(frame.0 + frames));
        }
        let has_begun = self.shown_mut().debugging.standing.take().is_some();
        self.run(Some(frames - u32::from(has_begun)), Pace::Unlimited, pause_on(pause_on_errors));
    }

    fn return_to(&mut self, frame: Frame, pause_on_errors: bool) {
        self.go_to(frame);
        match frame.0.checked_sub(self.session.capture.last_frame().0) {
            Some(0) => {}
            Some(frames) if self.can(Command::Collect) => {
                self.pause();
                self.run(Some(frames), Pace::Unlimited, pause_on(pause_on_errors));
            }
            Some(_) => {}
            None => self.start_visit(Position::end_of(frame), Aim::At),
        }
    }

    /// Looks at the recording, and so ends a visit.
    pub(super) fn go_to(&mut self, frame: Frame) {
        if self.next_frame_due.is_some() {
            self.playing = false;
        }
        self.come_home();
        self.cursor = Some(frame).filter(|frame| *frame < self.session.capture.last_frame());
        self.zoom = self.zoom.map(|window| window.showing(self.frame()));
    }

    pub fn select(&mut self, selection: Selection) {
        let capture = &self.session.capture;
        if !selection.is_in(capture) {
            return;
        }
        if let Selection::Finding(id) = selection {
            let (frame, subject) = (capture.frame_to_show(id), capture.findings[id.index()].diagnosis.subject);
            if let Some(wish) = subject.map(Wish::Subject).or(selection.line(capture).map(Wish::Line)) {
                self.grant(wish);
            }
            if frame != self.frame() {
                self.go_to(frame);
            }
        }
        self.remember(selection);
    }

    fn select_neighbour(&mut self, offset: isize) {
        let ranked = self.session.capture.ranked_findings();
        let current = ranked.iter().position(|(id, _)| self.selection == Some(Selection::Finding(*id)));
        let next = current.map_or(offset.min(0), |place| place as isize + offset).rem_euclid(ranked.len() as isize);
        self.select(Selection::Finding(ranked[next as usize].0));
    }
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|known| *known == item) {
        Some(place) => drop(list.remove(place)),
        None => list.push(item),
    }
}
