//! The text and JSON reports, and the exit status.

use serde_json::json;

use crate::{check, check_json, project};

const PLAYER: &str = "\
Player = {}
function Player.update(self)
  if self.last then
    local moved = Vector3(5, 0, 0) - self.last
  end
  self.last = Player.position()
end
Player.position = function() return Vector3(1, 2, 3) end
function update() Player.update(Player) end
print('hello', 1, nil)
";

#[test]
fn the_json_tells_the_whole_story() {
    let run = check_json(project(&[("main.lua", PLAYER)]).path(), &[]);
    let stack = json!([
        {"file": "main.lua", "line": 4, "function": "Player.update"},
        {"file": "main.lua", "line": 9, "function": "update"},
    ]);
    let expected = json!({"version": 1, "frames_run": 300, "complete": true, "output": ["hello\t1\tnil"], "findings": [{
        "rule": "stale-temp", "severity": "error", "count": 299,
        "message": "Vector3 made in frame 1 was used in frame 2",
        "at": {"file": "main.lua", "line": 4, "frame": 2, "phase": "update", "stack": stack},
        "related": [
            {"role": "made", "file": "main.lua", "line": 6, "frame": 1, "tail_call": true},
            {"role": "ended", "frame": 2},
        ],
        "held_by": ["Player.last"],
        "locals": [{"file": "main.lua", "line": 4, "variables": [{"name": "self", "value": "table of 3"}]}],
        "help": "keep it in a Vector3Box: store() now, unbox() next frame",
    }], "allowed": 0, "coverage": {"functions": 3, "ran": 3, "branches": { "total": 2, "taken": 2 }, "skipped": [], "not_run": []}});
    let mut report = run.json();
    assert_eq!(report["findings"].as_array_mut().unwrap().pop().unwrap()["rule"], "kept-temp");
    assert!(report["findings"][0].as_object_mut().unwrap().remove("fingerprint").is_some());
    assert_eq!((report, run.status, run.stderr.as_str()), (expected, 1, ""));
}

#[test]
fn the_text_shows_the_lines_and_what_took_the_slot() {
    let run = check(project(&[("main.lua", PLAYER)]).path(), &[]);
    for part in [
        "error[stale-temp]: Vector3 made in frame 1 was used in frame 2",
        "4 |     local moved = Vector3(5, 0, 0) - self.last",
        "made in frame 1, in a function called from here",
        "slot 0 held Vector3(1, 2, 3), and now reads as Vector3(5, 0, 0), from main.lua:4",
        "held by Player.last",
        "1 error, 1 note in 300 frames",
    ] {
        assert!(run.stdout.contains(part), "no {part:?} in\n{}", run.stdout);
    }
}

#[test]
fn a_script_cannot_drive_the_terminal() {
    let run = check(project(&[("main.lua", "print('\\27[2J') error('\\27[31m') -- \u{1b}[H\u{9b}")]).path(), &[]);
    assert!(run.stdout.contains("\u{fffd}[2J") && !run.stdout.contains(['\u{1b}', '\u{9b}']), "{}", run.stdout);
}

#[test]
fn caught_means_that_no_occurrence_got_out() {
    let script = "local v = Vector3.zero()\nlocal function use() local x = v.x end\n\
        function update() pcall(Vector3.length, v); pcall(use) end\nfunction shutdown() use() end";
    let report = check_json(project(&[("main.lua", script)]).path(), &["--frames", "3"]).json();
    let summary =
        |index: usize| (report["findings"][index]["count"].clone(), report["findings"][index]["caught"].clone());
    assert_eq!([summary(0), summary(1)], [(json!(3), json!(true)), (json!(4), json!(null))]);
}

#[test]
fn a_handle_remembers_each_stack_that_made_one() {
    let script = "local world = Application.new_world()\n\
        local function spawn(...) local unit = World.spawn_unit(world, ...) return unit end\n\
        local function rats() local unit = spawn('rat') return unit end\n\
        local function bats() local unit = spawn('bat') return unit end\n\
        local units = {} for i, make in ipairs({ rats, bats, rats, bats }) do units[i] = make() end\n\
        Application.release_world(world)\npcall(Unit.name, units[3])\npcall(Unit.name, units[4])";
    let report = check_json(project(&[("main.lua", script)]).path(), &[]).json();
    let callers = [0, 1].map(|index| report["findings"][index]["related"][0]["stack"][1]["function"].clone());
    assert_eq!(callers, ["rats", "bats"]);
}

#[test]
fn warnings_fail_only_when_denied() {
    let folder = project(&[("main.lua", "World.spawn_unit(Application.new_world(), 'rat')")]);
    assert_eq!([check(folder.path(), &[]).status, check(folder.path(), &["--deny", "warnings"]).status], [0, 1]);
}

#[test]
fn chance_and_time_follow_the_seed_and_the_frame() {
    let script = "function shutdown() print(math.random(1e9)) print(os.clock(), os.date('%Y %X'), os.time()) end";
    let folder = project(&[("main.lua", script)]);
    let output = |seed| check_json(folder.path(), &["--frames", "119", "--seed", seed]).json()["output"].clone();
    assert_eq!(output("1"), output("1"));
    assert_ne!(output("1")[0], output("2")[0]);
    assert_eq!(output("1")[1], "2\t2000 00:00:02\t946684802");
}

#[test]
fn a_stall_lasts_as_long_as_the_real_files_take() {
    let script = "function update() local p = Application.resource_package('big')\n\
        ResourcePackage.load(p) ResourcePackage.flush(p) Application.release_resource_package(p) end";
    let model = " ".repeat(8_000_000);
    let files = [
        ("settings.ini", "boot_script = \"a\""),
        ("a.lua", script),
        ("big.package", "unit = [\"rock\"]"),
        ("rock.unit", ""),
        ("rock.fbx", &model),
    ];
    let report = check_json(project(&files).path(), &["--frames", "1"]).json();
    assert_eq!(report["findings"][0]["message"], "flushing \"big\" stalled the frame for 42 ms");
}
