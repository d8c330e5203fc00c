//! What users' CI relies on: stress, baselines, allowances, budgets, SARIF and traces.

use serde_json::Value;

use crate::{check, check_json, project, repository, tenure};

pub const STALE: &str = "local home = Vector3(1, 2, 3)\nfunction update()\n  print(home.x)\nend\n";

#[test]
fn stress_finds_what_luck_hid_and_its_seed_finds_it_again() {
    let sample = repository().join("sample_scripts/lucky_load");
    let (folder, tried) = (tempfile::tempdir().unwrap(), check_json(&sample, &["--stress"]));
    assert_eq!(
        (tried.faults(), tried.status, &tried.json()["seeds_tried"]),
        (vec!["not-loaded:23".into()], 1, &8.into())
    );
    let seed = tried.json()["findings"][0]["seed"].to_string();
    assert_eq!(check_json(&sample, &["--stress", "--seed", &seed]).json()["findings"], tried.json()["findings"]);
    assert!((0..8).any(|seed| check(&sample, &["--stress", "--seed", &seed.to_string()]).status == 0));
    let capture = folder.path().join("a.tenure");
    check(&sample, &["--stress", "--record", capture.to_str().unwrap()]);
    assert!(check(&capture, &[]).stdout.contains(&format!("--stress --seed {seed}")));
}

#[test]
fn stress_collects_at_once_and_can_make_loads_fail() {
    let script = "local hat, weak, frames = UE.TSoftObjectPtr('/Game/Hat'), UE.TWeakObjectPtr(UE.NewObject(UE.Class('UA', ''))), 0
        Load = UE.UAssetManager.GetIfValid():LoadAssetList({ hat }, function() print(hat:Get() ~= nil) end)
        function update() frames = frames + 1 if frames == 2 then Early = weak:Get() ~= nil end end
        function shutdown() print(Early) end";
    let folder =
        project(&[("main.lua", script), ("assets.sjson", "\"/Game/Hat\" = { type = \"StaticMesh\" bytes = 9 }")]);
    assert_eq!(check_json(folder.path(), &[]).output(), ["true", "true"]);
    assert_eq!(check_json(folder.path(), &["--stress", "--seed=1"]).output(), ["true", "false"]);
    assert_eq!(
        check_json(folder.path(), &["--stress", "--seed=1", "--set=stress.failed_loads=1"]).output(),
        ["false", "false"]
    );
}

#[test]
fn a_baseline_survives_moved_lines_and_lets_nothing_new_through() {
    let folder = project(&[("main.lua", STALE)]);
    let path = folder.path().join("known.json");
    let baseline = ["--baseline", path.to_str().unwrap()];
    let with = |script: String, more: &[&str]| {
        std::fs::write(folder.path().join("main.lua"), script).unwrap();
        check(folder.path(), &[&baseline, more].concat())
    };
    assert!(with(STALE.to_owned(), &[]).stderr.contains("2 findings"));
    let written = std::fs::read_to_string(&path).unwrap();
    assert_eq!(
        with(format!("\u{feff}-- moved\r\n\r\n{}", STALE.replace("  print(home.x)", "\tprint( home.x ) -- why")), &[])
            .status,
        0
    );
    let twice = STALE.replace("  print", "  pcall(function()\n  print(home.x)\n  end)\n  print");
    assert!(with(twice.clone(), &[]).status == 1 && std::fs::read_to_string(&path).unwrap() == written);
    assert!(with(String::new(), &[]).stdout.contains("2 in the baseline but gone"));
    assert!(
        with("boom(".to_owned(), &["--update-baseline"]).status == 2
            && std::fs::read_to_string(&path).unwrap() == written
    );
    assert_eq!((with(twice.clone(), &["--update-baseline"]).status, with(twice, &[]).status), (0, 0));

    std::fs::write(&path, "{\n\"name\": 1 }").unwrap();
    let refused = with(STALE.to_owned(), &["--update-baseline"]);
    assert!(
        refused.status == 2
            && refused.stderr.contains("line 2")
            && std::fs::read_to_string(&path).unwrap().contains("name")
    );
}

