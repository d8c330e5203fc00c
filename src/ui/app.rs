//! The application: which project is open, what persists, and the commands that need no project.

use std::path::PathBuf;

use eframe::egui::{self, Theme, Ui};
use serde::{Deserialize, Serialize};

use super::act::ActForm;
use super::commands::{self, Command};
use super::dialogs::{Dialog, Saved};
use super::inspector::Inspector;
use super::palette::CommandPalette;
use super::scene::{Action, Actions};
use super::start_page::StartPage;
use super::{editor, samples, theme, top_bar};
use crate::capture::{Line, format};
use crate::runner::Launch;

const MOST_RECENT: usize = 8;

/// Stored between runs. Every field has a default, so that older stores open.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub recent: Vec<PathBuf>,
    pub light: bool,
    pub pause_on_errors: bool,
    /// The command that opens a line.
    pub editor: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { recent: Vec::new(), light: false, pause_on_errors: true, editor: String::new() }
    }
}

pub struct App {
    pub inspector: Option<Inspector>,
    pub preferences: Preferences,
    start_page: StartPage,
    data_folder: PathBuf,
    dialog: Option<Dialog>,
    palette: Option<CommandPalette>,
    title: String,
}

impl App {
    pub fn new(
        context: &egui::Context,
        preferences: Preferences,
        data_folder: PathBuf,
        launch: Option<Launch>,
    ) -> Self {
        let (start_page, title) = (StartPage::default(), String::new());
        let inspector = launch.map(|launch| Inspector::start(context, launch));
        let app = Self { inspector, preferences, start_page, data_folder, dialog: None, palette: None, title };
        theme::install(context);
        app.apply_theme(context);
        app
    }

