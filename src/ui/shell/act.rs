//! The form for doing by hand what a scenario can do.

use Field::{Lua, Text};
use eframe::egui::{self, Key, RichText, Ui};

use super::inspector::Inspector;
use crate::capture::Capture;
use crate::syntax::quote;
use crate::text::words;
use crate::ui::scene::{Action, Actions};
use crate::ui::widgets;

#[derive(Clone, Copy)]
enum Field {
    /// Its label, and an example.
    Text(&'static str, &'static str),
    /// Its label, and what it starts with.
    Lua(&'static str, &'static str),
}

const BUTTON: Field = Text("Button", "space, Mouse.left or Pad1.a");
const LOAD: Field = Text("Package or asset", "packages/forest");

/// Each with its line, in which every `$` stands for a field.
const VERBS: [(&str, &str, &[Field]); 15] = [
    ("Spawn a unit", "spawn($, $)", &[Text("Resource", "units/rat"), Lua("Position", "Vector3(0, 0, 0)")]),
    (
        "Destroy a unit",
        "destroy(unit($, $))",
        &[Text("Name or resource", "units/rat"), Lua("Which, oldest first", "1")],
    ),
    ("Release a world", "release_world($)", &[Lua("Which, oldest first", "1")]),
    ("Tap a button", "tap($)", &[BUTTON]),
    ("Hold a button", "press($)", &[BUTTON]),
    ("Let a button go", "release($)", &[BUTTON]),
    ("Move an axis", "move_axis($, $, $)", &[Text("Axis", "Pad1.left or Mouse.wheel"), Lua("x", "0"), Lua("y", "1")]),
    ("Move the cursor", "move_cursor($, $)", &[Lua("x", "640"), Lua("y", "360")]),
    ("Hold a load back", "hold_load($)", &[LOAD]),
    ("Let a load finish", "finish_load($)", &[LOAD]),
    (
        "Answer a call",
        "on_call($, function(...) $ end)",
        &[Text("Function", "Unit.flow_event"), Lua("Answer", "print(...)")],
    ),
    (
        "Call a Flow callback",
        "flow($, $)",
        &[Text("Node or function", "ProjectFlowCallbacks.example"), Lua("Inputs", "{}")],
    ),
    ("Call a function", "call($, $)", &[Text("Function", "Game.player:jump"), Lua("Arguments", "")]),
    ("Reload a script", "reload($)", &[Text("File", "scripts/player.lua")]),
    ("Set a mark", "mark($)", &[Text("Name", "the boss appears")]),
];

pub struct ActForm {
    verb: usize,
    typed: Vec<String>,
    /// How many lines had been printed when the last one was sent.
    printed: Option<usize>,
}

impl ActForm {
    pub fn new(verb: usize) -> Self {
        let start = |field: &Field| if let Lua(_, start) = field { (*start).to_owned() } else { String::new() };
        Self { verb, typed: VERBS[verb].2.iter().map(start).collect(), printed: None }
    }

    fn line(&self) -> String {
        let (_, template, fields) = VERBS[self.verb];
        let (mut line, mut pieces) = (String::new(), template.split('$'));
        for ((field, typed), piece) in fields.iter().zip(&self.typed).zip(pieces.by_ref()) {
            match field {
                Lua(..) if typed.trim().is_empty() => line += piece.trim_end_matches(", "),
                Lua(..) => line += &format!("{piece}{}", typed.trim()),
                Text(..) => line += &format!("{piece}{}", quote(typed.trim())),
            }
        }
        line + pieces.next().unwrap_or_default()
    }

    pub fn ui(&mut self, ui: &mut Ui, inspector: &Inspector, actions: &Actions) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(150.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                for (verb, (title, ..)) in VERBS.into_iter().enumerate() {
                    if ui.selectable_label(self.verb == verb, title).clicked() {
                        *self = Self::new(verb);
                    }
                }
            });
            ui.vertical(|ui| self.fields_ui(ui, &inspector.session.capture, actions));
        });
    }

    fn fields_ui(&mut self, ui: &mut Ui, capture: &Capture, actions: &Actions) {
        let mut is_entered = false;
        for (field, typed) in VERBS[self.verb].2.iter().zip(&mut self.typed) {
            let (Text(label, _) | Lua(label, _)) = *field;
            let edit = egui::TextEdit::singleline(typed);
            let edit = if let Text(_, example) = field {
                edit.hint_text(*example)
            } else {
                edit.code_editor().lock_focus(false)
            };
            ui.weak(label);
            let response = ui.add(edit.margin(egui::vec2(6.0, 5.0)).desired_width(f32::INFINITY));
            widgets::name(&response, &format!("{label} field"));
            is_entered |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        }
        ui.add_space(6.0);
        ui.label(RichText::new(words::printable(&self.line())).monospace());
        if ui.button("Do it").clicked() || is_entered {
            self.printed = Some(capture.output.len());
            actions.push(Action::Act(self.line()));
        }
        let answer = self.printed.map(|printed| capture.output.range(printed..capture.output.len()));
        match answer.and_then(|mut lines| lines.next_back()) {
            Some(line) if line.text.starts_with("error: ") => {
                drop(ui.colored_label(ui.visuals().error_fg_color, words::printable(&line.text)))
            }
            Some(line) => drop(ui.weak(format!("Done after frame {}. Input counts from the next.", line.frame))),
            None => {}
        }
    }
}
