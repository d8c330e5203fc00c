//! `--record`, and `tenure check` on what it wrote.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{check, check_json, project, repository};

const STALE: &str = "local v = Vector3(1, 2, 3)\nfunction update() pcall(Vector3.length, v) end";

/// Long enough to fill several blocks.
fn record_long_run(folder: &Path) -> Vec<u8> {
    let file = folder.join("run.tenure");
    check(folder, &["--frames", "6000", "--record", file.to_str().unwrap()]);
    std::fs::read(file).unwrap()
}

#[test]
fn every_samples_capture_gives_the_same_reports_without_its_project() {
    let folder = project(&[("other", "")]);
    let file = folder.path().join("mý run.tenure");
    for sample in repository().join("sample_scripts").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let live = check_json(&sample, &["--frames", "200", "--runs", "1", "--record", file.to_str().unwrap()]);
        let (saved, mut expected) = (check_json(&file, &[]), live.json());
        // A capture is of one run, and knows nothing of a search.
        expected.as_object_mut().unwrap().remove("runs");
        for finding in expected["findings"].as_array_mut().unwrap() {
            finding.as_object_mut().unwrap().retain(|key, _| key != "replay" && key != "steps");
        }
        assert_eq!((saved.json(), saved.status), (expected, live.status), "{}", sample.display());
    }
}

#[test]
fn recording_changes_no_finding() {
    let folder = project(&[("other", "")]);
    for sample in ["hats", "cached_pin", "box_churn", "lost_edit", "leak"] {
        let (sample, file) = (repository().join("sample_scripts").join(sample), folder.path().join("a.tenure"));
        assert_eq!(check(&sample, &["--record", file.to_str().unwrap()]).stdout, check(&sample, &[]).stdout);
    }
}

#[test]
fn a_cut_or_damaged_file_opens_up_to_its_last_whole_block() {
    let folder = project(&[("main.lua", STALE)]);
    let (whole, file) = (record_long_run(folder.path()), folder.path().join("broken.tenure"));
    let mut damaged = whole.clone();
    damaged[whole.len() - 5] ^= 1;
    for (bytes, cause) in [(&whole[..whole.len() - 1], "is cut short"), (&damaged, "its checksum is wrong")] {
        std::fs::write(&file, bytes).unwrap();
        let run = check_json(&file, &[]);
        let (report, frames) = (run.json(), run.json()["frames_run"].as_u64().unwrap());
        // Blocks are also closed by their age, so the last may hold only the ending.
        assert!((1..=6000).contains(&frames) && report["complete"] == false && run.status == 1, "{report}");
        assert!(report["truncated"].as_str().unwrap().contains(cause) && check(&file, &[]).stdout.contains(cause));
        assert_eq!(report["findings"][0]["count"], frames);
    }
}

#[test]
fn a_killed_run_opens() {
    let folder = project(&[("main.lua", STALE)]);
    let file = folder.path().join("killed.tenure");
    let mut tenure = Command::new(env!("CARGO_BIN_EXE_tenure"));
    tenure.arg("check").arg(folder.path()).args(["--frames", "1000000000", "--record"]).arg(&file);
    let (mut running, began) = (tenure.stdout(Stdio::null()).spawn().unwrap(), Instant::now());
    while !file.exists() && began.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(5));
    }
    running.kill().unwrap();
    running.wait().unwrap();
    let report = check_json(&file, &[]).json();
    assert!(report["truncated"].is_string() && report["complete"] == false, "{report}");
    assert_eq!(report["findings"][0]["rule"], "stale-temp");
}

#[test]
fn other_files_are_refused_by_name() {
    for (bytes, cause) in [
        (&b"TENURE\x1a\n\x63\0\0\0"[..], "is a capture of version 99"),
        (b"PK\x03\x04 something else", "is not a Tenure capture"),
        (b"TENURE\x1a\r\n\x01\0\0\0", "is not a Tenure capture"),
        (b"", "is not a Tenure capture"),
        (b"TENURE\x1a\n\x01\0\0\0", "holds no whole frame"),
        (b"TENURE\x1a\n\x01\0\0\0\xff\xff\xff\xff\0\0\0\0", "block 1 is cut short"),
    ] {
        let run = check(&project(&[("odd.TENURE", bytes)]).path().join("odd.TENURE"), &[]);
        assert!(run.status == 2 && run.stderr.contains("odd.TENURE") && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_failure_destroys_no_earlier_file() {
    let folder = project(&[("main.lua", STALE)]);
    let (script, file) = (folder.path().join("main.lua"), folder.path().join("run.tenure"));
    check(&script, &["--record", file.to_str().unwrap()]);
    let earlier = std::fs::read(&file).unwrap();

    assert_eq!(check(&folder.path().join("missing"), &["--record", file.to_str().unwrap()]).status, 2);
    let onto_the_script = check(&script, &["--record", script.to_str().unwrap()]);
    assert!(onto_the_script.status == 2 && onto_the_script.stderr.contains("it is not a capture"));
    let nowhere = check(&script, &["--record", folder.path().join("no/run.tenure").to_str().unwrap()]);
    assert!(nowhere.status == 2 && nowhere.stderr.contains("run.tenure cannot be written"));

    assert_eq!((std::fs::read(file).unwrap(), std::fs::read_to_string(script).unwrap()), (earlier, STALE.to_owned()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
