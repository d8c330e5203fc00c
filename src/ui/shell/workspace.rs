//! The open project and the preferences, which decide what each command can do.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::dock::Arrangement;
use super::inspector::Inspector;
use crate::ui::scene::commands::Command;

/// Stored between runs. Every field has a default, so that older stores open.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub recent: Vec<PathBuf>,
    pub light: bool,
    pub pause_on_errors: bool,
    /// The command that opens a line.
    pub editor: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { recent: Vec::new(), light: false, pause_on_errors: true, editor: String::new() }
    }
}

pub struct Workspace {
    pub inspector: Option<Inspector>,
    pub preferences: Preferences,
    pub arrangement: Arrangement,
}

impl Workspace {
    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::OpenFolder | Command::OpenFile | Command::Quit | Command::Keys | Command::ChooseEditor => true,
            Command::ToggleLight | Command::TogglePauseOnErrors | Command::Palette => true,
            Command::Close | Command::Restart => self.inspector.is_some(),
            _ => self.inspector.as_ref().is_some_and(|inspector| inspector.can(command)),
        }
    }

    /// The state of a command that is a switch.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::ToggleLight => Some(self.preferences.light),
            Command::ToggleSingleView => Some(self.arrangement.is_single),
            Command::TogglePauseOnErrors => Some(self.preferences.pause_on_errors),
            Command::ToggleInput => Some(self.inspector.as_ref().is_some_and(|inspector| inspector.input.is_some())),
            _ => None,
        }
    }
}
