//! What the game would call in a mod, and how each call went.

use serde::{Deserialize, Serialize};

use super::Capture;
use super::finding::{Finding, FindingId, Severity};
use super::place::{Frame, Site};
use crate::text::words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HookKind {
    /// The mod's own start.
    Load,
    /// Of any of the framework's four kinds.
    #[default]
    Hook,
    Command,
    Keybind,
    /// Whatever else the game calls: a HUD element's methods, a listener, a function put in place of its own.
    Callback,
}

impl HookKind {
    pub const ALL: [Self; 5] = [Self::Load, Self::Hook, Self::Command, Self::Keybind, Self::Callback];

    pub fn name(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Hook => "hook",
            Self::Command => "command",
            Self::Keybind => "keybind",
            Self::Callback => "callback",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hook {
    /// The mod's name.
    pub owner: String,
    pub kind: HookKind,
    /// No other has it, so a scenario can fire the hook by it.
    pub name: String,
    pub site: Site,
    pub parameters: Vec<String>,
    pub since: Frame,
    /// The first frame in which it ran to its end.
    pub finished: Option<Frame>,
    /// What first cut it short, and when.
    pub stopped: Option<(Frame, FindingId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HookState {
    Failed,
    Stopped,
    NeverRan,
    Ran,
}

impl HookState {
    pub const ALL: [Self; 4] = [Self::Failed, Self::Stopped, Self::NeverRan, Self::Ran];

    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Stopped => "stopped on a stand-in",
            Self::NeverRan => "never ran",
            Self::Ran => "ran",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ModChanges {
    pub game: Option<String>,
    /// Each replaces the one at its place, or is the next.
    pub hooks: Vec<(usize, Hook)>,
    pub stand_ins: Vec<String>,
}

#[derive(Default)]
pub struct Mods {
    /// Missing unless the project is one of mods.
    pub game: Option<String>,
    pub hooks: Vec<Hook>,
    /// The game's globals and modules that stand-ins replaced.
    pub stand_ins: Vec<String>,
}

impl Mods {
    pub(super) fn apply(&mut self, changes: ModChanges) {
        self.game = changes.game.or(self.game.take());
        self.stand_ins.extend(changes.stand_ins);
        for (place, hook) in changes.hooks {
            match self.hooks.get_mut(place) {
                Some(earlier) => *earlier = hook,
                None => self.hooks.push(hook),
            }
        }
    }
}

impl Capture {
    /// What had cut it short by the end of `frame`, even if another call ran to its end.
    pub fn hook_stop(&self, hook: &Hook, frame: Frame) -> Option<(FindingId, &Finding)> {
        let (_, id) = hook.stopped.filter(|(when, _)| *when <= frame)?;
        Some((id, self.findings.get(id.index())?))
    }

    pub fn hook_state(&self, hook: &Hook, frame: Frame) -> HookState {
        match self.hook_stop(hook, frame) {
            Some((_, finding)) if finding.diagnosis.severity > Severity::Note => HookState::Failed,
            _ if hook.finished.is_some_and(|when| when <= frame) => HookState::Ran,
            Some(_) => HookState::Stopped,
            None => HookState::NeverRan,
        }
    }

    /// `Darktide: 3 of 3 mods loaded, and 9 of 12 hooks ran to their end.`
    pub fn mods_summary(&self, frame: Frame) -> Option<String> {
        let share = |kind: HookKind, noun: &str| {
            let all = || self.mods.hooks.iter().filter(|hook| hook.kind == kind && hook.since <= frame);
            let ran = all().filter(|hook| self.hook_state(hook, frame) == HookState::Ran).count();
            format!("{ran} of {}", words::plural(all().count() as u64, noun))
        };
        let (loaded, ran) = (share(HookKind::Load, "mod"), share(HookKind::Hook, "hook"));
        let hooks = if ran.starts_with("0 of 0 ") { String::new() } else { format!(", and {ran} ran to the end") };
        Some(format!("{}: {loaded} loaded{hooks}.", self.mods.game.as_ref()?))
    }
}
