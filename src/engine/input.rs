//! The mouse and the keyboard.

use std::sync::LazyLock;

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Mouse,
    Keyboard,
}

const MOUSE_BUTTONS: [&str; 5] = ["left", "right", "middle", "extra_1", "extra_2"];
const MOUSE_AXES: [&str; 3] = ["mouse", "wheel", "cursor"];
const NAMED_KEYS: &str = "space,enter,esc,tab,backspace,up,down,left,right,left shift,right shift,left ctrl,\
    right ctrl,left alt,right alt,page up,page down,home,end,insert,delete,caps lock,num lock,scroll lock,\
    pause,print screen,left win,right win,numpad +,numpad -,numpad *,numpad /,numpad .,numpad enter";

static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let characters = ('a'..='z').chain('0'..='9').map(String::from);
    let function_keys = (1..=24).map(|number| format!("f{number}"));
    let numpad = (0..=9).map(|number| format!("numpad {number}"));
    characters.chain(NAMED_KEYS.split(',').map(str::to_owned)).chain(function_keys).chain(numpad).collect()
});

impl Device {
    pub fn button_name(self, id: usize) -> Option<&'static str> {
        match self {
            Self::Mouse => MOUSE_BUTTONS.get(id).copied(),
            Self::Keyboard => KEYS.get(id).map(String::as_str),
        }
    }

    pub fn buttons(self) -> impl Iterator<Item = &'static str> {
        (0..).map_while(move |id| self.button_name(id))
    }

    pub fn button_id(self, name: &str) -> Option<usize> {
        let name = if name == "escape" { "esc" } else { name };
        self.buttons().position(|button| button.eq_ignore_ascii_case(name))
    }

    pub fn axes(self) -> &'static [&'static str] {
        match self {
            Self::Mouse => &MOUSE_AXES,
            Self::Keyboard => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Button {
        device: Device,
        name: String,
        down: bool,
    },
    /// In pixels from the bottom left corner.
    Cursor([f32; 2]),
    Wheel([f32; 2]),
}

/// Button ids, in the order they changed.
#[derive(Default)]
pub struct Buttons {
    pub down: Vec<usize>,
    pub pressed: Vec<usize>,
    pub released: Vec<usize>,
}

#[derive(Default)]
pub struct Input {
    buttons: [Buttons; 2],
    axes: [Vec3; MOUSE_AXES.len()],
    next: Vec<InputEvent>,
}

impl Input {
    /// The event takes effect when the next frame begins.
    pub fn queue(&mut self, event: InputEvent) {
        if matches!(event, InputEvent::Cursor(_)) {
            self.next.pop_if(|last| matches!(last, InputEvent::Cursor(_)));
        }
        self.next.push(event);
    }

    pub fn begin_frame(&mut self) {
        for buttons in &mut self.buttons {
            buttons.pressed.clear();
            buttons.released.clear();
        }
        let [moved, wheel, cursor] = &mut self.axes;
        (*moved, *wheel) = (Vec3::ZERO, Vec3::ZERO);
        for event in self.next.drain(..) {
            match event {
                InputEvent::Wheel([x, y]) => *wheel += Vec3::new(x, y, 0.0),
                InputEvent::Cursor([x, y]) => {
                    let before = std::mem::replace(cursor, Vec3::new(x, y, 0.0));
                    *moved += *cursor - before;
                }
                InputEvent::Button { device, name, down } => {
                    if let Some(id) = device.button_id(&name) {
                        self.buttons[device as usize].set(id, down);
                    }
                }
            }
        }
    }

    pub fn buttons(&self, device: Device) -> &Buttons {
        &self.buttons[device as usize]
    }

    pub fn axis(&self, device: Device, id: usize) -> Vec3 {
        if id < device.axes().len() { self.axes[id] } else { Vec3::ZERO }
    }
}

impl Buttons {
    fn set(&mut self, id: usize, down: bool) {
        match (self.down.contains(&id), down) {
            (false, true) => {
                self.down.push(id);
                self.pressed.push(id);
            }
            (true, false) => {
                self.down.retain(|other| *other != id);
                self.released.push(id);
            }
            _ => {}
        }
    }
}
