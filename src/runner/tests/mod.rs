//! The debugger, driven through a session as the window drives it.

mod inquiries;
mod on_lua54;
mod reloading;
mod returning;
mod stepping;

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{
    Aim, Breakpoint, Command, Course, Evaluation, Inquiry, Launch, Look, Pace, PauseOn, Plan, Position, Purpose,
    Session, Sight, Status, StepKind, Stop, Visit,
};

const PATIENCE: Duration = Duration::from_secs(120);

thread_local! {
    static LUA: Cell<&str> = const { Cell::new("lua=luajit") };
}

struct Debugged {
    session: Session,
    folder: tempfile::TempDir,
}

fn breakpoint(line: u32, condition: &str, skips: u32) -> Stop {
    Stop::Line(Breakpoint { path: "main.lua".to_owned(), line, condition: condition.to_owned(), skips })
}

impl Debugged {
    fn start(script: &str, stops: Vec<Stop>) -> Self {
        Self::with_settings(script, stops, &[])
    }

    fn with_settings(script: &str, stops: Vec<Stop>, overrides: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("main.lua"), script).unwrap();
        let (path, course) = (folder.path().to_owned(), Course { stops, ..Course::default() });
        let overrides = overrides.iter().chain([&LUA.get()]).map(ToString::to_string).collect();
        let mut session =
            Session::start(Launch { path, for_window: true, course, overrides, ..Launch::default() }, || ());
        session.until(|session| session.status != Status::Starting);
        Self { session, folder }
    }

    fn visit(&self, goal: Position, aim: Aim, inquiry: Option<Inquiry>) -> Visit {
        let (mut visit, began) = (Visit::start(&self.session, goal, aim, inquiry, Arc::new(|| ())), Instant::now());
        while visit.poll(&self.session, PATIENCE) || !visit.has_arrived() {
            assert!(began.elapsed() < PATIENCE);
            std::thread::sleep(Duration::from_millis(1));
        }
        visit
    }
}

impl Session {
    fn until(&mut self, is_reached: impl Fn(&Self) -> bool) {
        while !is_reached(self) {
            assert!(self.wait(PATIENCE), "still {:?}", self.status);
        }
    }

    /// Sends it, and waits until the run has come to rest again.
    fn obey(&mut self, command: Command) -> &mut Self {
        let revision = self.capture.revision;
        self.send(command);
        self.until(|session| session.capture.revision > revision && session.status != Status::Running);
        self
    }

    fn play(&mut self, frames: u32) -> &mut Self {
        self.obey(Command::Run(Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on: PauseOn::Errors }))
    }

    /// Gives the line that each step ends at.
    fn steps(&mut self, kind: StepKind, count: usize) -> Vec<u32> {
        (0..count).map(|_| self.obey(Command::Step(kind, PauseOn::Errors)).line()).collect()
    }

    fn line(&self) -> u32 {
        self.debugging.standing.as_ref().and_then(|it| it.calls.first()).map_or(0, |call| call.line.number)
    }

    /// Gives the last line of output.
    fn prompt(&mut self, call: usize, text: &str) -> String {
        self.obey(Command::Evaluate(Evaluation { text: text.to_owned(), call, purpose: Purpose::Prompt }));
        self.capture.output.last().unwrap().text.clone()
    }

    fn look(&mut self, look: Look) -> &Sight {
        self.debugging.sight.look.call = usize::MAX;
        self.send(Command::Look(look.clone()));
        self.until(|session| session.debugging.sight.look == look);
        &self.debugging.sight
    }

    fn value(&mut self, path: &str) -> String {
        let sight = self.look(Look { watches: vec![path.to_owned()], ..Look::default() });
        sight.watches[0].as_ref().map_or("unknown".to_owned(), |variable| variable.value.clone())
    }
}
