//! A check passes only if it checked something.

use crate::{check, check_json, project};

#[test]
fn a_project_in_which_nothing_runs_fails_and_says_why() {
    let (game, pointer) = (("Game.uproject", "{}"), "version https://git-lfs.github.com/spec/v1");
    let projects: [(&[(&str, &str)], &str); 5] = [
        (&[game, ("Content/Lua/a.lua", "return function() end")], "1 Lua script, such as Content/Lua/a.lua"),
        (&[game, ("Script/Door.as", "class ADoor : AActor {}")], "1 Angelscript file"),
        (&[game, ("Content/A.uasset", pointer)], "1 of its 1 asset file could not be read"),
        (&[("A/A.mod", "return {}"), ("mod_load_order.txt", "-- A")], "switched off in mod_load_order.txt"),
        (&[("A/Scripts/main.lua", "print(1)"), ("mods.txt", "A : 0")], "switched off in mods.txt"),
    ];
    for (files, cause) in projects {
        let folder = project(files);
        let run = check_json(folder.path(), &["--baseline", folder.path().join("known.json").to_str().unwrap()]);
        assert_eq!((run.status, run.rules()), (1, vec!["nothing-ran".to_owned()]), "{cause}");
        assert!(run.json()["findings"][0]["message"].as_str().unwrap().contains(cause), "{}", run.stdout);
    }
    assert_eq!(check(project(&[game, ("assets.sjson", "\"/Game/A\" = { bytes = 1 }")]).path(), &[]).status, 0);
}

#[test]
fn the_last_line_says_how_much_ran() {
    for (script, told) in [
        ("print(1)", "1 of 1 script ran"),
        ("function init() end function other() end", "1 of 2 functions ran (50%)"),
        ("function other() end error('no')", "0 of 1 function ran (0%) by then"),
    ] {
        let text = check(project(&[("main.lua", script)]).path(), &[]).stdout;
        assert!(text.lines().last().unwrap().contains(told), "{text}");
    }
}

#[test]
fn a_capture_that_is_cut_short_is_no_pass() {
    let folder = project(&[("main.lua", "function update() print(math.random()) end")]);
    let file = folder.path().join("run.tenure");
    check(folder.path(), &["--frames", "6000", "--record", file.to_str().unwrap()]);
    let whole = std::fs::read(&file).unwrap();
    assert_eq!(check(&file, &[]).status, 0);
    std::fs::write(&file, &whole[..whole.len() - 1]).unwrap();
    let cut = check(&file, &[]);
    assert!(cut.status == 2 && cut.stdout.contains("breaks off") && cut.stderr.contains("not whole"), "{}", cut.stderr);
}

#[test]
fn too_little_coverage_fails() {
    let folder = project(&[("main.lua", "function init() end function other() end")]);
    assert_eq!(check(folder.path(), &["--min-coverage", "50"]).status, 0);
    let (text, json) =
        (check(folder.path(), &["--min-coverage=50.5%"]), check_json(folder.path(), &["--min-coverage=51"]));
    assert!(
        text.status == 1
            && text.stdout.contains("error: 1 of 2 functions ran (50%), and --min-coverage asks for 50.5%")
    );
    assert!(json.status == 1 && json.stderr.contains("asks for 51%"));
    assert_eq!(check(folder.path(), &["--min-coverage", "101"]).status, 2);
}

#[test]
fn a_baseline_that_is_not_there_is_written_loudly_or_refused() {
    let folder = project(&[("main.lua", "function update() error('no') end")]);
    let path = folder.path().join("typo.json");
    let run = |more: &[&str]| check(folder.path(), &[&["--baseline", path.to_str().unwrap()], more].concat());
    assert!(run(&["--require-baseline"]).status == 2 && !path.exists());
    let (first, second) = (run(&[]), run(&["--require-baseline"]));
    assert!(
        first.status == 0
            && first.stdout.contains("warning: NOTHING WAS COMPARED")
            && first.stdout.contains("accepts 1 finding")
    );
    assert!(second.status == 0 && !second.stdout.contains("NOTHING"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_what_was_found_so_far() {
    use std::process::{Command, Stdio};
    let script =
        "local kept = Vector3(1, 2, 3) function update() pcall(Vector3.length, kept) io.open('ran', 'w'):close() end";
    let folder = project(&[("main.lua", script)]);
    let mut tenure = Command::new(env!("CARGO_BIN_EXE_tenure"));
    let running =
        tenure.arg("check").arg(folder.path()).args(["--trust", "--frames=1000000000"]).stdout(Stdio::piped());
    let running = running.spawn().unwrap();
    for _ in (0..12_000).take_while(|_| !folder.path().join("ran").exists()) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", running.id())).status().unwrap();
    let output = running.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.code() == Some(130) && text.contains("error[stale-temp]"), "{text}");
    assert!(text.lines().last().unwrap().starts_with("Interrupted. 1 error"), "{text}");
}
