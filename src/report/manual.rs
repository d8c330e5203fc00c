//! The rules' manual, for a terminal and as `docs/rules.md`.

use std::io::{self, Write};

use crate::rules::manual::{Example, page};
use crate::rules::{self, Rule};

const INTRODUCTION: &str = "# Rules

`tenure explain RULE` prints each of these, and `tenure explain --format markdown` writes this page.
[Checking in CI](ci.md) says how to change a rule's severity or allow a finding.

Repeats of one rule at one line, about things made on one line, are one finding with a count.

A call with an error finding changes nothing, and raises a Lua error that contains `[tenure:RULE]`. The finding is
recorded even if `pcall` swallows the error. An uncaught error ends its callback and the run goes on, unless it struck
frame 0 or was `over-limit`.

`kept-temp`, `orphaned-handle` and `dead-key` walk the heap, so they look after frames 0, 1, 2, 4, 8 and so on, and
can miss what comes and goes in between. Orphans are sought once more before `shutdown`.

`return Vector3(...)` is a tail call, which leaves no trace of its own line. Such a place names the caller's line and
says \"in a function called from\".
";

fn title(example: &Example) -> String {
    let version = match example.version {
        "wrong" => "Wrong",
        "fixed" => "Fixed",
        _ => "With",
    };
    if example.file == "main.lua" { format!("{version}:") } else { format!("{version} {}:", example.file) }
}

pub fn list(mut out: impl Write) -> io::Result<()> {
    for rule in rules::ALL {
        writeln!(out, "{:<24} {:<8} {}", rule.id, rule.severity.name(), page(rule).summary())?;
    }
    writeln!(out, "\n`tenure explain RULE` gives a wrong example and its fix.")
}

pub fn text(rule: &Rule, mut out: impl Write) -> io::Result<()> {
    let page = page(rule);
    writeln!(out, "{} ({})\n\n{}\n\n{}", rule.id, rule.severity.name(), page.when, rule.explanation)?;
    page.examples.iter().try_for_each(|it| writeln!(out, "\n{}\n\n    {}", title(it), it.text.replace('\n', "\n    ")))
}

pub fn markdown(only: Option<&Rule>, mut out: impl Write) -> io::Result<()> {
    if only.is_none() {
        writeln!(out, "{INTRODUCTION}\n| rule | severity | when |\n|---|---|---|")?;
        for rule in rules::ALL {
            writeln!(out, "| [`{0}`](#{0}) | {1} | {2} |", rule.id, rule.severity.name(), page(rule).summary())?;
        }
    }
    for rule in rules::ALL.iter().filter(|rule| only.is_none_or(|only| only.id == rule.id)) {
        let page = page(rule);
        writeln!(out, "\n## {}\n\n{}\n\n{}", rule.id, page.when, rule.explanation)?;
        for example in &page.examples {
            let language = example.file.rsplit('.').next().unwrap_or_default();
            writeln!(out, "\n{}\n\n```{language} {}\n{}\n```", title(example), example.version, example.text)?;
        }
    }
    Ok(())
}
