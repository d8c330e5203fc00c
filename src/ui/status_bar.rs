//! The status line: what the run is doing, its memory, and what was not modelled.

use std::time::{Duration, Instant};

use eframe::egui::{ProgressBar, RichText, Ui};

use super::commands::Command;
use super::scene::{Action, Scene};
use crate::capture::words;
use crate::rules;
use crate::runner::{End, Session, Status};

/// Measures how many frames the worker runs in a second.
#[derive(Default)]
pub struct Rate {
    since: Option<(Instant, usize)>,
    frames_per_second: Option<f64>,
}

impl Rate {
    pub fn measure(&mut self, session: &Session) -> Option<f64> {
        let frames = session.capture.frames.len();
        let (began, had) = *self.since.get_or_insert((Instant::now(), frames));
        if session.status != Status::Running {
            *self = Self::default();
        } else if began.elapsed() > Duration::from_millis(500) {
            self.frames_per_second = Some((frames - had) as f64 / began.elapsed().as_secs_f64());
            self.since = Some((Instant::now(), frames));
        }
        self.frames_per_second
    }
}

pub fn ui(ui: &mut Ui, scene: &Scene, session: &Session, frames_per_second: Option<f64>, script_has_input: bool) {
    let (capture, palette) = (scene.capture, scene.palette);
    let silence = session.last_heard.elapsed().as_secs();
    let is_slow = matches!(session.status, Status::Starting | Status::Running) && silence >= 1;
    let (state, colour) = match &session.status {
        Status::Starting if session.project.is_none() => ("Reading the project…".to_owned(), palette.text),
        _ if is_slow => (format!("Frame {} has been running for {silence} s", capture.frames.len()), palette.warning),
        Status::Starting => ("Booting…".to_owned(), palette.text),
        Status::Running => ("Running".to_owned(), palette.good),
        Status::Paused if session.history_is_full() => {
            ("The history is full: restart, or raise history.budget_mib".to_owned(), palette.warning)
        }
        Status::Paused if session.project.as_ref().is_some_and(|project| !project.has_script) => {
            ("No script: select an asset and press Load this".to_owned(), palette.text)
        }
        Status::Paused => ("Paused".to_owned(), palette.text),
        Status::PausedOn(_) => ("Paused on a finding".to_owned(), palette.text),
        Status::Ended(End::Complete) => ("Shut down".to_owned(), palette.text),
        Status::Ended(End::Stopped) => ("Stopped".to_owned(), palette.text),
        Status::Ended(End::Cut | End::NotStarted) => {
            ("Ended by an error: mend it, then restart".to_owned(), palette.error)
        }
        Status::Ended(End::Crashed(message)) => (format!("Tenure itself failed: {message}"), palette.error),
    };

    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.label(RichText::new(state).small().color(colour));
        if let (None, (done, total @ 1..)) = (&session.project, session.progress.get()) {
            let text = RichText::new(format!("{} of {} assets", words::count(done as u64), words::count(total as u64)))
                .small();
            ui.add(ProgressBar::new(done as f32 / total as f32).desired_width(240.0).desired_height(16.0).text(text));
        }
        if session.project.is_none() && ui.small_button("Cancel").clicked() {
            scene.actions.push(Action::Run(Command::Close));
        }
        if is_slow && session.project.is_some() && ui.small_button(Command::Stop.name()).clicked() {
            scene.actions.push(Action::Run(Command::Stop));
        }
        let mut fact = |text: String| ui.label(RichText::new(text).small().weak());
        if let Some(record) = capture.frame(scene.frame) {
            fact(format!("Lua {}", words::memory(record.lua_bytes)));
        }
        if let Some(project) = &session.project {
            let [used, budget] =
                [capture.bytes(), project.history_budget_bytes].map(|bytes| words::memory(bytes as u64));
            fact(format!("history {used} of {budget}"));
        }
        if let Some(rate) = frames_per_second.filter(|_| !is_slow) {
            fact(format!("{} frames a second", words::count(rate.round() as u64)));
        }
        let notes = capture.findings.iter().filter(|finding| finding.diagnosis.rule == rules::unmodelled_call::RULE.id);
        let unmodelled: std::collections::BTreeSet<&str> =
            notes.map(|finding| finding.diagnosis.title.as_str()).collect();
        if !unmodelled.is_empty() {
            let list = Vec::from_iter(unmodelled.iter().copied()).join("\n");
            fact(format!("{} not modelled", words::plural(unmodelled.len() as u64, "engine function")))
                .on_hover_text(list);
        }
        if script_has_input {
            let keys = Command::ToggleInput.keys(ui.ctx());
            ui.label(
                RichText::new(format!("The script has the mouse and keyboard ({keys})")).small().color(palette.warning),
            );
        }
    });
}
