//! An open project: its run, the cursor and the selection, and the panels around the views.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};

use eframe::egui::{self, Frame as PanelFrame, Margin, Panel, Ui};

use super::chart::TimeWindow;
use super::commands::Command;
use super::dialogs::Saved;
use super::samples::{self, Sample};
use super::scene::{Action, Actions, NoHolders, Scene, Selection};
use super::script_input::ScriptInput;
use super::views::{View, Views};
use super::{details, findings, marks, status_bar, strip, theme};
use crate::capture::*;
use crate::report::scenario;
use crate::rules;
use crate::runner::{self, End, Launch, Pace, PauseOn, Plan, Session, Status, Stop};

/// The part of each window frame that may go to taking in the worker's updates.
const POLL_BUDGET: Duration = Duration::from_millis(8);
/// A walk of the heap holds the run up, so a playing one is asked no more often.
const HOLDERS_EVERY: Duration = Duration::from_millis(500);
const SELECTIONS_REMEMBERED: usize = 100;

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
                file::EXTENSION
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

    pub fn can(&self, command: Command) -> bool {
        let session = &self.session;
        let can_run = !session.has_ended() && !session.is_playback() && !session.capture.is_full();
        match command {
            Command::PlayPause | Command::RunToFinding | Command::Collect | Command::PauseAt | Command::Act => can_run,
            Command::SaveScenario => !session.capture.deeds.is_empty() || !session.capture.bookmarks.is_empty(),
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
                self.pinned.extend(is_wanted.then_some(asset));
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
            Action::Evaluate(text) => self.send_live(runner::Command::Evaluate(text)),
            Action::Act(lua) => self.send_live(runner::Command::Act(lua)),
            Action::ShowHolder(place) => self.views.show_holder(place),
            Action::Open(_) | Action::OpenSample(_) | Action::Edit(_) | Action::Save(..) => {}
            Action::Stress(_) | Action::Trust(_) => {}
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

    fn pause(&mut self) {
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

    fn select(&mut self, selection: Selection) {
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

    pub fn ui(&mut self, ui: &mut Ui, actions: &Actions) {
        if let Some(input) = &mut self.input {
            input.forward(ui.ctx(), &mut self.session);
        }
        // The views are drawn from a scene that borrows the rest.
        let (mut views, frames_per_second) = (std::mem::take(&mut self.views), self.rate.measure(&self.session));
        let (capture, palette, filter) =
            (&self.session.capture, theme::palette(ui), views.filter().trim().to_lowercase());
        let scene = Scene {
            capture,
            frame: self.frame(),
            selection: self.selection,
            window: self.zoom.unwrap_or(TimeWindow::whole(capture)),
            filter: &filter,
            is_live: self.can(Command::Collect),
            pinned: &self.pinned,
            stops: &self.stops,
            holders: self.holders(),
            has_files: !self.session.is_playback(),
            palette,
            actions,
        };
        let framed = |fill, x, y| PanelFrame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        Panel::bottom("status").frame(framed(palette.background, 12, 2)).show_separator_line(false).show(ui, |ui| {
            status_bar::ui(ui, &scene, self, frames_per_second);
        });
        Panel::bottom("strip").frame(framed(palette.panel, 12, 5)).show(ui, |ui| strip::ui(ui, &scene));
        let width = ui.available_width();
        let side = |panel: Panel, size: f32, least: f32| panel.default_size(size).size_range(least..=width * 0.33);
        side(Panel::left("findings"), 220.0, 170.0).frame(framed(palette.panel, 6, 10)).show(ui, |ui| {
            let height = marks::height(&scene).min(ui.available_height() * 0.4);
            if height > 0.0 {
                let panel = Panel::bottom("marks").exact_size(height + 8.0).frame(framed(palette.panel, 8, 4));
                panel.show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| marks::ui(ui, &scene)));
            }
            findings::ui(ui, &scene);
        });
        side(Panel::right("details"), 360.0, 260.0).frame(framed(palette.panel, 0, 0)).show(ui, |ui| {
            details::ui(ui, &scene, self.sample.as_ref(), !self.earlier_selections.is_empty());
        });
        egui::CentralPanel::default().frame(framed(palette.background, 16, 4)).show(ui, |ui| views.ui(ui, &scene));
        self.views = views;
    }
}

fn pause_on(errors: bool) -> PauseOn {
    if errors { PauseOn::Errors } else { PauseOn::Nothing }
}
