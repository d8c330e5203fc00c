//! The part of a report that says which mods loaded, and which of their hooks ran.

use indexmap::IndexMap;
use serde::Serialize;

use super::place::{Place, place};
use super::whole::Report;
use crate::capture::{Capture, Finding, Hook, HookState};

/// A line of stand-ins' names is no longer than this.
const WIDTH: usize = 110;

#[derive(Serialize)]
pub struct Json<'a> {
    game: &'a str,
    hooks: Vec<JsonHook<'a>>,
    stand_ins: &'a [String],
}

#[derive(Serialize)]
struct JsonHook<'a> {
    #[serde(rename = "mod")]
    owner: &'a str,
    kind: &'a str,
    name: &'a str,
    #[serde(flatten)]
    place: Option<Place<'a>>,
    state: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_by: Option<Stop<'a>>,
}

#[derive(Serialize)]
struct Stop<'a> {
    rule: &'a str,
    message: &'a str,
    #[serde(flatten)]
    place: Option<Place<'a>>,
}

/// A hook, as the run that tells most of it had it.
struct Told<'a> {
    capture: &'a Capture,
    hook: &'a Hook,
    state: HookState,
}

impl<'a> Told<'a> {
    fn stop(&self) -> Option<&'a Finding> {
        self.capture.hook_stop(self.hook, self.capture.last_frame()).map(|(_, finding)| finding)
    }

    fn weight(&self) -> Option<usize> {
        [HookState::NeverRan, HookState::Stopped, HookState::Ran, HookState::Failed]
            .iter()
            .position(|it| *it == self.state)
    }
}

fn hooks<'a>(report: &Report<'a>) -> Vec<Told<'a>> {
    let mut by_place = IndexMap::<_, Told>::new();
    for capture in report.captures() {
        for hook in &capture.mods.hooks {
            let told = Told { capture, hook, state: capture.hook_state(hook, capture.last_frame()) };
            let place = (&hook.owner, hook.kind.name(), &hook.name, capture.sources.label(hook.site));
            if by_place.get(&place).is_none_or(|earlier| told.weight() > earlier.weight()) {
                by_place.insert(place, told);
            }
        }
    }
    by_place.into_values().collect()
}

pub fn states<'a>(report: &Report<'a>) -> impl Iterator<Item = (&'a Hook, HookState)> {
    hooks(report).into_iter().map(|told| (told.hook, told.state))
}

pub fn json<'a>(report: &Report<'a>) -> Option<Json<'a>> {
    let mods = &report.capture.mods;
    let hooks = hooks(report).into_iter().map(|told| JsonHook {
        owner: &told.hook.owner,
        kind: told.hook.kind.name(),
        name: &told.hook.name,
        place: place(&told.capture.sources, told.hook.site),
        state: match told.state {
            HookState::Failed => "failed",
            HookState::Stopped => "stopped",
            HookState::NeverRan => "never-ran",
            HookState::Ran => "ran",
        },
        stopped_by: told.stop().map(|Finding { diagnosis, at, .. }| Stop {
            rule: diagnosis.rule,
            message: &diagnosis.message,
            place: place(&told.capture.sources, at.site),
        }),
    });
    Some(Json { game: mods.game.as_ref()?, hooks: hooks.collect(), stand_ins: &mods.stand_ins })
}

pub fn summary(report: &Report) -> Option<String> {
    let states: Vec<_> = hooks(report).iter().map(|told| (told.hook.kind, told.state)).collect();
    report.capture.mods.summary(&states)
}

/// Each list is a title and its lines.
pub fn lists(report: &Report) -> Vec<Vec<String>> {
    let (capture, hooks) = (report.capture, hooks(report));
    let line = |told: &Told| {
        let cause = told.stop().map(|finding| {
            let once = if told.state == HookState::Ran { "one call stopped " } else { "" };
            format!("\n      {once}at {}: {}", told.capture.sources.label(finding.at.site), finding.diagnosis.message)
        });
        format!("{}: {} {}{}", told.hook.owner, told.hook.kind.name(), told.hook.name, cause.unwrap_or_default())
    };
    let list = |state: HookState| {
        let hooks = hooks.iter().filter(|told| told.state == state);
        [format!("These {}:", state.name())].into_iter().chain(hooks.map(line)).collect()
    };
    let mut stand_ins = vec!["Stand-ins replaced these globals and modules of the game:".to_owned()];
    let mut names: Vec<_> = capture.mods.stand_ins.iter().collect();
    names.sort();
    for name in names {
        match stand_ins[1..].last_mut().filter(|line| line.len() + name.len() < WIDTH) {
            Some(line) => *line += &format!(" {name}"),
            None => stand_ins.push(name.clone()),
        }
    }
    [stand_ins].into_iter().chain(HookState::ALL.into_iter().rev().map(list)).collect()
}