    fn apply_theme(&self, context: &egui::Context) {
        context.set_theme(if self.preferences.light { Theme::Light } else { Theme::Dark });
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::OpenFolder | Command::OpenFile | Command::Quit | Command::Keys | Command::ChooseEditor => true,
            Command::ToggleLight | Command::TogglePauseOnErrors | Command::Palette => true,
            Command::Close | Command::Restart => self.inspector.is_some(),
            _ => self.inspector.as_ref().is_some_and(|inspector| inspector.can(command)),
        }
    }

    /// The state of a command that is a switch.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::ToggleLight => Some(self.preferences.light),
            Command::TogglePauseOnErrors => Some(self.preferences.pause_on_errors),
            Command::ToggleInput => Some(self.inspector.as_ref().is_some_and(|inspector| inspector.input.is_some())),
            _ => None,
        }
    }

    fn open(&mut self, context: &egui::Context, path: PathBuf) {
        self.start_page.problem = None;
        self.inspector = Some(Inspector::start(context, Launch { path, ..Launch::default() }));
    }

    fn perform(&mut self, context: &egui::Context, action: Action) {
        match action {
            Action::Run(command) if !self.can(command) => {}
            Action::Open(path) => self.open(context, path),
            Action::OpenSample(index) => match samples::unpack(index, &self.data_folder) {
                Ok(path) => self.open(context, path),
                Err(error) => self.start_page.problem = Some(format!("{}: {error}", self.data_folder.display())),
            },
            Action::Run(Command::OpenFolder) => {
                rfd::FileDialog::new().pick_folder().into_iter().for_each(|path| self.open(context, path));
            }
            Action::Run(Command::OpenFile) => {
                let dialog = rfd::FileDialog::new().add_filter(
                    "Scripts, projects and captures",
                    &["lua", "mod", "ini", "stingray_project", "uproject", format::EXTENSION],
                );
                dialog.pick_file().into_iter().for_each(|path| self.open(context, path));
            }
            Action::Run(Command::Close) => self.inspector = None,
            Action::Run(Command::Quit) => context.send_viewport_cmd(egui::ViewportCommand::Close),
            Action::Run(Command::Restart) => self.restart(context, |_| ()),
            Action::Trust(is_trusted) => self.restart(context, |launch| launch.is_trusted = is_trusted),
            Action::Stress(seed) => {
                self.restart(context, |launch| (launch.is_stressed, launch.seed) = (seed.is_some(), seed.unwrap_or(0)))
            }
            Action::Run(Command::Trust) => self.dialog = Some(Dialog::Trust),
            Action::Run(Command::Stress) => {
                let launch = self.inspector.as_ref().map(|open| &open.session.launch);
                self.dialog =
                    launch.map(|launch| Dialog::Stress(launch.seed.saturating_add(launch.is_stressed.into())));
            }
            Action::Run(Command::Palette) => (self.dialog, self.palette) = (None, Some(CommandPalette::default())),
            Action::Run(Command::Keys) => self.dialog = Some(Dialog::Keys),
            Action::Run(Command::ChooseEditor) => self.dialog = Some(Dialog::Editor(None, None)),
            Action::Run(Command::PauseAt) => self.dialog = Some(Dialog::PauseAt(512.0)),
            Action::Run(Command::Save) => self.ask_where(Saved::Capture),
            Action::Run(Command::SaveScenario) => self.ask_where(Saved::Scenario),
            Action::Run(Command::Act) => self.dialog = Some(Dialog::Act(ActForm::new(0))),
            Action::Run(Command::Edit) => {
                self.inspector.as_ref().and_then(Inspector::line).into_iter().for_each(|line| self.edit(line))
            }
            Action::Edit(line) => self.edit(line),
            Action::Save(what, path) => self.inspector.iter().for_each(|open| open.save(context, what, path.clone())),
            Action::Run(Command::ToggleLight) => {
                self.preferences.light ^= true;
                self.apply_theme(context);
            }
            Action::Run(Command::TogglePauseOnErrors) => {
                self.preferences.pause_on_errors ^= true;
                self.inspector.iter_mut().for_each(|inspector| inspector.replan(self.preferences.pause_on_errors));
            }
            action => {
                self.inspector
                    .iter_mut()
                    .for_each(|inspector| inspector.perform(action.clone(), self.preferences.pause_on_errors));
            }
        }
    }

    fn restart(&mut self, context: &egui::Context, change: impl FnOnce(&mut Launch)) {
        self.inspector = self.inspector.take().map(|mut old| {
            change(&mut old.session.launch);
            old.restart(context)
        });
    }

    fn ask_where(&mut self, what: Saved) {
        self.dialog =
            self.inspector.as_ref().map(|open| Dialog::Save(what, open.usual_path(what).display().to_string()));
    }

    /// Once a project has opened, it names the window and heads the recent list.
    fn note_project(&mut self, context: &egui::Context) {
        let opened = self.inspector.as_ref().and_then(|inspector| inspector.session.project.as_ref());
        let title = opened.map_or("Tenure".to_owned(), |project| format!("{} - Tenure", project.name));
        if title != self.title {
            context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let recent = &mut self.preferences.recent;
        if let Some(project) = opened.filter(|project| !project.path.starts_with(&self.data_folder))
            && recent.first() != Some(&project.path)
        {
            recent.retain(|path| *path != project.path);
            recent.insert(0, project.path.clone());
            recent.truncate(MOST_RECENT);
        }
    }

    fn edit(&mut self, line: Line) {
        let Some(session) = self.inspector.as_ref().map(|inspector| &inspector.session) else { return };
        let Some(root) = session.project.as_ref().and_then(|project| project.root.as_ref()) else { return };
        let (command, path) = (&self.preferences.editor, root.join(&session.capture.sources[line.file].path));
        if let Err(problem) = editor::open(command, &path, line.number) {
            self.dialog = Some(Dialog::Editor(Some(line), (!command.is_empty()).then_some(problem)));
        }
    }

    pub fn poll(&mut self, context: &egui::Context) {
        self.inspector.iter_mut().for_each(|inspector| inspector.poll(context));
        if self.inspector.as_ref().is_some_and(Inspector::was_mended) {
            self.perform(context, Action::Run(Command::Restart));
        }
        self.note_project(context);
    }

    pub fn window_ui(&mut self, ui: &mut Ui) {
        let (context, actions) = (ui.ctx().clone(), Actions::default());
        let script_has_keys = self.inspector.as_ref().is_some_and(|inspector| inspector.input.is_some());
        for command in commands::pressed(
            &context,
            context.text_edit_focused() || script_has_keys || self.dialog.is_some() || self.palette.is_some(),
        ) {
            actions.push(Action::Run(command));
        }
        if let Some(path) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            actions.push(Action::Open(path));
        }

        top_bar::ui(ui, self, &actions);
        match &mut self.inspector {
            Some(inspector) if inspector.session.open_error.is_none() => inspector.ui(ui, &actions),
            failed => {
                let error = failed.as_ref().and_then(|inspector| inspector.session.open_error.as_ref());
                self.start_page.ui(ui, &self.preferences.recent, error, &actions);
            }
        }
        self.dialog.take_if(|dialog| !dialog.ui(&context, &mut self.preferences, self.inspector.as_ref(), &actions));

        self.palette =
            self.palette.take().and_then(|mut palette| palette.ui(&context, self, &actions).then_some(palette));
        for action in actions.into_vec() {
            self.perform(&context, action);
            context.request_repaint();
        }
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that the worker is not held up.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.poll(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.window_ui(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }
}
