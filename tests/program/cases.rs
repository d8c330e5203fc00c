//! Runs the annotated scripts in `tests/cases`. `docs/architecture.md` explains the annotations.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::{check_json, files_under, repository};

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

fn problems(case: &Path) -> Vec<String> {
    let notes = notes(case);
    let given = |word: &'static str| notes.iter().filter(move |note| note.word == word).map(|note| note.rest.as_str());
    let mut arguments: Vec<&str> =
        given("args").flat_map(str::split_whitespace).map(|word| word.trim_matches('\'')).collect();
    if !arguments.contains(&"--frames") {
        arguments.extend(["--frames", "5"]);
    }
    let run = check_json(case, &arguments);
    let report = run.json();
    let findings = items(&report["findings"]);
    let of_rule = |rule: &str| findings.iter().filter(|finding| finding["rule"] == rule).collect::<Vec<_>>();

    let holds = |Note { word, rest, place: here }: &Note| match word.as_str() {
        "args" => true,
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

fn run_folder(name: &str) {
    let cases: Vec<_> =
        repository().join("tests/cases").join(name).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let named = |case: &Path| {
        problems(case).into_iter().map(|problem| format!("{}: {problem}", case.display())).collect::<Vec<_>>()
    };
    let failures: Vec<String> = cases.iter().flat_map(|case| named(case)).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn runtime() {
    run_folder("runtime");
}

#[test]
fn values() {
    run_folder("values");
}

#[test]
fn assets() {
    run_folder("assets");
}

#[test]
fn limits() {
    run_folder("limits");
}

#[test]
fn holders() {
    run_folder("holders");
}

#[test]
fn games() {
    run_folder("games");
}

#[test]
fn a_wrong_annotation_fails_its_case() {
    let folder = crate::project(&[("a.lua", "print('hi') --! prints bye; stale-temp\nerror('x')")]);
    assert_eq!(problems(&folder.path().join("a.lua")).len(), 4);
}
