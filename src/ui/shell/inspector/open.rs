//! An open project: its run, the cursor and the selection.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, bounded};
use eframe::egui;

use super::looking::Looking;
use super::rate::Rate;
use crate::capture::{AssetId, Capture, End, Frame, Line, Subject, format};
use crate::explore::Background;
use crate::report::{Lead, scenario};
use crate::runner::{Command, Launch, Pace, PauseOn, Plan, Position, Session, Status, Stop, Visit, Wake};
use crate::ui::samples::Sample;
use crate::ui::scene::{Inquiries, LoadTimes, Saved, Selection, TimeWindow, Trial, Wish};
use crate::ui::shell::dock::Dock;
use crate::ui::shell::script_input::ScriptInput;

const SELECTIONS_REMEMBERED: usize = 100;

/// What was done, or why it failed.
type Notice = Result<String, String>;

pub struct Inspector {
    pub session: Session,
    /// The frame being looked back at. Without one, the latest.
    pub cursor: Option<Frame>,
    pub selection: Option<Selection>,
    /// It is away while it draws.
    pub dock: Option<Dock>,
    /// The replay that is shown, and the one that is on its way to take its place.
    pub visit: Option<Visit>,
    pub travel: Option<Visit>,
    /// How many replays have been shown.
    pub visits: u64,
    /// Where the run that is shown was taken to, and the position that it then had.
    pub visited: Option<(Position, Position)>,
    pub looking: Looking,
    pub inquiries: Inquiries,
    pub wake: Wake,
    /// The run before the last restart.
    pub previous: Option<Capture>,
    /// Whether it has yet to choose the view to begin with.
    pub is_fresh: bool,
    /// While the cursor plays a recording: when it moves next.
    pub next_frame_due: Option<Instant>,
    pub pace: Pace,
    pub input: Option<ScriptInput>,
    /// Whether the run was told to go on until further notice.
    pub playing: bool,
    /// Whether that is only until the next statement.
    pub is_stepping: bool,
    pub stops: Vec<Stop>,
    /// How the last saving went.
    pub notice: Option<Notice>,
    pub notices: (Sender<Notice>, Receiver<Notice>),
    /// Whose holders were last asked for, of which run at which revision, and when.
    pub asked: Option<(Subject, (u64, u64), Instant)>,
    pub earlier_selections: Vec<Selection>,
    pub pinned: Vec<AssetId>,
    pub load_times: LoadTimes,
    pub trial: Trial,
    pub zoom: Option<TimeWindow>,
    pub sample: Option<Sample>,
    pub rate: Rate,
    /// A mod's other runs.
    pub search: Option<Background>,
    /// The finding that this run was started to show, until it has.
    pub awaited: Option<Lead>,
}

impl Inspector {
    pub fn start(context: &egui::Context, launch: Launch) -> Self {
        let (context, stops) = (context.clone(), launch.course.stops.clone());
        let wake: Wake = Arc::new(move || context.request_repaint());
        let woken = wake.clone();
        Self {
            session: Session::start(Launch { for_window: true, ..launch }, move || woken()),
            cursor: None,
            selection: None,
            dock: Some(Dock::default()),
            visit: None,
            travel: None,
            visits: 0,
            visited: None,
            looking: Looking::default(),
            inquiries: Inquiries::default(),
            wake,
            previous: None,
            is_fresh: true,
            next_frame_due: None,
            pace: Pace::Times(1.0),
            input: None,
            playing: false,
            is_stepping: false,
            stops,
            notice: None,
            notices: bounded(16),
            asked: None,
            earlier_selections: Vec::new(),
            pinned: Vec::new(),
            load_times: LoadTimes::default(),
            trial: Trial::default(),
            zoom: None,
            sample: None,
            rate: Rate::default(),
            search: None,
            awaited: None,
        }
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

    /// The run that the views show.
    pub fn shown(&self) -> &Session {
        self.visit.as_ref().map_or(&self.session, |visit| &visit.session)
    }

    pub fn shown_mut(&mut self) -> &mut Session {
        self.visit.as_mut().map_or(&mut self.session, |visit| &mut visit.session)
    }

    /// Changes whenever the run that is shown does, or another takes its place.
    pub fn version(&self) -> (u64, u64) {
        (if self.visit.is_some() { self.visits } else { 0 }, self.shown().capture.revision)
    }

    pub fn frame(&self) -> Frame {
        self.cursor.unwrap_or(self.shown().capture.last_frame())
    }

    pub fn is_looking_back(&self) -> bool {
        self.cursor.is_some() || self.visit.is_some()
    }

    /// Makes it the selection, and moves nothing.
    pub(super) fn remember(&mut self, selection: Selection) {
        self.earlier_selections.extend(self.selection.replace(selection).filter(|earlier| *earlier != selection));
        if self.earlier_selections.len() > SELECTIONS_REMEMBERED {
            self.earlier_selections.remove(0);
        }
    }

    pub(super) fn send_shown(&mut self, command: Command) {
        self.cursor = None;
        self.shown_mut().send(command);
    }

    /// Tells a playing run about a new pace or a new reason to pause.
    pub fn replan(&mut self, pause_on_errors: bool) {
        if self.playing && !self.is_stepping {
            let plan = Plan { frames: None, pace: self.pace, pause_on: pause_on(pause_on_errors) };
            self.shown_mut().send(Command::Run(plan));
        }
    }

    pub fn pause(&mut self) {
        (self.playing, self.next_frame_due) = (false, None);
        self.shown_mut().send(Command::Pause);
    }

    pub fn grant(&mut self, wish: Wish) {
        if let Some(dock) = &mut self.dock {
            dock.grant(wish);
        }
    }
}

pub fn pause_on(errors: bool) -> PauseOn {
    if errors { PauseOn::Errors } else { PauseOn::Nothing }
}
