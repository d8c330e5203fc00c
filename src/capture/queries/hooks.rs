//! How each call of a mod went.

use crate::capture::finding::{Finding, FindingId, Severity};
use crate::capture::hooks::{Hook, HookKind, Mods};
use crate::capture::place::Frame;
use crate::capture::recording::Capture;
use crate::text::words;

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

    #[cfg(feature = "gui")]
    pub fn mods_summary(&self, frame: Frame) -> Option<String> {
        let hooks = self.mods.hooks.iter().filter(|hook| hook.since <= frame);
        self.mods.summary(&hooks.map(|hook| (hook.kind, self.hook_state(hook, frame))).collect::<Vec<_>>())
    }
}

impl Mods {
    /// `Darktide: 3 of 3 mods loaded, and 9 of 12 hooks ran to the end.`
    pub fn summary(&self, hooks: &[(HookKind, HookState)]) -> Option<String> {
        let share = |kind: HookKind, noun: &str| {
            let all = || hooks.iter().filter(|(other, _)| *other == kind);
            let ran = all().filter(|(_, state)| *state == HookState::Ran).count();
            format!("{ran} of {}", words::plural(all().count() as u64, noun))
        };
        let (loaded, ran) = (share(HookKind::Load, "mod"), share(HookKind::Hook, "hook"));
        let hooks = if ran.starts_with("0 of 0 ") { String::new() } else { format!(", and {ran} ran to the end") };
        Some(format!("{}: {loaded} loaded{hooks}.", self.game.as_ref()?))
    }
}
