//! The part of a report that says which mods loaded, and which of their hooks ran.

use serde::Serialize;

use super::place::{Place, place};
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

pub fn json(capture: &Capture) -> Option<Json<'_>> {
    let (last, sources) = (capture.last_frame(), &capture.sources);
    let hooks = capture.mods.hooks.iter().map(|hook| JsonHook {
        owner: &hook.owner,
        kind: hook.kind.name(),
        name: &hook.name,
        place: place(sources, hook.site),
        state: match capture.hook_state(hook, last) {
            HookState::Failed => "failed",
            HookState::Stopped => "stopped",
            HookState::NeverRan => "never-ran",
            HookState::Ran => "ran",
        },
        stopped_by: capture.hook_stop(hook, last).map(|(_, Finding { diagnosis, at, .. })| Stop {
            rule: diagnosis.rule,
            message: &diagnosis.message,
            place: place(sources, at.site),
        }),
    });
    Some(Json { game: capture.mods.game.as_ref()?, hooks: hooks.collect(), stand_ins: &capture.mods.stand_ins })
}

/// Each list is a title and its lines.
pub fn lists(capture: &Capture) -> Vec<Vec<String>> {
    let last = capture.last_frame();
    let line = |hook: &Hook| {
        let cause = capture.hook_stop(hook, last).map(|(_, finding)| {
            let once = if capture.hook_state(hook, last) == HookState::Ran { "one call stopped " } else { "" };
            format!("\n      {once}at {}: {}", capture.sources.label(finding.at.site), finding.diagnosis.message)
        });
        format!("{}: {} {}{}", hook.owner, hook.kind.name(), hook.name, cause.unwrap_or_default())
    };
    let list = |state: HookState| {
        let hooks = capture.mods.hooks.iter().filter(|hook| capture.hook_state(hook, last) == state);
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
