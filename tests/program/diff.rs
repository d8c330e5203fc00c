//! `tenure diff`.

use std::path::Path;

use serde_json::json;

use crate::{Run, check, project, tenure};

const OLD: &str = "W = Application.new_world()
function update()
  local a = Vector3.zero() + Vector3.up()
  if Last then pcall(Vector3.length, Last) end
  Last = a
end";

fn record(script: &str, frames: &str, to: &Path) {
    check(project(&[("main.lua", script)]).path(), &["--frames", frames, "--record", to.to_str().unwrap()]);
}

fn diff(old: &str, new: &str, frames: [&str; 2], arguments: &[&str]) -> Run {
    let folder = project::<&str>(&[]);
    let paths = ["old.tenure", "né w.tenure"].map(|name| folder.path().join(name));
    record(old, frames[0], &paths[0]);
    record(new, frames[1], &paths[1]);
    tenure("diff", &paths[0], &[&[paths[1].to_str().unwrap()], arguments].concat())
}

fn fates(run: &Run) -> Vec<String> {
    let report = run.json();
    let fate = |it: &serde_json::Value| format!("{} {}", it["fate"].as_str().unwrap(), it["rule"].as_str().unwrap());
    report["findings"].as_array().unwrap().iter().map(fate).collect()
}

#[test]
fn a_fix_is_gone_and_the_same_change_backwards_fails() {
    let fixed = OLD.replace("Last = a", "Rat = World.spawn_unit(W, 'rat') World.destroy_unit(W, Rat) Rat = nil");
    let (forward, backward) = (diff(OLD, &fixed, ["9"; 2], &["--format=json"]), diff(&fixed, OLD, ["9"; 2], &[]));
    assert_eq!((forward.status, fates(&forward)), (0, vec!["gone stale-temp".to_owned(), "gone kept-temp".to_owned()]));
    assert!(backward.status == 1 && backward.stdout.starts_with("new: error[stale-temp] main.lua:4: "));
    assert!(backward.stdout.ends_with("Findings: 2 new.\n"));
}

#[test]
fn moved_lines_are_the_same_lines_and_only_shared_frames_are_counted() {
    let new = format!("-- a note\n\n{OLD}\nfor i = 1, 3 do World.spawn_unit(W, 'rat', Vector3.zero()) end");
    let run = diff(OLD, &new, ["10", "40"], &["--format=json"]);
    let report = run.json();
    assert!(run.status == 0 && fates(&run).contains(&"kept stale-temp".to_owned()));
    assert_eq!(
        (&report["last_frame"], &report["old"]["temporaries"], &report["new"]["temporaries"]),
        (&json!(10), &json!(30), &json!(33))
    );
    let changed = &report["lines"][0];
    assert_eq!(
        (&changed["line"], &changed["old"]["live_handles"], &changed["new"]["live_handles"]),
        (&json!(9), &json!(0), &json!(6))
    );
    assert_eq!(report["lines"][1]["old"], report["lines"][1]["new"]);
}

#[test]
fn a_run_that_stopped_short_has_not_cleared_a_finding() {
    assert_eq!(
        fates(&diff(OLD, "function init() error('x') end", ["9"; 2], &["--format=json"]))[..2],
        ["new script-error", "not-reached stale-temp"]
    );
}

#[test]
fn what_is_no_whole_capture_is_refused_by_name() {
    let folder = project(&[("main.lua", OLD)]);
    let (whole, cut) = (folder.path().join("whole.tenure"), folder.path().join("cut.tenure"));
    record(OLD, "9", &whole);
    let bytes = std::fs::read(&whole).unwrap();
    std::fs::write(&cut, [&bytes[..], &[9; 5]].concat()).unwrap();
    for (other, cause) in
        [("cut.tenure", "breaks off"), ("main.lua", "is not a capture"), ("none.tenure", "no such file")]
    {
        let run = tenure("diff", &whole, &[folder.path().join(other).to_str().unwrap()]);
        assert!(run.status == 2 && run.stderr.contains(other) && run.stderr.contains(cause), "{}", run.stderr);
    }
}
