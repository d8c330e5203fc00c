//! The command palette: type a few letters of a command, a finding or a sample.

use eframe::egui::{self, Key, Modifiers, Ui};

use super::menus;
use super::workspace::Workspace;
use crate::text::words;
use crate::ui::scene::commands::Command;
use crate::ui::scene::{Action, Actions, Selection};
use crate::ui::{samples, widgets};

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct CommandPalette {
    typed: String,
    chosen: usize,
}

struct Choice {
    name: String,
    remark: String,
    action: Action,
}

/// What can be done just now.
fn choices(workspace: &Workspace, context: &egui::Context) -> Vec<Choice> {
    let commands = menus::all().filter(|command| *command != Command::Palette && workspace.can(*command));
    let command =
        |it: Command| Choice { name: it.name().to_owned(), remark: it.keys(context), action: Action::Run(it) };
    let mut choices: Vec<Choice> = commands.map(command).collect();
    for capture in workspace.inspector.iter().map(|open| &open.session.capture) {
        choices.extend(capture.ranked_findings().into_iter().map(|(id, finding)| Choice {
            name: format!("{}, {}", finding.diagnosis.title, capture.sources.short_label(finding.at.site)),
            remark: finding.diagnosis.rule.to_owned(),
            action: Action::Select(Selection::Finding(id)),
        }));
    }
    let choice = |name, remark: &str, action| Choice { name, remark: remark.to_owned(), action };
    let recent = workspace.preferences.recent.iter();
    choices.extend(recent.map(|path| choice(path.display().to_string(), "recent", Action::Open(path.clone()))));
    choices.extend(samples::all().enumerate().map(|(index, it)| choice(it.title, "sample", Action::OpenSample(index))));
    choices
}

impl CommandPalette {
    /// Those with every word that was typed. What starts with it comes first.
    fn matches(&self, mut choices: Vec<Choice>) -> Vec<Choice> {
        let typed = self.typed.trim().to_lowercase();
        choices.retain(|choice| {
            let text = format!("{} {}", choice.name, choice.remark).to_lowercase();
            typed.split_whitespace().all(|word| text.contains(word))
        });
        choices.sort_by_key(|choice| !choice.name.to_lowercase().starts_with(&typed));
        choices
    }

    /// Gives whether it stays open.
    pub fn ui(&mut self, context: &egui::Context, workspace: &Workspace, actions: &Actions) -> bool {
        let id = egui::Id::unique("palette");
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        let modal = egui::Modal::new(id).area(area).show(context, |ui| self.contents_ui(ui, workspace));
        let stays_open = !modal.should_close() && modal.inner.is_none();
        if let Some(action) = modal.inner {
            actions.push(action);
        }
        stays_open
    }

    fn contents_ui(&mut self, ui: &mut Ui, workspace: &Workspace) -> Option<Action> {
        ui.set_width(520.0);
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [up, down, enter] = keys.map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = egui::TextEdit::singleline(&mut self.typed).hint_text("Type a command, a finding or a sample");
        let field = ui.add(field.margin(egui::vec2(8.0, 6.0)).desired_width(f32::INFINITY));
        widgets::name(&field, "Search the commands");
        field.request_focus();
        let mut matches = self.matches(choices(workspace, ui.ctx()));
        if matches.is_empty() {
            ui.weak("Nothing matches.");
            return None;
        }
        let moved = self.chosen + usize::from(down) + usize::from(up) * (matches.len() - 1);
        self.chosen = if field.changed() { 0 } else { moved % matches.len() };
        let mut picked = enter.then_some(self.chosen);
        for (place, choice) in
            matches.iter().enumerate().skip((self.chosen + 1).saturating_sub(MOST_SHOWN)).take(MOST_SHOWN)
        {
            let button = egui::Button::selectable(place == self.chosen, words::printable(&choice.name));
            let button =
                button.shortcut_text(&choice.remark).truncate().min_size(egui::vec2(ui.available_width(), 22.0));
            picked = ui.add(button).clicked().then_some(place).or(picked);
        }
        picked.map(|place| matches.swap_remove(place).action)
    }
}
