//! The application: which project is open, what persists, and the commands that need no project.

use std::path::PathBuf;

use eframe::egui::{self, Theme, Ui};

use super::act::ActForm;
use super::dialogs::Dialog;
use super::dock::Arrangement;
use super::inspector::{Inspector, pause_on};
use super::keys::Keys;
use super::palette::CommandPalette;
use super::start_page::StartPage;
use super::workspace::{Preferences, Workspace};
use super::{editor, top_bar};
use crate::capture::{Line, format};
use crate::runner::Launch;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Actions, Saved};
use crate::ui::{samples, theme};

/// Apart from the preferences, so that a layout which cannot be read loses nothing else.
const LAYOUT_KEY: &str = "layout";
const MOST_RECENT: usize = 8;

pub struct App {
    pub workspace: Workspace,
    start_page: StartPage,
    data_folder: PathBuf,
    dialog: Option<Dialog>,
    palette: Option<CommandPalette>,
    title: String,
    keys: Keys,
}

impl App {
    pub fn restore(
        context: &egui::Context,
        storage: Option<&dyn eframe::Storage>,
        data_folder: PathBuf,
        launch: Option<Launch>,
    ) -> Self {
        let preferences = storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default();
        let layout = storage.and_then(|storage| eframe::get_value(storage, LAYOUT_KEY));
        Self::new(context, preferences, layout.map(Arrangement::restore).unwrap_or_default(), data_folder, launch)
    }

    fn new(
        context: &egui::Context,
        preferences: Preferences,
        arrangement: Arrangement,
        data_folder: PathBuf,
        launch: Option<Launch>,
    ) -> Self {
        let (start_page, title) = (StartPage::default(), String::new());
        let inspector = launch.map(|launch| Inspector::start(context, launch));
        let app = Self {
            workspace: Workspace { inspector, preferences, arrangement },
            start_page,
            data_folder,
            dialog: None,
            palette: None,
            title,
            keys: Keys::default(),
        };
        theme::install(context);
        app.apply_theme(context);
        app
    }

    fn apply_theme(&self, context: &egui::Context) {
        context.set_theme(if self.workspace.preferences.light { Theme::Light } else { Theme::Dark });
    }

    fn open(&mut self, context: &egui::Context, path: PathBuf) {
        self.start_page.problem = None;
        self.workspace.inspector = Some(Inspector::start(context, Launch { path, ..Launch::default() }));
    }

    fn perform(&mut self, context: &egui::Context, action: Action) {
        match action {
            Action::Run(command) if !self.workspace.can(command) => {}
            Action::Open(path) => self.open(context, path),
            Action::OpenSample(index) => match samples::unpack(index, &self.data_folder) {
                Ok(path) => self.open(context, path),
                Err(error) => self.start_page.problem = Some(format!("{}: {error}", self.data_folder.display())),
            },
            Action::Run(Command::OpenFolder) => {
                if let Some(path) = rfd::FileDialog::new().pick_folder() {
                    self.open(context, path);
                }
            }
            Action::Run(Command::OpenFile) => {
                let dialog = rfd::FileDialog::new().add_filter(
                    "Scripts, projects and captures",
                    &["lua", "mod", "ini", "stingray_project", "uproject", format::EXTENSION],
                );
                if let Some(path) = dialog.pick_file() {
                    self.open(context, path);
                }
            }
            Action::Run(Command::Close) => self.workspace.inspector = None,
            Action::Run(Command::Quit) => context.send_viewport_cmd(egui::ViewportCommand::Close),
            Action::Run(Command::Restart) => self.restart(context, |_| ()),
            Action::Run(Command::RestartToHere) => {
                let pause_on = pause_on(self.workspace.preferences.pause_on_errors);
                self.workspace.inspector =
                    self.workspace.inspector.take().map(|old| old.restart_to_here(context, pause_on));
            }
            Action::Run(Command::ToggleSingleView) => self.workspace.arrangement.is_single ^= true,
            Action::Run(Command::ResetLayout) => self.workspace.arrangement = Arrangement::default(),
            Action::EditBreakpoint(breakpoint) => self.dialog = Some(Dialog::Breakpoint(breakpoint)),
            Action::Trust(is_trusted) => self.restart(context, |launch| launch.is_trusted = is_trusted),
            Action::Replay(lead) => {
                let old = self.workspace.inspector.take();
                self.workspace.inspector = old.map(|old| old.replay(context, lead.map(|lead| *lead)));
            }
            Action::Stress(seed) => {
                self.restart(context, |launch| (launch.is_stressed, launch.seed) = (seed.is_some(), seed.unwrap_or(0)))
            }
            Action::Run(Command::Trust) => self.dialog = Some(Dialog::Trust),
            Action::Run(Command::Stress) => {
                let launch = self.workspace.inspector.as_ref().map(|open| &open.session.launch);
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
                if let Some(line) = self.workspace.inspector.as_ref().and_then(Inspector::line) {
                    self.edit(line);
                }
            }
            Action::Edit(line) => self.edit(line),
            Action::Save(what, path) => {
                if let Some(open) = &self.workspace.inspector {
                    open.save(context, what, path.clone());
                }
            }
            Action::Run(Command::ToggleLight) => {
                self.workspace.preferences.light ^= true;
                self.apply_theme(context);
            }
            Action::Run(Command::TogglePauseOnErrors) => {
                self.workspace.preferences.pause_on_errors ^= true;
                if let Some(inspector) = &mut self.workspace.inspector {
                    inspector.replan(self.workspace.preferences.pause_on_errors);
                }
            }
            action => {
                if let Some(inspector) = &mut self.workspace.inspector {
                    inspector.perform(action.clone(), self.workspace.preferences.pause_on_errors);
                }
            }
        }
    }

