//! Sends the real mouse and keyboard to the script.

use eframe::egui::{self, Event, Key, PointerButton};

use crate::runner::{Command, Device, InputEvent, Session};

#[derive(Default)]
pub struct ScriptInput {
    held: Vec<(Device, String)>,
}

impl ScriptInput {
    pub fn forward(&mut self, context: &egui::Context, session: &mut Session) {
        let (events, modifiers, height) =
            context.input(|input| (input.events.clone(), input.modifiers, input.content_rect().height()));
        for (name, down) in
            [("left shift", modifiers.shift), ("left ctrl", modifiers.ctrl), ("left alt", modifiers.alt)]
        {
            self.set(session, Device::Keyboard, name, down);
        }
        for event in events {
            match event {
                Event::Key { key, pressed, .. } => self.set(session, Device::Keyboard, &key_name(key), pressed),
                Event::PointerButton { button, pressed, .. } => {
                    self.set(session, Device::Mouse, button_name(button), pressed)
                }
                Event::PointerMoved(at) => session.send(Command::Input(InputEvent::Cursor([at.x, height - at.y]))),
                Event::MouseWheel { delta, .. } => {
                    let notches = [delta.x, delta.y].map(|turn| turn.clamp(-1.0, 1.0));
                    session.send(Command::Input(InputEvent::wheel(notches)));
                }
                _ => {}
            }
        }
    }

    pub fn release_all(mut self, session: &mut Session) {
        for (device, name) in self.held.clone() {
            self.set(session, device, &name, false);
        }
    }

    fn set(&mut self, session: &mut Session, device: Device, name: &str, down: bool) {
        let button = (device, name.to_owned());
        if self.held.contains(&button) != down {
            self.held.retain(|held| *held != button);
            if down {
                self.held.push(button);
            }
            session.send(Command::Input(InputEvent::Button { device, name: name.to_owned(), down }));
        }
    }
}

fn key_name(key: Key) -> String {
    key.name().to_lowercase().replace("page", "page ")
}

fn button_name(button: PointerButton) -> &'static str {
    match button {
        PointerButton::Primary => "left",
        PointerButton::Secondary => "right",
        PointerButton::Middle => "middle",
        PointerButton::Extra1 => "extra_1",
        PointerButton::Extra2 => "extra_2",
    }
}
