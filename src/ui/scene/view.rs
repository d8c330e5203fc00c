//! The names of the views.

use eframe::egui::Key;

use crate::capture::{Capture, Subject};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Temps,
    Handles,
    Userdata,
    Assets,
    Values,
    Heap,
    Source,
    Console,
    Hooks,
}

impl View {
    pub const ALL: [Self; 9] = [
        Self::Temps,
        Self::Handles,
        Self::Userdata,
        Self::Assets,
        Self::Values,
        Self::Heap,
        Self::Source,
        Self::Console,
        Self::Hooks,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Temps => "Temp buffer",
            Self::Handles => "Handles",
            Self::Userdata => "Userdata",
            Self::Assets => "Assets",
            Self::Values => "Values",
            Self::Heap => "Heap",
            Self::Source => "Source",
            Self::Console => "Console",
            Self::Hooks => "Hooks",
        }
    }

    pub fn key(self) -> Key {
        [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9]
            [self as usize]
    }

    /// Where to start: on the temp buffer, unless frame 0 shows that the project is Unreal's, or a mod.
    pub fn first_for(capture: &Capture) -> Self {
        match capture.assets.catalog.has_unreal_assets() {
            _ if capture.mods.game.is_some() => Self::Hooks,
            true => Self::Assets,
            false if capture.values.lines.is_empty() => Self::Temps,
            false => Self::Values,
        }
    }

    /// Only mods have hooks, and they have no Unreal values.
    pub fn suits(self, capture: &Capture) -> bool {
        self != if capture.mods.game.is_some() { Self::Values } else { Self::Hooks }
    }

    pub fn showing(subject: Subject) -> Self {
        match subject {
            Subject::Temp(_) | Subject::TempBuffer => Self::Temps,
            Subject::Handle(_) => Self::Handles,
            Subject::Userdata(_) => Self::Userdata,
            Subject::Asset(_) => Self::Assets,
            Subject::Storage(_) => Self::Values,
        }
    }
}
