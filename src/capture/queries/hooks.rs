//! How each call of a mod went.

use crate::capture::finding::{Finding, FindingId, Severity};
use crate::capture::hooks::{Hook, HookKind, Mods, UNLUA};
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
    /// `Darktide: 3 of 3 mods loaded, and 9 of 12 hooks and 1 of 2 commands ran to the end.`
    pub fn summary(&self, hooks: &[(HookKind, HookState)]) -> Option<String> {
        let loaded = if self.game.as_deref() == Some(UNLUA) { "module" } else { "mod" };
        let share = |kind: HookKind| {
            let all = || hooks.iter().filter(|(other, _)| *other == kind);
            let ran = all().filter(|(_, state)| *state == HookState::Ran).count();
            format!(
                "{ran} of {}",
                words::plural(all().count() as u64, if kind == HookKind::Load { loaded } else { kind.name() })
            )
        };
        let kinds =
            HookKind::ALL.into_iter().filter(|kind| *kind != HookKind::Load && hooks.iter().any(|(it, _)| it == kind));
        let ran = match &kinds.map(share).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [only] => format!(", and {only} ran to the end"),
            [first @ .., last] => format!(", and {} and {last} ran to the end", first.join(", ")),
        };
        Some(format!("{}: {} loaded{ran}.", self.game.as_ref()?, share(HookKind::Load)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_counts_every_kind_that_is_listed() {
        let mods = Mods { game: Some("Darktide".to_owned()), ..Mods::default() };
        let hooks = HookKind::ALL
            .map(|kind| (kind, if kind < HookKind::Keybind { HookState::Ran } else { HookState::Stopped }));
        assert_eq!(
            mods.summary(&hooks).unwrap(),
            "Darktide: 1 of 1 mod loaded, and 1 of 1 hook, 1 of 1 command, 0 of 1 keybind and 0 of 1 callback ran to the end."
        );
    }
}
