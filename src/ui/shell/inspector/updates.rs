//! Takes in what the worker has sent, and asks it what the selection needs.

use std::time::{Duration, Instant};

use eframe::egui;

use super::open::Inspector;
use crate::capture::{End, Finding, FindingId, Phase, Severity};
use crate::rules;
use crate::runner::{self, Status};
use crate::ui::samples;
use crate::ui::scene::{Selection, View};

/// The part of each window frame that may go to taking in the worker's updates.
const POLL_BUDGET: Duration = Duration::from_millis(8);

/// A walk of the heap holds the run up, so a playing one is asked no more often.
const HOLDERS_EVERY: Duration = Duration::from_millis(500);

impl Inspector {
    pub fn poll(&mut self, context: &egui::Context) {
        let reloads = self.session.capture.reloads.len();
        let (had_ended, had_frames) = (self.session.has_ended(), !self.session.capture.frames.is_empty());
        if self.session.poll(POLL_BUDGET) {
            context.request_repaint();
        }
        if !had_frames {
            self.sample = self.session.capture.sources.files.iter().find_map(|file| samples::recognise(file));
            if !self.views.was_chosen {
                self.views.current = View::first_for(&self.session.capture);
            }
        }
        let ended = self.session.has_ended() && !had_ended;
        let reload = (self.session.capture.reloads.len() > reloads && !self.session.is_playback()).then_some(reloads);
        let cause = self.session.paused_on.take().or_else(|| ended.then(|| self.closing_finding()).flatten());
        let cause = self.take_awaited().or(cause);
        if reload.is_some() {
            self.search = None;
        }
        self.poll_search(context);
        if let Some(selection) = cause.map(Selection::Finding).or(reload.map(Selection::Reload)) {
            self.select(selection);
        }
        if ended || cause.is_some() || std::mem::take(&mut self.session.reached_a_stop) {
            self.playing = false;
        } else if self.playing && self.session.capture.is_full() {
            self.pause();
        }
        self.notice = self.notices.1.try_iter().last().or(self.notice.take());
        self.session.capture.fit_budget();
        self.ask_for_holders(context);
        if matches!(self.session.status, Status::Starting | Status::Running) {
            // A frame that takes long sends nothing, and the status line must still say so.
            context.request_repaint_after(Duration::from_millis(250));
        }
    }

    /// A finding has its own holders, so the live ones are wanted only by the Heap view.
    fn ask_for_holders(&mut self, context: &egui::Context) {
        let is_shown = self.views.current == View::Heap || matches!(self.selection, Some(Selection::Subject(_)));
        let (capture, is_live) = (&self.session.capture, self.cursor.is_none() && !self.session.is_playback());
        let Some(subject) =
            self.selection.and_then(|selection| selection.subject(capture)).filter(|_| is_shown && is_live)
        else {
            return;
        };
        match self.asked.filter(|(asked, ..)| *asked == subject) {
            Some((_, revision, _)) if revision == capture.revision => {}
            Some((.., when)) if self.playing && when.elapsed().min(self.session.answered.elapsed()) < HOLDERS_EVERY => {
                context.request_repaint_after(HOLDERS_EVERY);
            }
            _ => {
                self.asked = Some((subject, capture.revision, Instant::now()));
                self.session.send(runner::Command::FindHolders(subject));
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
