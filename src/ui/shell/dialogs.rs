//! The small windows that ask for something: where to save, which editor, what to pause at.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, Ui};

use super::act::ActForm;
use super::inspector::Inspector;
use super::workspace::Preferences;
use super::{editor, menus};
use crate::capture::{Line, format};
use crate::rules;
use crate::runner::{Breakpoint, Stop};
use crate::text::words;
use crate::ui::scene::{Action, Actions, Saved};
use crate::ui::widgets;

pub enum Dialog {
    Keys,
    /// A file dialog can fail without a word, so the path can be typed.
    Save(Saved, String),
    Act(ActForm),
    /// The line to open once it is chosen, and why the last choice failed.
    Editor(Option<Line>, Option<String>),
    /// In KiB.
    PauseAt(f64),
    Breakpoint(Breakpoint),
    Trust,
    /// The seed.
    Stress(u32),
}

impl Dialog {
    /// Gives whether it stays open.
    pub fn ui(
        &mut self,
        context: &egui::Context,
        preferences: &mut Preferences,
        inspector: Option<&Inspector>,
        actions: &Actions,
    ) -> bool {
        let modal =
            egui::Modal::new(egui::Id::unique("dialog").with(std::mem::discriminant(self))).show(context, |ui| {
                ui.set_width(match self {
                    Self::Keys => 720.0,
                    Self::Act(_) => 600.0,
                    _ => 460.0,
                });
                let is_done = egui::Frame::new().inner_margin(10).show(ui, |ui| match self {
                    Self::Keys => keys_ui(ui),
                    Self::Trust => inspector.is_none_or(|open| trust_ui(ui, open.session.launch.is_trusted, actions)),
                    Self::Stress(seed) => {
                        inspector.is_none_or(|open| stress_ui(ui, seed, open.session.launch.is_stressed, actions))
                    }
                    Self::Breakpoint(breakpoint) => breakpoint_ui(ui, breakpoint, actions),
                    Self::Save(what, path) => save_ui(ui, *what, path, actions),
                    Self::Act(form) => inspector.is_none_or(|inspector| act_ui(ui, form, inspector, actions)),
                    Self::Editor(line, problem) => {
                        editor_ui(ui, &mut preferences.editor, *line, problem.as_deref(), actions)
                    }
                    Self::PauseAt(kib) => inspector.is_none_or(|inspector| pause_at_ui(ui, inspector, kib, actions)),
                });
                is_done.inner
            });
        !modal.should_close() && !modal.inner
    }
}

/// Gives whether it was closed.
fn title_ui(ui: &mut Ui, title: &str) -> bool {
    let mut is_closed = false;
    widgets::heading_ui(ui, title, |ui| is_closed = ui.button("Close").on_hover_text("Esc").clicked());
    ui.add_space(4.0);
    is_closed
}

/// Gives whether Enter was pressed in it.
fn field_ui(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let field = ui.add(egui::TextEdit::singleline(text).margin(egui::vec2(6.0, 5.0)).desired_width(f32::INFINITY));
    widgets::name(&field, name);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    is_entered
}

/// Gives whether it was clicked.
fn action_ui(ui: &mut Ui, name: &str, action: Action, actions: &Actions) -> bool {
    ui.button(name).clicked().then(|| actions.push(action)).is_some()
}

fn trust_ui(ui: &mut Ui, is_trusted: bool, actions: &Actions) -> bool {
    let is_closed = title_ui(ui, if is_trusted { "This project is trusted" } else { "Trust this project?" });
    ui.label("Trusted scripts can run programs, load native code, and read or change any of your files.");
    ui.weak("Trust only what you wrote or have read. It lasts until you close the project.");
    ui.add_space(4.0);
    let name = if is_trusted { "Restart in the sandbox" } else { "Trust it and restart" };
    action_ui(ui, name, Action::Trust(!is_trusted), actions) || is_closed
}

fn stress_ui(ui: &mut Ui, seed: &mut u32, is_stressed: bool, actions: &Actions) -> bool {
    let is_closed = title_ui(ui, "Run under stress");
    ui.label("Loads come late and out of order, and garbage is collected at every chance.");
    ui.weak("Each seed is another run. tenure check --stress tries several, and prints the seed of each finding.");
    ui.add_space(4.0);
    let buttons = ui.horizontal(|ui| {
        let label = ui.label("Seed");
        ui.add(egui::DragValue::new(seed)).labelled_by(label.id);
        action_ui(ui, "Restart under stress", Action::Stress(Some(*seed)), actions)
            || is_stressed && action_ui(ui, "Restart without", Action::Stress(None), actions)
    });
    buttons.inner || is_closed
}

fn breakpoint_ui(ui: &mut Ui, breakpoint: &mut Breakpoint, actions: &Actions) -> bool {
    let is_closed = title_ui(ui, &format!("Breakpoint on line {}", breakpoint.line));
    ui.weak("Only if this Lua is true there, such as i == 7:");
    let is_entered = field_ui(ui, "Condition", &mut breakpoint.condition);
    let buttons = ui.horizontal(|ui| {
        let mut first = breakpoint.skips.saturating_add(1);
        ui.label("Stop from hit");
        widgets::name(&ui.add(egui::DragValue::new(&mut first).range(1..=u32::MAX)), "First hit");
        breakpoint.skips = first - 1;
        ui.button("Set").clicked() || is_entered
    });
    if buttons.inner {
        actions.push(Action::SetBreakpoint(Breakpoint {
            condition: breakpoint.condition.trim().to_owned(),
            ..breakpoint.clone()
        }));
    }
    buttons.inner || is_closed
}