#[test]
fn comments_and_settings_allow_findings_and_change_severities() {
    let status = |script: String, settings: &str| {
        let run = check(project(&[("main.lua", &*script), ("tenure.toml", settings)]).path(), &[]);
        (run.status, run.stdout + &run.stderr)
    };
    let at_the_use =
        |before: &str, after: &str| STALE.replace("  print(home.x)", &format!("{before}print(home.x){after}"));
    assert_eq!(status(at_the_use("", " -- tenure: allow(dead-key, stale-temp) we know"), "").0, 0);
    assert_eq!(status(at_the_use("-- tenure: allow(stale-temp)\n-- since\n", ""), "").0, 0);
    assert_eq!(status(format!("-- tenure: allow-file(stale-temp)\n{STALE}"), "").0, 0);
    assert_eq!(status(at_the_use("local _ -- tenure: allow(stale-temp)\n", ""), "").0, 1);
    assert_eq!(status(at_the_use("", " local _ = '-- tenure: allow(stale-temp)'"), "").0, 1);
    assert!(status(at_the_use("", " -- tenure: allow(stale-tmp)"), "").1.contains("did you mean `stale-temp`"));
    assert!(status(STALE.into(), "rules.stale-temp = 'warning'").1.contains("warning[stale-temp]"));
    assert_eq!(status(STALE.into(), "[rules]\nstale-temp = 'allow'\nkept-temp = 'error'").0, 1);
    assert_eq!(status(STALE.into(), "rules.stale-temp = 'off'").0, 0);
    for (settings, says) in [
        ("[rules]\nstale-tmp = 'note'", "did you mean `stale-temp`"),
        ("rules.stale-temp = 'fatal'", "`warning`"),
        ("rules.over-limit = 'note'", "always an error"),
        ("budgets.live_handle = 1", "did you mean `live_handles`"),
        ("budgets.temp_bytes = -1", "whole number"),
    ] {
        let (status, text) = status(STALE.into(), settings);
        assert!(status == 2 && text.contains(says) && text.contains("tenure.toml:"), "{text}");
    }
}

#[test]
fn a_budget_points_at_the_line_that_passed_it() {
    let script = "W = Application.new_world() Load = UE.TSoftObjectPtr('/Game/Hat'):LoadSynchronous()
        function update() Rat = Rat or World.spawn_unit(W, 'rat') Vector3.zero()
          Vector3.zero() Script.set_temp_byte_count(0)
        end function shutdown() Application.release_world(W) end";
    let folder =
        project(&[("main.lua", script), ("assets.sjson", "\"/Game/Hat\" = { type = \"StaticMesh\" bytes = 900 }")]);
    let faults = |budget: String| check_json(folder.path(), &["--set", &budget]).faults();
    for (key, most, line) in [("temp_bytes", 32, 3), ("resident_bytes", 900, 1), ("live_handles", 4, 2)] {
        assert_eq!(faults(format!("budgets.{key}={most}")), [""; 0], "{key}");
        assert_eq!(faults(format!("budgets.{key}={}", most - 1)), [format!("over-budget:{line}")]);
    }
}

#[test]
fn sarif_has_places_from_the_working_folder_and_the_story() {
    let folder = project(&[("my mod/main.lua", STALE)]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tenure"));
    let output = command.current_dir(folder.path()).args(["check", "my mod", "--format", "sarif"]).output().unwrap();
    let result = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["runs"][0]["results"][0];
    let (at, made) = (&result["locations"][0]["physicalLocation"], &result["relatedLocations"][0]["physicalLocation"]);
    assert_eq!((&at["artifactLocation"]["uri"], &at["region"]["startLine"]), (&"my%20mod/main.lua".into(), &3.into()));
    assert_eq!(made["region"]["startLine"], 1);
    let in_json = check_json(&folder.path().join("my mod"), &[]).json();
    assert_eq!(result["partialFingerprints"]["tenure/v1"], in_json["findings"][0]["fingerprint"]);
}

#[test]
fn a_trace_has_frames_lifetimes_and_findings() {
    let folder = project(&[(
        "main.lua",
        "W = Application.new_world() R = World.spawn_unit(W, 'rat') function update() World.destroy_unit(W, R) end",
    )]);
    let capture = folder.path().join("a.tenure");
    check(folder.path(), &["--frames", "3", "--record", capture.to_str().unwrap()]);
    let trace = tenure("export", &capture, &["--format", "chrome"]).json();
    let times = |phase: &str, name: &str| {
        let events =
            trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["ph"] == phase && it["name"] == name);
        events.map(|event| event["ts"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([times("b", "Unit \"rat\""), times("e", "Unit \"rat\"")], [[0.0], [33_333.0]]);
    assert_eq!([times("i", "dead-handle"), times("X", "Frame 3")], [[33_333.0], [50_000.0]]);
    assert_eq!(tenure("export", folder.path(), &[]).status, 2);
}
