//! Takes in what the worker has sent, and asks it what the selection needs.

use std::time::{Duration, Instant};

use eframe::egui;

use super::open::Inspector;
use crate::capture::{End, FRAMES_PER_SECOND, Finding, FindingId, Frame, Phase, Severity};
use crate::rules;
use crate::runner::{self, Aim, Pace, Status};
use crate::ui::scene::Selection;
use crate::ui::{details, samples};

/// As a multiple of real time.
const FASTEST_PLAYBACK: f64 = 50.0;

/// The part of each window frame that may go to taking in the worker's updates.
const POLL_BUDGET: Duration = Duration::from_millis(8);

/// A walk of the heap holds the run up, so a playing one is asked no more often.
const HOLDERS_EVERY: Duration = Duration::from_millis(500);

impl Inspector {
    pub fn poll(&mut self, context: &egui::Context, pause_on_errors: bool) {
        let reloads = self.session.capture.reloads.len();
        let (had_ended, had_frames) = (self.session.has_ended(), !self.session.capture.frames.is_empty());
        if self.session.poll(POLL_BUDGET) {
            context.request_repaint();
        }
        if !had_frames && !self.session.capture.frames.is_empty() {
            self.sample = self.session.capture.sources.files.iter().find_map(|file| samples::recognise(file));
            if std::mem::take(&mut self.is_fresh) {
                self.dock.get_or_insert_default().begin_with(&self.session.capture);
            }
        }
        let ended = self.session.has_ended() && !had_ended;
        let reload = (self.session.capture.reloads.len() > reloads && !self.session.is_playback()).then_some(reloads);
        let cause = self.session.paused_on.take().or_else(|| ended.then(|| self.closing_finding()).flatten());
        let awaited = self.take_awaited();
        let cause = awaited.or(cause);
        if reload.is_some() {
            self.search = None;
            self.come_home();
        }
        self.poll_search(context);
        if let Some(selection) = cause.map(Selection::Finding).or(reload.map(Selection::Reload)) {
            self.select(selection);
        }
        if let Some(position) = awaited.and_then(|id| details::position_of_use(&self.session.capture, id, 1)) {
            self.start_visit(position, Aim::At);
        }
        let has_stopped = std::mem::take(&mut self.session.reached_a_stop);
        if has_stopped && self.visit.is_none() {
            self.cursor = self.cursor.filter(|_| self.session.debugging.standing.is_none());
            self.show_standing();
        }
        if ended || cause.is_some() || has_stopped {
            self.playing = false;
        } else if self.playing && self.session.capture.is_full() {
            self.pause();
        }
        self.notice = self.notices.1.try_iter().last().or(self.notice.take());
        self.session.capture.fit_budget();
        self.poll_visits(context, pause_on_errors);
        self.play_recording(context, pause_on_errors);
        let version = self.version();
        self.looking.poll(self.visit.as_mut().map_or(&mut self.session, |visit| &mut visit.session), version);
        self.ask_for_holders(context);
        if matches!(self.session.status, Status::Starting | Status::Running) {
            // A frame that takes long sends nothing, and the status line must still say so.
            context.request_repaint_after(Duration::from_millis(250));
        }
    }

    /// Moves the cursor through a run that has ended, and stops where that run would have.
    fn play_recording(&mut self, context: &egui::Context, pause_on_errors: bool) {
        let (Some(due), Some(from)) = (self.next_frame_due, self.cursor) else { return };
        let speed = if let Pace::Times(speed) = self.pace { speed } else { FASTEST_PLAYBACK };
        let frame_time = Duration::from_secs_f64(1.0 / (FRAMES_PER_SECOND * speed));
        let frames =
            Instant::now().checked_duration_since(due).map_or(0, |late| 1 + late.div_duration_f64(frame_time) as u32);
        let (capture, to) = (&self.session.capture, Frame(from.0.saturating_add(frames)));
        let errors = capture.standing_findings().filter(|(_, it)| pause_on_errors && it.is_at_least(Severity::Error));
        let error =
            errors.map(|(id, _)| (capture.found_in(id), id)).find(|(frame, _)| (from.next()..=to).contains(frame));
        match error {
            Some((frame, id)) => {
                self.go_to(frame);
                self.select(Selection::Finding(id));
            }
            None if to >= capture.last_frame() => self.go_to(to),
            None => {
                (self.cursor, self.next_frame_due) = (Some(to), Some(due + frame_time * frames));
                self.zoom = self.zoom.map(|window| window.showing(to));
            }
        }
        context.request_repaint_after(frame_time);
    }

    /// A finding has its own holders, so while the run plays the live ones are asked for only of a thing.
    fn ask_for_holders(&mut self, context: &egui::Context) {
        let is_shown = !self.playing || matches!(self.selection, Some(Selection::Subject(_)));
        let subject = self.selection.and_then(|selection| selection.subject(&self.session.capture));
        let Some(subject) = subject.filter(|_| is_shown && self.cursor.is_none() && !self.session.is_playback()) else {
            return;
        };
        match self.asked.filter(|(asked, ..)| *asked == subject) {
            Some((_, version, _)) if version == self.version() => {}
            Some((.., when)) if self.playing && when.elapsed().min(self.shown().answered.elapsed()) < HOLDERS_EVERY => {
                context.request_repaint_after(HOLDERS_EVERY);
            }
            _ => {
                self.asked = Some((subject, self.version(), Instant::now()));
                self.shown_mut().send(runner::Command::FindHolders(subject));
            }
        }
    }

    /// What cut the run short, or else the worst of what `shutdown` brought to light.
    fn closing_finding(&self) -> Option<FindingId> {
        let capture = &self.session.capture;
        let mut ranked = capture.ranked_findings();
        let is_limit = |finding: &Finding| finding.diagnosis.rule == rules::inspector_limit::RULE.id;
        ranked.retain(|(_, finding)| finding.diagnosis.severity > Severity::Note || is_limit(finding));
        match self.session.status {
            Status::Ended(End::Cut) => ranked
                .iter()
                .filter(|(_, finding)| !finding.caught())
                .max_by_key(|(id, finding)| (finding.diagnosis.severity, *id)),
            _ if self.session.is_playback() => ranked.first(),
            _ => ranked.iter().find(|(_, finding)| finding.phase == Phase::Shutdown),
        }
        .map(|(id, _)| *id)
    }
}