fn keys_ui(ui: &mut Ui) -> bool {
    let is_closed = title_ui(ui, "Keys");
    let keys = menus::all().map(|command| (command.name(), command.keys(ui.ctx())));
    let pointer = [
        ("Next or previous row", "Down, Up".to_owned()),
        ("Reach any link or button", "Tab, then Enter".to_owned()),
        ("Zoom a chart", "Ctrl+wheel".to_owned()),
        ("Pan a chart", "Shift+wheel".to_owned()),
    ];
    let keys: Vec<_> = keys.filter(|(_, keys)| !keys.is_empty()).chain(pointer).collect();
    let grid = |ui: &mut Ui| {
        egui::Grid::new("keys").spacing([18.0, 0.0]).show(ui, |ui| {
            let half = keys.len().div_ceil(2);
            for row in 0..half {
                for (name, keys) in keys.iter().skip(row).step_by(half) {
                    ui.label(*name);
                    ui.weak(keys);
                }
                ui.end_row();
            }
        })
    };
    egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 120.0).show(ui, grid);
    is_closed
}

fn act_ui(ui: &mut Ui, form: &mut ActForm, inspector: &Inspector, actions: &Actions) -> bool {
    let is_closed = title_ui(ui, "Act on the game");
    form.ui(ui, inspector, actions);
    ui.weak("File > Save as scenario keeps all that you did, to play it again.");
    is_closed
}

fn save_ui(ui: &mut Ui, what: Saved, typed: &mut String, actions: &Actions) -> bool {
    let (title, contents, extension) = match what {
        Saved::Capture => {
            ("Save capture", "The file holds the run so far and the text of its scripts.", format::EXTENSION)
        }
        Saved::Scenario => {
            ("Save as scenario", "The file does again what you did by hand. Keep it in the project.", "lua")
        }
    };
    let is_closed = title_ui(ui, title);
    ui.weak(contents);
    let is_entered = field_ui(ui, "Save as", typed);
    let mut path = PathBuf::from(typed.trim().trim_matches('"'));
    if path.extension().is_none() {
        path.set_extension(extension);
    }
    let buttons = ui.horizontal(|ui| {
        let is_chosen = ui.button(if path.exists() { "Replace" } else { "Save" }).clicked() || is_entered;
        let browse = || {
            let dialog = rfd::FileDialog::new().add_filter(extension, &[extension]);
            let dialog = dialog.set_directory(path.parent().unwrap_or(Path::new(".")));
            dialog.set_file_name(path.file_name().unwrap_or_default().to_string_lossy()).save_file()
        };
        ui.button("Browse…").clicked().then(browse).flatten().or(is_chosen.then(|| path.clone()))
    });
    buttons.inner.map(|path| actions.push(Action::Save(what, path))).is_some() || is_closed
}

fn editor_ui(ui: &mut Ui, command: &mut String, line: Option<Line>, problem: Option<&str>, actions: &Actions) -> bool {
    let is_closed = title_ui(ui, "Your editor");
    ui.horizontal_wrapped(|ui| {
        for (name, known) in editor::KNOWN {
            ui.selectable_value(command, known.to_owned(), name);
        }
    });
    let is_entered = field_ui(ui, "Command", command);
    ui.weak("{file} and {line} are filled in. Put a program's path in double quotes if it has spaces.");
    if let Some(problem) = problem {
        ui.colored_label(ui.visuals().error_fg_color, problem);
    }
    let is_chosen = ui.button(if line.is_some() { "Open" } else { "Done" }).clicked() || is_entered;
    if let Some(line) = line.filter(|_| is_chosen) {
        actions.push(Action::Edit(line));
    }
    is_chosen || is_closed
}

fn pause_at_ui(ui: &mut Ui, inspector: &Inspector, kib: &mut f64, actions: &Actions) -> bool {
    let is_closed = title_ui(ui, "Pause at");
    ui.weak("To stop at a line, click its number in Source. To stop at a handle's death, select the handle.");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label("The temp buffer rising to");
        ui.add(egui::DragValue::new(kib).range(0.01..=1_048_576.0).suffix(" KiB"));
        let stop = Stop::Buffer((*kib * 1024.0) as u32);
        if ui.add_enabled(!inspector.stops.contains(&stop), egui::Button::new("Add")).clicked() {
            actions.push(Action::ToggleStop(stop));
        }
    });
    ui.add_space(6.0);
    ui.label("Every occurrence of");
    egui::Grid::new("rules").show(ui, |ui| {
        for row in rules::ALL.chunks(3) {
            for rule in row {
                let mut is_on = inspector.stops.contains(&Stop::Rule(rule.id));
                if widgets::checkbox_ui(ui, &mut is_on, rule.id)
                    .on_hover_text(words::printable(rule.explanation))
                    .changed()
                {
                    actions.push(Action::ToggleStop(Stop::Rule(rule.id)));
                }
            }
            ui.end_row();
        }
    });
    is_closed
}
