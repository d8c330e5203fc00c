//! Turns keys into commands.

use eframe::egui::{self, Event, Key, KeyboardShortcut, Modifiers};

use super::menus;
use crate::ui::scene::commands::Command;

/// A dialog is measured in its first frame, and its field takes the focus in the next.
const FRAMES_UNTIL_FOCUS: u32 = 3;

#[derive(Default)]
pub struct Keys {
    /// What was typed for a field that is still opening, and for how many more frames it is.
    held: Vec<Event>,
    frames_left: u32,
}

fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    // Some layouts need Shift for the digits.
    let is_digit = key.name().starts_with(|letter: char| letter.is_ascii_digit());
    let modifiers = Modifiers { shift: modifiers.shift && !is_digit, ..modifiers };
    let fits = |keys: KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
    menus::all().find(|command| command.shortcut().is_some_and(fits))
}

impl Keys {
    /// Takes the commands' keys out of the input. Plain keys are left alone while something else wants them.
    pub fn pressed(&mut self, context: &egui::Context, keys_are_taken: bool) -> Vec<Command> {
        let mut commands = Vec::new();
        self.frames_left = self.frames_left.saturating_sub(1);
        context.input_mut(|input| {
            if self.frames_left == 0 {
                input.events.splice(..0, self.held.drain(..));
            }
            input.events.retain(|event| {
                if self.frames_left > 0 && matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_)) {
                    self.held.push(event.clone());
                    return false;
                }
                let Event::Key { key, pressed: true, modifiers, .. } = *event else { return true };
                let is_typed = !modifiers.command && !matches!(key, Key::F5 | Key::F9 | Key::F10 | Key::F11);
                let command = command_for(key, modifiers).filter(|_| !is_typed || !keys_are_taken);
                if matches!(command, Some(Command::Palette | Command::Filter | Command::Save | Command::SaveScenario)) {
                    self.frames_left = FRAMES_UNTIL_FOCUS;
                }
                commands.extend(command);
                command.is_none()
            });
        });
        if self.frames_left > 0 {
            context.request_repaint();
        }
        commands
    }
}
