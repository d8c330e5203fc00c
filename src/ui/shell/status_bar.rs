//! The status line: what the run is doing, its memory, and what was not modelled.

use std::collections::BTreeSet;

use eframe::egui::{Label, ProgressBar, RichText, Ui};

use super::inspector::Inspector;
use crate::capture::{End, Severity};
use crate::rules;
use crate::runner::Status;
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Scene};
use crate::ui::theme;
use crate::ui::widgets::{self, marks};

pub fn ui(ui: &mut Ui, scene: &Scene, inspector: &Inspector, frames_per_second: Option<f64>) {
    let (capture, palette, session) = (scene.capture, scene.palette, &inspector.session);
    let silence = session.last_heard.elapsed().as_secs();
    let is_slow = matches!(session.status, Status::Starting | Status::Running) && silence >= 1;
    let (state, colour) = match &inspector.shown().status {
        Status::Starting if session.project.is_none() => ("Reading the project…".to_owned(), palette.text),
        Status::Starting if session.is_playback() => ("Reading the capture…".to_owned(), palette.text),
        Status::Ended(End::Truncated(cause)) => {
            (format!("The capture breaks off after frame {}: {cause}", capture.last_frame()), palette.warning)
        }
        Status::Ended(_) if session.is_playback() => ("Saved capture".to_owned(), palette.text),
        Status::PausedAt(stop) => (format!("Paused, as {}", marks::stop_text(capture, stop)), palette.text),
        _ if is_slow => (format!("Frame {} has been running for {silence} s", capture.frames.len()), palette.warning),
        Status::Starting => ("Booting…".to_owned(), palette.text),
        Status::Running => ("Running".to_owned(), palette.good),
        Status::Paused if capture.is_full() => {
            ("The history is full: restart, or raise history.budget_mib".to_owned(), palette.warning)
        }
        Status::Paused if session.project.as_ref().is_some_and(|project| !project.has_script) => {
            let last = scene.pinned.last().and_then(|asset| capture.assets.get(*asset));
            let loaded = last.map(|record| format!("Paused, with {} loaded", words::printable(record.leaf())));
            (loaded.unwrap_or_else(|| "No script: select an asset and press Load this".to_owned()), palette.text)
        }
        Status::Toured => ("The tour is over: every hook has had its turn".to_owned(), palette.text),
        Status::Paused => ("Paused".to_owned(), palette.text),
        Status::PausedOn(_) => ("Paused on a finding".to_owned(), palette.text),
        Status::Ended(End::Complete) => ("Shut down".to_owned(), palette.text),
        Status::Ended(End::Stopped) => ("Stopped".to_owned(), palette.text),
        Status::Ended(End::Cut) if capture.count_findings(Severity::Error) == 0 => {
            ("Ended on a stand-in, which is Tenure's limit".to_owned(), palette.warning)
        }
        Status::Ended(End::Cut | End::NotStarted) => {
            ("Ended by an error: it restarts when you save the fix".to_owned(), palette.error)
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
        let stress =
            capture.coverage.inventory.stress_seed.map(|seed| (format!("Stressed, seed {seed}"), Command::Stress));
        for (text, command) in
            stress.into_iter().chain(session.launch.is_trusted.then(|| ("No sandbox".to_owned(), Command::Trust)))
        {
            if ui.link(RichText::new(text).small().color(palette.warning)).clicked() {
                scene.actions.push(Action::Run(command));
            }
        }
        let share = capture.tested_by(scene.frame).functions();
        if share.total > 0
            && ui
                .link(RichText::new(share.functions_text()).small())
                .on_hover_text(Command::ShowUnrun.tooltip(ui.ctx()))
                .clicked()
        {
            scene.actions.push(Action::Run(Command::ShowUnrun));
        }
        notices_ui(ui, scene, inspector);
        // What has no room is left out.
        let mut fact = |text: String| {
            (widgets::text_width(ui, &text, &theme::small()) < ui.available_width())
                .then(|| ui.label(RichText::new(text).small().weak()))
        };
        if !capture.frames.is_empty() && scene.frame >= capture.remembered_from {
            fact(format!("Lua {}", words::memory(capture.frames.of(scene.frame).totals.lua_bytes)));
        }
        if let Some(project) = &session.project {
            let [used, budget] =
                [capture.bytes(), project.history_budget_bytes].map(|bytes| words::memory(bytes as u64));
            let on_disk =
                (capture.disk.bytes() > 0).then(|| format!(", {} on disk", words::memory(capture.disk.bytes())));
            fact(format!("history {used} of {budget}{}", on_disk.unwrap_or_default()));
        }
        if let Some(rate) = frames_per_second.filter(|_| !is_slow) {
            fact(format!("{} frames a second", words::count(rate.round() as u64)));
        }
        let unmodelled: BTreeSet<&str> =
            capture.findings.iter().filter_map(rules::unmodelled_call::function_of).collect();
        if !unmodelled.is_empty() {
            let list = Vec::from_iter(unmodelled.iter().copied()).join("\n");
            if let Some(label) =
                fact(format!("{} not modelled", words::plural(unmodelled.len() as u64, "engine function")))
            {
                label.on_hover_text(list);
            }
        }
    });
}

fn notices_ui(ui: &mut Ui, scene: &Scene, inspector: &Inspector) {
    let (palette, session) = (scene.palette, &inspector.session);
    let (saved, failed) =
        (inspector.notice.iter().flatten(), inspector.notice.iter().filter_map(|notice| notice.as_ref().err()));
    let troubles = session.troubles.iter().chain(failed).map(|text| (text, palette.error));
    for (text, colour) in troubles.chain(saved.map(|text| (text, palette.good))) {
        ui.add(Label::new(RichText::new(words::printable(text)).small().color(colour)).truncate());
    }
    if inspector.input.is_some() {
        let keys = Command::ToggleInput.keys(ui.ctx());
        ui.label(
            RichText::new(format!("The script has the mouse and keyboard ({keys})")).small().color(palette.warning),
        );
    }
}
