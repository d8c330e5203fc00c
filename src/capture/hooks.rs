//! What the game would call in a mod, and how each call went.

use super::finding::FindingId;
use super::place::{Frame, Site};

/// The games that are Unreal's hosts.
pub const UE4SS: &str = "UE4SS";
pub const UNLUA: &str = "UnLua";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Clone, Debug, Default)]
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

#[derive(Clone, Debug, Default)]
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
    pub fn are_for_stingray(&self) -> bool {
        self.game.as_deref().is_some_and(|game| ![UE4SS, UNLUA].contains(&game))
    }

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
