//! A mod's hook: how its calls went, and a form that fires it.

use eframe::egui::{self, Key, Ui};

use super::parts::{fact_ui, facts_ui, section_ui, text_fact_ui, title_ui};
use crate::capture::{Hook, HookKind, Site};
use crate::syntax::quote;
use crate::text::words;
use crate::ui::scene::{Action, Scene, Selection};
use crate::ui::widgets::{self, tree};

const MOST_LINES: usize = 40;

pub fn ui(ui: &mut Ui, scene: &Scene, hook: &Hook) {
    let state = scene.capture.hook_state(hook, scene.frame);
    title_ui(ui, &hook.name, scene.palette.strong, hook.kind.name());
    facts_ui(ui, "hook", |ui| {
        text_fact_ui(ui, "mod", words::printable(&hook.owner));
        if hook.site != Site::ENGINE {
            fact_ui(ui, "defined at", |ui| widgets::site_link_ui(ui, scene, hook.site));
        }
        fact_ui(ui, "outcome", |ui| drop(ui.colored_label(scene.palette.hook_state(state), state.name())));
        if let Some(frame) = hook.finished.filter(|frame| *frame <= scene.frame) {
            fact_ui(ui, "first ran to its end", |ui| {
                widgets::frame_link_ui(ui, scene, format!("frame {frame}"), frame)
            });
        }
    });
    if let Some((id, finding)) = scene.capture.hook_stop(hook, scene.frame) {
        section_ui(ui, "Cut short by");
        if ui.link(words::printable(&finding.diagnosis.message)).clicked() {
            scene.select(Selection::Finding(id));
        }
    }
    if scene.is_live && hook.kind != HookKind::Load {
        form_ui(ui, scene, hook);
    }
}

/// The line of a scenario that fires it.
fn line(hook: &Hook, typed: &[String]) -> String {
    let given = hook.parameters.iter().zip(typed).filter(|(_, lua)| !lua.trim().is_empty());
    let arguments: Vec<String> = given.map(|(name, lua)| format!("{name} = {}", lua.trim())).collect();
    let table = if arguments.is_empty() { String::new() } else { format!(", {{ {} }}", arguments.join(", ")) };
    format!("fire({}{table})", quote(&hook.name))
}

fn form_ui(ui: &mut Ui, scene: &Scene, hook: &Hook) {
    section_ui(ui, "Fire it");
    // With how many lines had been printed when it was last fired.
    let id = ui.scope_id().with(("arguments", &hook.name));
    let (mut typed, mut printed): (Vec<String>, Option<usize>) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    typed.resize(hook.parameters.len(), String::new());
    let mut is_entered = false;
    if !typed.is_empty() {
        ui.weak("Each is Lua, such as player_unit(), enemy_unit() or Vector3(0, 0, 1).");
    }
    for (name, lua) in hook.parameters.iter().zip(&mut typed) {
        fact_ui(ui, name, |ui| {
            let field = ui.add(egui::TextEdit::singleline(lua).code_editor().lock_focus(false).hint_text("made up"));
            widgets::name(&field, &format!("{name} argument"));
            is_entered |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
    }
    let output = &scene.capture.output;
    if ui.button("Fire").clicked() || is_entered {
        printed = Some(output.len());
        scene.actions.push(Action::Act(line(hook, &typed)));
    }
    let lines = printed.map_or(0..0, |first| first.clamp(output.first(), output.len())..output.len());
    let frame = output.get(lines.start).map(|line| line.frame);
    for place in lines.take_while(|place| Some(output[*place].frame) == frame).take(MOST_LINES) {
        let text = &output[place].text;
        let colour = match text {
            _ if text.starts_with("error: ") => scene.palette.error,
            _ if text.starts_with("It ran to its end") => scene.palette.good,
            _ => scene.palette.text,
        };
        ui.label(egui::RichText::new(words::printable(text)).monospace().color(colour));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for row in tree::printed_rows(scene, place).iter().take(MOST_LINES) {
                tree::row_ui(ui, scene, row, ui.available_width());
            }
        });
    }
    ui.data_mut(|data| data.insert_temp(id, (typed, printed)));
}
