//! An open project: its run, the cursor and the selection.

use std::path::PathBuf;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, bounded};
use eframe::egui;

use super::rate::Rate;
use crate::capture::{AssetId, End, Frame, Line, Subject, format};
use crate::explore::Background;
use crate::report::{Lead, scenario};
use crate::runner::{self, Launch, Pace, Session, Status, Stop};
use crate::ui::samples::Sample;
use crate::ui::scene::{NoHolders, Saved, Selection, TimeWindow};
use crate::ui::shell::script_input::ScriptInput;
use crate::ui::views::Views;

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
    pub notices: (Sender<Notice>, Receiver<Notice>),
    /// Whose holders were last asked for, at which revision, and when.
    pub asked: Option<(Subject, u64, Instant)>,
    pub earlier_selections: Vec<Selection>,
    pub pinned: Vec<AssetId>,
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
            rate: Rate::default(),
            search: None,
            awaited: None,
        }
    }

    /// Reads the project anew, and stays on the same view.
    pub fn restart(self, context: &egui::Context) -> Self {
        let (launch, pace, view, mut stops) =
            (self.session.launch.clone(), self.pace, self.views.current, self.stops.clone());
        // The old run must be done with its capture file.
        drop(self);
        // The game's checkout may have changed too.
        let mut fresh = Self::start(context, Launch { game_globals: Default::default(), ..launch });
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

    pub fn holders(&self) -> Result<&runner::Answer, NoHolders> {
        let subject = self.selection.and_then(|selection| selection.subject(&self.session.capture));
        let answer = self.session.answer.as_ref().filter(|answer| Some(answer.subject) == subject);
        match self.cursor {
            _ if self.session.is_playback() => Err(NoHolders::SavedCapture),
            Some(frame) => answer.filter(|answer| answer.frame == frame).ok_or(NoHolders::LookingBack),
            None => answer.ok_or(NoHolders::Searching),
        }
    }
}
