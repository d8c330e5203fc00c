//! Drives the window as a user would, through its accessibility tree. No display is needed.

mod acting;
mod basics;
mod debugging;
mod dock;
mod heap;
mod spans;
mod time;
mod tour;
mod unreal;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::shell::app::App;
use super::shell::inspector::Inspector;
use super::{theme, views};
use crate::capture::Frame;
use crate::runner::Status;

/// What the window keeps between its runs.
#[derive(Default)]
struct Stored(BTreeMap<String, String>);

impl eframe::Storage for Stored {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

struct Window {
    harness: Harness<'static, Option<App>>,
    folder: tempfile::TempDir,
}

impl Window {
    fn new() -> Self {
        Self::restored(Stored::default())
    }

    fn restored(stored: Stored) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        let builder = Harness::builder().with_size(vec2(1600.0, 900.0)).with_context_setup(theme::install);
        let harness = builder.build_ui_state(
            move |ui, app: &mut Option<App>| {
                let app = app.get_or_insert_with(|| App::restore(ui.ctx(), Some(&stored), data.clone(), None));
                app.poll(ui.ctx());
                app.window_ui(ui);
            },
            None,
        );
        Self { harness, folder }
    }

    fn on_sample(title: &str) -> Self {
        let mut window = Self::new();
        window.harness.get_all_by_label(title).next().unwrap().scroll_to_me();
        window.harness.run_steps(30);
        window.click(title);
        window.until_paused();
        window
    }

    fn type_path(&mut self, name: &str) {
        self.enter("Path", &format!("\"{}\"", self.folder.path().join(name).display()));
    }

    fn on_script(script: &str) -> Self {
        let mut window = Self::new();
        std::fs::write(window.folder.path().join("main.lua"), script).unwrap();
        window.type_path("main.lua");
        window
    }

    fn run(&self) -> &Inspector {
        self.harness.state().as_ref().unwrap().workspace.inspector.as_ref().unwrap()
    }

    fn is_at_front(&self, view: &str) -> bool {
        self.harness.state().as_ref().unwrap().workspace.arrangement.shows(view)
    }

    /// The views, by their keys.
    fn view_keys() -> impl Iterator<Item = (&'static str, Key)> {
        views::ids().iter().map(|id| (id.name, id.key))
    }

    /// Waits until the script stands on the line, in the run that is shown.
    fn until_it_stands_on(&mut self, line: u32) {
        self.until(|run| {
            let call = run.shown().debugging.standing.as_ref().and_then(|standing| standing.calls.first());
            run.travel.is_none() && !run.playing && call.is_some_and(|call| call.line.number == line)
        });
    }

    fn save_script(&mut self, path: &std::path::Path, script: &str) {
        let reloads = self.run().session.capture.reloads.len();
        std::fs::write(path, script).unwrap();
        self.until(|run| run.session.capture.reloads.len() > reloads);
    }

    fn labels(&self) -> Vec<String> {
        self.harness.query_all_by_label_contains("").map(|node| label_of(&node)).collect()
    }

    /// The deadline only keeps a broken window from hanging the tests.
    fn until(&mut self, reached: impl Fn(&Inspector) -> bool) {
        let began = Instant::now();
        while !reached(self.run()) {
            assert!(began.elapsed() < Duration::from_secs(90), "still {:?}", self.run().shown().status);
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
        self.harness.run_steps(2);
    }

    /// A long list takes some frames.
    fn until_it_shows(&mut self, text: &str) {
        let began = Instant::now();
        while !self.shows(text) {
            assert!(began.elapsed() < Duration::from_secs(60), "no {text} in {:?}", self.labels());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    fn until_paused_on_a_finding(&mut self) {
        self.until(|run| matches!(run.session.status, Status::PausedOn(_)));
    }

    fn until_paused(&mut self) {
        self.until(|run| run.session.status == Status::Paused);
    }

    fn step_to(&mut self, frame: u32) {
        while self.run().frame() < Frame(frame) {
            let next = self.run().frame().next();
            self.press(Key::ArrowRight);
            self.until(|run| run.frame() == next && run.session.status != Status::Running);
        }
    }

    fn click_on(&mut self, part_of_label: &str) {
        self.harness.get_all_by_label_contains(part_of_label).next().unwrap().click();
        self.harness.run_steps(3);
    }

    /// Replaces the text of a field.
    fn enter(&mut self, field: &str, text: &str) {
        self.click(field);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.get_by_label(field).type_text(text);
        self.press(Key::Enter);
    }

    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next().unwrap().click();
        self.harness.run_steps(3);
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn output(&self) -> Vec<&str> {
        let output = &self.run().session.capture.output;
        output.range(0..output.len()).map(|line| line.text.as_str()).collect()
    }
}

fn label_of(node: &egui_kittest::Node) -> String {
    node.accesskit_node().label().or(node.value()).unwrap_or_default()
}
