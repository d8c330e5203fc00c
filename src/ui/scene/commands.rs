//! The one list of commands, which feeds the menus, the tooltips, the keys and the palette.

use Command::*;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

use crate::capture::Toward::{self, Future, Past};
use crate::runner::StepKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewId {
    pub name: &'static str,
    pub key: Key,
}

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
    RestartToHere,
    Stress,
    Trust,
    PlayPause,
    Continue,
    StepLine(StepKind),
    BackLine,
    CancelReturn,
    ToggleBreakpoint,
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
    Show(ViewId),
    ToggleSingleView,
    ResetLayout,
    Filter,
    PreviousSelection,
    ResetZoom,
    ToggleLight,
    Palette,
    Keys,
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
            RestartToHere => "Restart and run to here",
            Stress => "Run under stress…",
            Trust => "Trust this project…",
            PlayPause => "Play or pause",
            Continue => "Continue",
            StepLine(StepKind::Over) => "Step over",
            StepLine(StepKind::Into) => "Step into",
            StepLine(StepKind::Out) => "Step out",
            BackLine => "Step back a line",
            CancelReturn => "Cancel the return",
            ToggleBreakpoint => "Breakpoint on this line",
            Step => "Step a frame",
            StepTen => "Step ten frames",
            Back => "Step back a frame",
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
            Show(view) => view.name,
            ToggleSingleView => "One view at a time",
            ResetLayout => "Reset the layout",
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
            RestartToHere => (control | shift, Key::R),
            PlayPause => (none, Key::Space),
            Continue => (none, Key::F5),
            StepLine(StepKind::Over) => (none, Key::F10),
            StepLine(StepKind::Into) => (none, Key::F11),
            StepLine(StepKind::Out) => (shift, Key::F11),
            BackLine => (shift, Key::F10),
            ToggleBreakpoint => (none, Key::F9),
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
            Show(view) => (none, view.key),
            ToggleSingleView => (none, Key::M),
            Filter => (control, Key::F),
            PreviousSelection => (none, Key::Backspace),
            Palette => (control, Key::K),
            Keys => (none, Key::F1),
            Quit | Stress | Trust | ChooseEditor | Collect | Finish | Stop | TogglePauseOnErrors | ResetZoom
            | ToggleLight | ResetLayout | CancelReturn => {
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
