//! The mouse, the keyboard and four pads.

use std::sync::LazyLock;

use glam::Vec3;

use crate::syntax::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Mouse,
    Keyboard,
    Pad1,
    Pad2,
    Pad3,
    Pad4,
}

const MOUSE_BUTTONS: [&str; 5] = ["left", "right", "middle", "extra_1", "extra_2"];
const MOUSE_AXES: [&str; 3] = ["mouse", "wheel", "cursor"];
const MOVED: usize = 0;
const WHEEL: usize = 1;
const CURSOR: usize = 2;
const PAD_BUTTONS: &str = "d_up d_down d_left d_right start back left_thumb right_thumb left_shoulder right_shoulder \
    left_trigger right_trigger a b x y";
const PAD_AXES: [&str; 3] = ["left", "right", "dpad"];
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
    pub const ALL: [Self; 6] = [Self::Mouse, Self::Keyboard, Self::Pad1, Self::Pad2, Self::Pad3, Self::Pad4];

    /// The name of its Lua table.
    pub fn name(self) -> &'static str {
        ["Mouse", "Keyboard", "Pad1", "Pad2", "Pad3", "Pad4"][self as usize]
    }

    /// `Mouse.left` is a device and one of its buttons or axes. Anything else is a key.
    pub fn split(control: &str) -> (Self, &str) {
        let named = |device: Self| Some((device, control.strip_prefix(device.name())?.strip_prefix('.')?));
        Self::ALL.into_iter().find_map(named).unwrap_or((Self::Keyboard, control))
    }

    pub fn button_name(self, id: usize) -> Option<&'static str> {
        match self {
            Self::Mouse => MOUSE_BUTTONS.get(id).copied(),
            Self::Keyboard => KEYS.get(id).map(String::as_str),
            _ => PAD_BUTTONS.split(' ').nth(id),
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
            _ => &PAD_AXES,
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
    /// A pad's stick stays there. The mouse's axes are movements, and last one frame.
    Axis(Device, usize, [f32; 2]),
}

impl InputEvent {
    pub fn wheel(notches: [f32; 2]) -> Self {
        Self::Axis(Device::Mouse, WHEEL, notches)
    }

    /// As a scenario would say it, unless the device has no such button.
    pub fn to_lua(&self) -> Option<String> {
        let control = |device: Device, name: &str| quote(&format!("{}.{name}", device.name()));
        Some(match self {
            Self::Button { device, name, down } => {
                let name = device.button_name(device.button_id(name)?)?;
                format!("{}({})", if *down { "press" } else { "release" }, control(*device, name))
            }
            Self::Cursor([x, y]) => format!("move_cursor({x}, {y})"),
            Self::Axis(device, id, [x, y]) => {
                format!("move_axis({}, {x}, {y})", control(*device, device.axes().get(*id)?))
            }
        })
    }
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
    buttons: [Buttons; Device::ALL.len()],
    axes: [[Vec3; 3]; Device::ALL.len()],
    /// A pad is plugged in from its first use.
    was_used: [bool; Device::ALL.len()],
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
        self.axes[Device::Mouse as usize][MOVED..=WHEEL].fill(Vec3::ZERO);
        self.apply_queued();
    }

    pub fn apply_queued(&mut self) {
        for event in self.next.drain(..) {
            let mouse = &mut self.axes[Device::Mouse as usize];
            match event {
                InputEvent::Cursor([x, y]) | InputEvent::Axis(Device::Mouse, CURSOR, [x, y]) => {
                    let before = std::mem::replace(&mut mouse[CURSOR], Vec3::new(x, y, 0.0));
                    mouse[MOVED] += mouse[CURSOR] - before;
                }
                InputEvent::Axis(Device::Mouse, id, [x, y]) => mouse[id] += Vec3::new(x, y, 0.0),
                InputEvent::Axis(pad, id, [x, y]) => {
                    (self.axes[pad as usize][id], self.was_used[pad as usize]) = (Vec3::new(x, y, 0.0), true)
                }
                InputEvent::Button { device, name, down } => {
                    self.was_used[device as usize] = true;
                    if let Some(id) = device.button_id(&name) {
                        self.buttons[device as usize].set(id, down);
                    }
                }
            }
        }
    }

    pub fn is_active(&self, device: Device) -> bool {
        matches!(device, Device::Mouse | Device::Keyboard) || self.was_used[device as usize]
    }

    pub fn buttons(&self, device: Device) -> &Buttons {
        &self.buttons[device as usize]
    }

    pub fn axis(&self, device: Device, id: usize) -> Vec3 {
        if id < device.axes().len() { self.axes[device as usize][id] } else { Vec3::ZERO }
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
