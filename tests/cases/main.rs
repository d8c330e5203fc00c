//! Runs each annotated script or project in the folders here as a test.
//! `docs/architecture.md` explains the annotations.

#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../program/harness.rs"]
mod harness;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use harness::{check_json, files_under, project, repository};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;

type Place = (String, u64);

struct Note {
    word: String,
    rest: String,
    place: Place,
}

fn notes(case: &Path) -> Vec<Note> {
    let root = if case.is_dir() { case } else { case.parent().unwrap() };
    let mut notes = Vec::new();
    for file in files_under(case, "lua") {
        let name = file.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        for (number, line) in (1..).zip(std::fs::read_to_string(&file).unwrap().lines()) {
            for note in line.split_once("--!").into_iter().flat_map(|(_, notes)| notes.split(';')) {
                let (word, rest) = note.trim().split_once(' ').unwrap_or((note.trim(), ""));
                notes.push(Note { word: word.to_owned(), rest: rest.to_owned(), place: (name.clone(), number) });
            }
        }
    }
    notes
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn place(spot: &Value) -> Place {
    (text(&spot["file"]).to_owned(), spot["line"].as_u64().unwrap_or(0))
}

fn covers(lines: &Value, (file, line): &Place) -> bool {
    lines["file"] == **file && (lines["first"].as_u64()..=lines["last"].as_u64()).contains(&Some(*line))
}

fn problems(case: &Path, more: &[&str]) -> Vec<String> {
    let notes = notes(case);
    let given = |word: &'static str| notes.iter().filter(move |note| note.word == word).map(|note| note.rest.as_str());
    let mut arguments: Vec<&str> =
        given("args").flat_map(str::split_whitespace).map(|word| word.trim_matches('\'')).collect();
    if !arguments.contains(&"--frames") && given("whole").count() == 0 {
        arguments.extend(["--frames", "5"]);
    }
    let run = check_json(case, &[&arguments, more].concat());
    let report = run.json();
    let findings = items(&report["findings"]);
    let of_rule = |rule: &str| findings.iter().filter(|finding| finding["rule"] == rule).collect::<Vec<_>>();

    let holds = |Note { word, rest, place: here }: &Note| match word.as_str() {
        "args" | "whole" => true,
        "ran" => !items(&report["coverage"]["skipped"]).iter().any(|lines| covers(lines, here)),
        "incomplete" => report["complete"] == false,
        "prints" => items(&report["output"]).iter().any(|line| line == rest),
        "held" => findings.iter().flat_map(|finding| items(&finding["held_by"])).any(|path| text(path).contains(rest)),
        "says" => {
            let (rule, words) = rest.split_once(": ").unwrap();
            of_rule(rule)
                .iter()
                .any(|finding| format!("{} {}", text(&finding["message"]), text(&finding["help"])).contains(words))
        }
        "made" | "ended" | "requested" => of_rule(rest)
            .iter()
            .flat_map(|finding| items(&finding["related"]))
            .any(|step| step["role"] == *word && place(step) == *here),
        rule => of_rule(rule).iter().any(|finding| place(&finding["at"]) == *here),
    };
    let unmet = notes.iter().filter(|note| !holds(note));
    let mut problems: Vec<_> =
        unmet.map(|note| format!("not so: {} {} at {:?}", note.word, note.rest, note.place)).collect();

    let expected: BTreeSet<_> = notes.iter().map(|note| (note.word.as_str(), note.place.clone())).collect();
    for finding in findings.iter().filter(|finding| finding["severity"] != "note") {
        if !expected.contains(&(text(&finding["rule"]), place(&finding["at"]))) {
            problems.push(format!(
                "unexpected {} at {:?}: {}",
                finding["rule"],
                place(&finding["at"]),
                finding["message"]
            ));
        }
    }
    let has_errors = findings.iter().any(|finding| finding["severity"] == "error");
    let ending = [
        (given("prints").count() > 0, "no `prints` proves that it ran"),
        (report["complete"] == true || given("incomplete").count() > 0, "it stopped early"),
        (run.status == i32::from(has_errors), "wrong exit status"),
    ];
    problems.extend(ending.into_iter().filter(|(holds, _)| !holds).map(|(_, problem)| problem.to_owned()));
    problems
}

fn run_case(case: &Path, more: &[&str]) -> Result<(), Failed> {
    let problems = problems(case, more);
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n").into()) }
}

fn a_wrong_annotation_fails_its_case() -> Result<(), Failed> {
    let folder =
        project(&[("a.lua", "print('hi') --! prints bye; stale-temp\nif x then\nf() --! ran\nend error('x')")]);
    assert_eq!(problems(&folder.path().join("a.lua"), &[]).len(), 5);
    Ok(())
}

/// Mods have their host's Lua, and a few cases use what only LuaJIT has.
fn runs_on_both(name: &str) -> bool {
    let only_one = [
        "mods/",
        "ue4ss/",
        "unlua/",
        "lua54/",
        "lua/old_style",
        "limits/deep_in_c",
        "runtime/call_sites",
        "runtime/fields_and",
    ];
    !only_one.iter().any(|start| name.starts_with(start))
}

fn main() -> ExitCode {
    let root = repository().join("tests/cases");
    let entries = walkdir::WalkDir::new(&root).min_depth(2).max_depth(2).sort_by_file_name();
    let trial = |case: PathBuf| {
        let name = case.strip_prefix(&root).unwrap().with_extension("").to_str().unwrap().replace('\\', "/");
        let (is_for_both, again) = (runs_on_both(&name), case.clone());
        let on_54 = Trial::test(format!("{name} on Lua 5.4"), move || run_case(&again, &["--set", "lua=5.4"]));
        [Trial::test(name, move || run_case(&case, &[]))].into_iter().chain(is_for_both.then_some(on_54))
    };
    let mut trials: Vec<Trial> = entries.into_iter().flat_map(|entry| trial(entry.unwrap().into_path())).collect();
    assert!(!trials.is_empty());
    trials.push(Trial::test("a_wrong_annotation_fails_its_case", a_wrong_annotation_fails_its_case));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
