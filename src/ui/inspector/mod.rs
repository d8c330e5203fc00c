//! An open project: its run, the cursor and the selection.

mod layout;
mod orders;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use eframe::egui;

use super::chart::TimeWindow;
use super::dialogs::Saved;
use super::samples::{self, Sample};
use super::scene::{NoHolders, Selection};
use super::script_input::ScriptInput;
use super::status_bar;
use super::views::{View, Views};
use crate::capture::{AssetId, End, Finding, FindingId, Frame, Line, Phase, Severity, Subject, format};
use crate::report::scenario;
use crate::rules;
use crate::runner::{self, Launch, Pace, Session, Status, Stop};

/// The part of each window frame that may go to taking in the worker's updates.
const POLL_BUDGET: Duration = Duration::from_millis(8);
/// A walk of the heap holds the run up, so a playing one is asked no more often.
const HOLDERS_EVERY: Duration = Duration::from_millis(500);

/// What was done, or why it failed.
type Notice = Result<String, String>;

pub struct Inspector {
    pub session: Session,
    /// The frame being looked back at. Without one, the latest.
    pub cursor: Option<Frame>,
    pub selection: Option<Selection>,
    pub views: Views,
    pub pace: Pace,
    pub input: Option<ScriptInput>,
    /// Whether the run was told to go on until further notice.
    pub playing: bool,
    pub stops: Vec<Stop>,
    /// How the last saving went.
    pub notice: Option<Notice>,
    notices: (Sender<Notice>, Receiver<Notice>),
    /// Whose holders were last asked for, at which revision, and when.
    asked: Option<(Subject, u64, Instant)>,
    earlier_selections: Vec<Selection>,
    pinned: Vec<AssetId>,
    zoom: Option<TimeWindow>,
    sample: Option<Sample>,
    rate: status_bar::Rate,
}

impl Inspector {
    pub fn start(context: &egui::Context, launch: Launch) -> Self {
        let context = context.clone();
        Self {
            session: Session::start(Launch { for_window: true, ..launch }, move || context.request_repaint()),
            cursor: None,
            selection: None,
            views: Views::default(),
            pace: Pace::Times(1.0),
            input: None,
            playing: false,
            stops: Vec::new(),
            notice: None,
            notices: bounded(16),
            asked: None,
            earlier_selections: Vec::new(),
            pinned: Vec::new(),
            zoom: None,
            sample: None,
            rate: status_bar::Rate::default(),
        }
    }

    /// Reads the project anew, and stays on the same view.
    pub fn restart(self, context: &egui::Context) -> Self {
        let (launch, pace, view, mut stops) =
            (self.session.launch.clone(), self.pace, self.views.current, self.stops.clone());
        // The old run must be done with its capture file.
        drop(self);
        let mut fresh = Self::start(context, launch);
        (fresh.pace, fresh.views.current, fresh.views.was_chosen) = (pace, view, true);
        stops.retain(|stop| !matches!(stop, Stop::Death(_)));
        fresh.session.send(runner::Command::PauseAt(stops.clone()));
        fresh.stops = stops;
        fresh
    }

    /// Whether an error ended the run, and a script has been saved since.
    pub fn was_mended(&self) -> bool {
        self.session.changed_too_late && self.session.status == Status::Ended(End::Cut)
    }

    /// The line that "open in editor" goes to.
    pub fn line(&self) -> Option<Line> {
        self.selection?.line(&self.session.capture).filter(|_| !self.session.is_playback())
    }

    /// Where it is saved, unless the user says otherwise.
    pub fn usual_path(&self, what: Saved) -> PathBuf {
        let Some(project) = &self.session.project else { return PathBuf::new() };
        match (what, &project.root) {
            (Saved::Capture, Some(root)) => root.join(format!(
                "{}.{}",
                project.name.trim_end_matches(".lua").trim_end_matches(".mod"),
                format::EXTENSION
            )),
            (Saved::Capture, None) => project.path.clone(),
            (Saved::Scenario, Some(root)) => root.join("by_hand.lua"),
            (Saved::Scenario, None) => project.path.with_file_name("by_hand.lua"),
        }
    }

    pub fn save(&self, context: &egui::Context, what: Saved, path: PathBuf) {
        let (notices, context, name) = (self.notices.0.clone(), context.clone(), path.display().to_string());
        let tell = move |notice: Notice| {
            let _ = notices.try_send(notice);
            context.request_repaint();
        };
        match what {
            Saved::Capture => self.session.save(path, move |result| tell(result.map(|()| format!("Saved {name}")))),
            Saved::Scenario => tell(match scenario::save(&scenario::text(&self.session.capture), &path) {
                Ok(()) => Ok(format!("Saved. To play it, set `scenario` in tenure.toml or pass --scenario: {name}")),
                Err(cause) => Err(format!("{name} cannot be written: {cause}")),
            }),
        }
    }

    pub fn frame(&self) -> Frame {
        self.cursor.unwrap_or(self.session.capture.last_frame())
    }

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
        let is_shown = self.views.current == View::Heap || matches!(self.selection, Some(Selection::Thing(_)));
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

    fn holders(&self) -> Result<&runner::Answer, NoHolders> {
        let subject = self.selection.and_then(|selection| selection.subject(&self.session.capture));
        let answer = self.session.answer.as_ref().filter(|answer| Some(answer.subject) == subject);
        match self.cursor {
            _ if self.session.is_playback() => Err(NoHolders::SavedCapture),
            Some(frame) => answer.filter(|answer| answer.frame == frame).ok_or(NoHolders::LookingBack),
            None => answer.ok_or(NoHolders::Searching),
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