    fn restart(&mut self, context: &egui::Context, change: impl FnOnce(&mut Launch)) {
        self.workspace.inspector = self.workspace.inspector.take().map(|mut old| {
            change(&mut old.session.launch);
            old.restart(context)
        });
    }

    fn ask_where(&mut self, what: Saved) {
        self.dialog = self
            .workspace
            .inspector
            .as_ref()
            .map(|open| Dialog::Save(what, open.usual_path(what).display().to_string()));
    }

    /// Once a project has opened, it names the window and heads the recent list.
    fn note_project(&mut self, context: &egui::Context) {
        let opened = self.workspace.inspector.as_ref().and_then(|inspector| inspector.session.project.as_ref());
        let title = opened.map_or("Tenure".to_owned(), |project| format!("{} - Tenure", project.name));
        if title != self.title {
            context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let recent = &mut self.workspace.preferences.recent;
        if let Some(project) = opened.filter(|project| !project.path.starts_with(&self.data_folder))
            && recent.first() != Some(&project.path)
        {
            recent.retain(|path| *path != project.path);
            recent.insert(0, project.path.clone());
            recent.truncate(MOST_RECENT);
        }
    }

    fn edit(&mut self, line: Line) {
        let Some(session) = self.workspace.inspector.as_ref().map(|inspector| &inspector.session) else { return };
        let Some(root) = session.project.as_ref().and_then(|project| project.root.as_ref()) else { return };
        let (command, path) = (&self.workspace.preferences.editor, root.join(&session.capture.sources[line.file].path));
        if let Err(problem) = editor::open(command, &path, line.number) {
            self.dialog = Some(Dialog::Editor(Some(line), (!command.is_empty()).then_some(problem)));
        }
    }

    pub fn poll(&mut self, context: &egui::Context) {
        if let Some(inspector) = &mut self.workspace.inspector {
            inspector.poll(context, self.workspace.preferences.pause_on_errors);
        }
        if self.workspace.inspector.as_ref().is_some_and(Inspector::was_mended) {
            self.perform(context, Action::Run(Command::Restart));
        }
        self.note_project(context);
    }

    pub fn window_ui(&mut self, ui: &mut Ui) {
        let (context, actions) = (ui.ctx().clone(), Actions::default());
        let script_has_keys = self.workspace.inspector.as_ref().is_some_and(|inspector| inspector.input.is_some());
        for command in self.keys.pressed(
            &context,
            context.text_edit_focused() || script_has_keys || self.dialog.is_some() || self.palette.is_some(),
        ) {
            actions.push(Action::Run(command));
        }
        if let Some(path) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            actions.push(Action::Open(path));
        }

        top_bar::ui(ui, &self.workspace, &actions);
        match &mut self.workspace.inspector {
            Some(inspector) if inspector.session.open_error.is_none() => {
                inspector.ui(ui, &mut self.workspace.arrangement, &actions)
            }
            failed => {
                let error = failed.as_ref().and_then(|inspector| inspector.session.open_error.as_ref());
                self.start_page.ui(ui, &self.workspace.preferences.recent, error, &actions);
            }
        }
        self.dialog.take_if(|dialog| {
            !dialog.ui(&context, &mut self.workspace.preferences, self.workspace.inspector.as_ref(), &actions)
        });

        self.palette = self
            .palette
            .take()
            .and_then(|mut palette| palette.ui(&context, &self.workspace, &actions).then_some(palette));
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
        eframe::set_value(storage, eframe::APP_KEY, &self.workspace.preferences);
        eframe::set_value(storage, LAYOUT_KEY, &self.workspace.arrangement.tree);
    }
}
