//! Goes back into the run's past, and comes home from there.

use std::time::Duration;

use eframe::egui;

use super::open::Inspector;
use crate::runner::{Aim, Command, Position, Status, Visit};
use crate::ui::scene::{Selection, Wish};

/// The part of each window frame that may go to each replay's updates.
const POLL_BUDGET: Duration = Duration::from_millis(4);

impl Inspector {
    pub(super) fn start_visit(&mut self, goal: Position, aim: Aim) {
        if self.session.is_playback() {
            return;
        }
        self.next_frame_due = None;
        if self.playing || self.session.status == Status::Running {
            self.pause();
        }
        if goal == self.session.present() && aim == Aim::At {
            self.come_home();
            self.visited = Some((goal, goal));
            return self.show_standing();
        }
        self.visited = Some((goal, Position::end_of(goal.frame.next())));
        self.travel = Some(Visit::start(&self.session, goal, aim, None, self.wake.clone()));
    }

    pub(super) fn step_back_a_line(&mut self) {
        let debugging = &self.shown().debugging;
        match (self.cursor, debugging.standing.as_ref().and_then(|standing| standing.before)) {
            (Some(frame), _) => self.start_visit(Position::end_of(frame), Aim::Before),
            (None, Some(before)) => self.start_visit(before, Aim::At),
            (None, None) => self.start_visit(self.shown().present(), Aim::Before),
        }
    }

    /// To the recording's present.
    pub(super) fn come_home(&mut self) {
        if self.visit.take().is_some() {
            self.playing = false;
        }
        (self.travel, self.cursor, self.next_frame_due) = (None, None, None);
    }

    /// Brings up the line on which the script stands, and its variables.
    pub(super) fn show_standing(&mut self) {
        let standing = self.shown().debugging.standing.as_ref();
        if let Some(line) = standing.and_then(|standing| standing.calls.first()).map(|call| call.line) {
            self.grant(Wish::Variables);
            self.grant(Wish::Line(line));
        }
    }

    pub(super) fn poll_visits(&mut self, context: &egui::Context, pause_on_errors: bool) {
        for visit in [&mut self.travel, &mut self.visit].into_iter().flatten() {
            if visit.poll(&self.session, POLL_BUDGET) {
                context.request_repaint();
            }
        }
        if let Some(mut arrived) = self.travel.take_if(|travel| travel.has_arrived()) {
            if let Some(error) = &arrived.session.open_error {
                self.notice = Some(Err(format!("The run cannot be played again: {error}")));
                return;
            }
            arrived.session.send(Command::PauseAt(self.stops.clone()));
            self.visited = self.visited.map(|(goal, _)| (goal, arrived.session.present()));
            (self.visit, self.visits, self.cursor) = (Some(arrived), self.visits + 1, None);
            self.zoom = self.zoom.map(|window| window.showing(self.frame()));
        }
        let Some(session) = self.visit.as_mut().map(|visit| &mut visit.session) else { return };
        let (has_caught_up, has_stopped) =
            (session.debugging.has_caught_up, std::mem::take(&mut session.reached_a_stop));
        let (found, has_ended) = (session.paused_on.take().map(Selection::Finding), session.has_ended());
        if let Some(finding) = found.filter(|finding| finding.is_in(&self.session.capture)) {
            self.remember(finding);
        }
        if has_caught_up {
            let plays_on = self.playing && !self.is_stepping && self.session.debugging.standing.is_none();
            self.come_home();
            self.playing = plays_on && !self.session.has_ended();
            self.replan(pause_on_errors);
        } else if has_stopped || has_ended || found.is_some() {
            self.playing = false;
        }
        if has_stopped {
            self.show_standing();
        }
    }

    pub fn poll_inquiries(&mut self, context: &egui::Context) {
        if self.inquiries.poll(&mut self.session, &self.wake, POLL_BUDGET) {
            context.request_repaint_after(Duration::from_millis(16));
        }
    }
}
