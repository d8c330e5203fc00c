//! The window without a screen, for the benchmarks. It builds frames and does not rasterise them.

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::epaint::ClippedShape;
use eframe::egui::{self, Event, Pos2, Rect, Shape, vec2};

use super::dock::Arrangement;
use super::inspector::Inspector;
use crate::capture::{Frame, HandleKind, Subject, TempId};
use crate::runner::{Anchor, Breakpoint, Command, Launch, Pace, PauseOn, Plan, Position, Status};
use crate::ui::scene::{Action, Actions, commands};
use crate::ui::{theme, views};

const PATIENCE: Duration = Duration::from_secs(600);

pub struct Driver {
    context: egui::Context,
    inspector: Inspector,
    arrangement: Arrangement,
    /// For the next frame.
    events: Vec<Event>,
    /// Of the last frame.
    shapes: Vec<ClippedShape>,
}

impl Driver {
    /// Returns when frame 0 has run.
    pub fn open(path: &Path, overrides: &[&str]) -> Self {
        let (context, overrides) = (egui::Context::default(), overrides.iter().map(ToString::to_string).collect());
        theme::install(&context);
        let inspector = Inspector::start(&context, Launch { path: path.to_owned(), overrides, ..Launch::default() });
        let mut driver =
            Self { context, inspector, arrangement: Arrangement::default(), events: Vec::new(), shapes: Vec::new() };
        driver.until(|inspector| inspector.session.status == Status::Paused);
        driver
    }

    fn until(&mut self, is_reached: impl Fn(&Inspector) -> bool) {
        while !is_reached(&self.inspector) {
            let session = &mut self.inspector.session;
            assert!(!session.has_ended() && session.wait(PATIENCE), "the run stands at {:?}", session.status);
        }
    }

    /// Starts that many frames at full speed, and gives the last one's number.
    pub fn start(&mut self, frames: u32) -> u32 {
        let plan = Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on: PauseOn::Nothing };
        self.inspector.session.send(Command::Run(plan));
        self.last_frame() + frames
    }

    pub fn last_frame(&self) -> u32 {
        self.inspector.session.capture.last_frame().0
    }

    /// Without building the window.
    pub fn run(&mut self, frames: u32) {
        let last = Frame(self.start(frames));
        self.until(|inspector| inspector.session.capture.last_frame() == last);
    }

    /// As the window does it: taking in what has come, and then building a frame.
    pub fn play(&mut self, frames: u32) {
        let last = self.start(frames);
        while self.last_frame() < last {
            assert!(!self.inspector.session.has_ended(), "the run ended early");
            self.build();
        }
    }

    /// The path and the line of a statement in a function that has not run, in the file of which most has.
    pub fn cold_line(&self) -> Option<(String, u32)> {
        let (capture, frame) = (&self.inspector.session.capture, Frame(self.last_frame()));
        let cold = capture.coverage.outlines.iter().filter_map(|(file, outline)| {
            let unrun = outline.functions.iter().find(|it| !capture.coverage.has_run(*file, it.block, frame))?;
            let line = outline.lines.iter().position(|block| *block == unrun.block)? as u32 + 1;
            let warmth = capture.coverage.blocks_run().filter(|(other, _)| other == file).count();
            Some((warmth, capture.sources[*file].path.clone(), line))
        });
        cold.max().map(|(_, path, line)| (path, line))
    }

    pub fn set_breakpoint(&mut self, path: &str, line: u32) {
        self.inspector.perform(Action::SetBreakpoint(Breakpoint::at(path, line)), false);
    }

    /// Returns when a replay stands where the frame's first temporary is made.
    pub fn go_to_made(&mut self, frame: u32) {
        let made = Anchor::TempMade(TempId { frame: Frame(frame), allocation: 0 });
        self.inspector.perform(Action::Visit(Position::at(Frame(frame), made)), false);
        while self.inspector.travel.is_some() {
            std::thread::sleep(Duration::from_millis(1));
            self.inspector.poll(&self.context, false);
        }
        let standing = self.inspector.shown().debugging.standing.as_ref();
        assert_eq!(standing.map(|standing| standing.position.frame), Some(Frame(frame)));
    }

    /// Whether the replay that is shown did something else than the recording.
    pub fn has_parted(&self) -> bool {
        self.inspector.visit.as_ref().is_some_and(|visit| visit.parting.is_some())
    }

    /// In the view that was last shown.
    pub fn filter(&mut self, text: &str) {
        self.inspector.perform(Action::Run(commands::Command::Filter), false);
        self.build();
        self.events.push(Event::Text(text.to_owned()));
    }

    pub fn views() -> Vec<&'static str> {
        views::ids().iter().map(|id| id.name).collect()
    }

    /// A frame past the last is the live one.
    pub fn show(&mut self, view: usize, frame: u32) {
        self.inspector.perform(Action::Run(commands::Command::Show(views::ids()[view])), false);
        self.inspector.perform(Action::GoTo(Frame(frame)), false);
    }

    /// Takes in the worker's updates and builds the window's next frame. Gives how long the building took.
    pub fn build(&mut self) -> Duration {
        self.inspector.poll(&self.context, false);
        let (began, screen) = (Instant::now(), Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        let input = egui::RawInput {
            screen_rect: Some(screen),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        let output = self.context.run_ui(input, |ui| self.inspector.ui(ui, &mut self.arrangement, &Actions::default()));
        let built = began.elapsed();
        self.shapes.clone_from(&output.shapes);
        let began = Instant::now();
        self.context.tessellate(output.shapes, output.pixels_per_point);
        built + began.elapsed()
    }

    /// Clicks on a text of the last frame. Gives whether there was such a text.
    pub fn click(&mut self, label: &str) -> bool {
        let place = self.shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text().starts_with(label) => Some(text.visual_bounding_rect().center()),
            _ => None,
        });
        let Some(pos) = place else { return false };
        for pressed in [true, false] {
            self.events.push(Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            });
            self.build();
        }
        self.events.push(Event::PointerGone);
        true
    }

    /// Gives the nearest path to the newest unit.
    pub fn find_holder(&mut self) -> String {
        let session = &mut self.inspector.session;
        let made = session.capture.handles.made_by(session.capture.last_frame());
        let newest = made
            .filter(|(_, record)| record.kind == HandleKind::Unit)
            .map(|(id, _)| id)
            .next_back()
            .unwrap_or_default();
        session.answer = None;
        session.send(Command::FindHolders(Subject::Handle(newest)));
        self.until(|inspector| inspector.session.answer.is_some());
        self.inspector
            .session
            .answer
            .iter()
            .flat_map(|answer| answer.holders.paths.first())
            .map(ToString::to_string)
            .collect()
    }

    /// Whether old frames have begun to go to disk.
    pub fn has_spilled(&self) -> bool {
        self.inspector.session.capture.disk.bytes() > 0
    }
}
