//! The one list of commands, which feeds the menus, the tooltips, the keys and the palette.

use Command::*;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

use super::view::View;
use crate::capture::Toward::{self, Future, Past};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    OpenFolder,
    OpenFile,
    Save,
    SaveScenario,
    Act,
    ShowUnrun,
    Edit,
    ChooseEditor,
    Close,
    Quit,
    Restart,
    Stress,
    Trust,
    PlayPause,
    Step,
    StepTen,
    Back,
    BackTen,
    First,
    Live,
    RunToFinding,
    NextFinding,
    PreviousFinding,
    Change(Toward),
    ToggleBookmark,
    Bookmark(Toward),
    PauseAt,
    Collect,
    Finish,
    Stop,
    TogglePauseOnErrors,
    ToggleInput,
    Show(View),
    Filter,
    PreviousSelection,
    ResetZoom,
    ToggleLight,
    Palette,
    Keys,
}

/// Menus, each in groups.
pub fn menus() -> [(&'static str, Vec<Vec<Command>>); 5] {
    [
        ("File", vec![vec![OpenFolder, OpenFile, Save, SaveScenario], vec![Edit, ChooseEditor], vec![Close, Quit]]),
        (
            "Run",
            vec![
                vec![PlayPause, Step, StepTen, RunToFinding],
                vec![Collect, Finish, Stop, Restart],
                vec![TogglePauseOnErrors, PauseAt],
                vec![Act, ToggleInput],
                vec![Stress, Trust],
            ],
        ),
        ("View", vec![View::ALL.map(Show).to_vec(), vec![ShowUnrun, Filter, ResetZoom, ToggleLight]]),
        (
            "Go",
            vec![
                vec![Back, BackTen, First, Live],
                vec![NextFinding, PreviousFinding, PreviousSelection],
                vec![Change(Future), Change(Past)],
                vec![ToggleBookmark, Bookmark(Future), Bookmark(Past)],
            ],
        ),
        ("Help", vec![vec![Palette, Keys]]),
    ]
}

pub fn all() -> impl Iterator<Item = Command> {
    menus().into_iter().flat_map(|(_, groups)| groups).flatten()
}

impl Command {
    pub fn name(self) -> &'static str {
        match self {
            OpenFolder => "Open folder…",
            OpenFile => "Open file…",
            Save => "Save capture…",
            SaveScenario => "Save as scenario…",
            Act => "Act on the game…",
            ShowUnrun => "Functions that did not run",
            Edit => "Open in editor",
            ChooseEditor => "Choose the editor…",
            Change(Future) => "Next change of the selection",
            Change(Past) => "Previous change of the selection",
            ToggleBookmark => "Bookmark this frame",
            Bookmark(Future) => "Next mark",
            Bookmark(Past) => "Previous mark",
            PauseAt => "Pause at…",
            Close => "Close project",
            Quit => "Quit",
            Restart => "Restart",
            Stress => "Run under stress…",
            Trust => "Trust this project…",
            PlayPause => "Play or pause",
            Step => "Step",
            StepTen => "Step ten frames",
            Back => "Step back",
            BackTen => "Step back ten frames",
            First => "Go to frame 0",
            Live => "Go to the latest frame",
            RunToFinding => "Run to the next finding",
            NextFinding => "Next finding",
            PreviousFinding => "Previous finding",
            Collect => "Collect garbage now",
            Finish => "Shut down and check for leaks",
            Stop => "Stop the script",
            TogglePauseOnErrors => "Pause on each new error",
            ToggleInput => "Send mouse and keyboard to the script",
            Show(view) => view.name(),
            Filter => "Filter",
            PreviousSelection => "Previous selection",
            ResetZoom => "Zoom out to all frames",
            ToggleLight => "Light theme",
            Palette => "Search the commands…",
            Keys => "Keys",
        }
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let (none, shift, control) = (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND);
        let (modifiers, key) = match self {
            OpenFolder => (control, Key::O),
            OpenFile => (control | shift, Key::O),
            Save => (control, Key::S),
            SaveScenario => (control | shift, Key::S),
            Act => (none, Key::A),
            ShowUnrun => (none, Key::U),
            Edit => (none, Key::E),
            Change(Future) => (Modifiers::ALT, Key::ArrowRight),
            Change(Past) => (Modifiers::ALT, Key::ArrowLeft),
            ToggleBookmark => (none, Key::B),
            Bookmark(Future) => (none, Key::PageDown),
            Bookmark(Past) => (none, Key::PageUp),
            PauseAt => (none, Key::P),
            Close => (control, Key::W),
            Restart => (control, Key::R),
            PlayPause => (none, Key::Space),
            Step => (none, Key::ArrowRight),
            StepTen => (shift, Key::ArrowRight),
            Back => (none, Key::ArrowLeft),
            BackTen => (shift, Key::ArrowLeft),
            First => (none, Key::Home),
            Live => (none, Key::End),
            RunToFinding => (shift, Key::Space),
            NextFinding => (none, Key::N),
            PreviousFinding => (shift, Key::N),
            ToggleInput => (control, Key::I),
            Show(view) => (none, view.key()),
            Filter => (control, Key::F),
            PreviousSelection => (none, Key::Backspace),
            Palette => (control, Key::K),
            Keys => (none, Key::F1),
            Quit | Stress | Trust | ChooseEditor | Collect | Finish | Stop | TogglePauseOnErrors | ResetZoom
            | ToggleLight => {
                return None;
            }
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    pub fn keys(self, context: &egui::Context) -> String {
        self.shortcut().map(|shortcut| context.format_shortcut(&shortcut)).unwrap_or_default()
    }

    pub fn tooltip(self, context: &egui::Context) -> String {
        self.shortcut().map_or(self.name().to_owned(), |_| format!("{}  ({})", self.name(), self.keys(context)))
    }
}

/// Takes the commands' keys out of the input. Plain keys are left alone while something else wants them.
pub fn pressed(context: &egui::Context, keys_are_taken: bool) -> Vec<Command> {
    let mut commands = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return true };
            // Some layouts need Shift for the digits.
            let is_digit = View::ALL.iter().any(|view| view.key() == *key);
            let modifiers = Modifiers { shift: modifiers.shift && !is_digit, ..*modifiers };
            let fits = |keys: KeyboardShortcut| keys.logical_key == *key && modifiers.matches_exact(keys.modifiers);
            let command = all().find(|command| command.shortcut().is_some_and(fits));
            let command = command.filter(|_| modifiers.command || !keys_are_taken);
            commands.extend(command);
            command.is_none()
        });
    });
    commands
}
