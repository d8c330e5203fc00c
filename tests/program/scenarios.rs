//! Scenarios, and the report of what did not run.

use serde_json::{Value, json};

use crate::{check, check_json, project};

fn play(game: &str, scenario: &str) -> Value {
    let flow = "nodes = [{ name = \"Ring\" function = \"Flow.ring\" }]";
    let files = [
        ("main.lua", game),
        ("play.lua", scenario),
        ("tenure.toml", "scenario = 'play.lua'"),
        ("a.script_flow_nodes", flow),
    ];
    check_json(project(&files).path(), &["--frames", "100"]).json()
}

fn findings(report: &Value) -> Vec<String> {
    let all = report["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] != "unmodelled-call");
    all.map(|finding| format!("{} {}", finding["rule"].as_str().unwrap(), finding["at"]["frame"])).collect()
}

#[test]
fn actions_come_at_the_edges_of_frames_and_can_wait() {
    let game = "print('boot') N = 0 function init() print('init') end function update() N = N + 1 end";
    let scenario = "print('first') at(0, function() print('at 0') end) after(0, function() print('after 0') end)
        after(3, function() print(frame(), N) end)
        at(3, function() print(frame(), N) wait(2) print(frame(), N) wait_until(function() return N == 9 end) print(frame()) end)
        at(500, print)";
    let late = "[The run ended with 1 action of the scenario still to come]";
    assert_eq!(
        play(game, scenario)["output"],
        json!(["first", "boot", "at 0", "init", "after 0", "3\t2", "3\t3", "5\t4", "10", late])
    );
}

#[test]
fn input_arrives_in_the_actions_frame() {
    let game = "local n = 0 function update() n = n + 1
        local space, a = Keyboard.button_id('space'), Pad1.button_id('a')
        if n < 5 then print(Keyboard.pressed(space), Keyboard.released(space), Pad1.active(), Pad1.button(a), Pad1.axis(0).y, Mouse.axis(0).x, Mouse.axis(2).x) end end";
    let scenario = "at(2, function() tap('space') press('Pad1.a') move_axis('Pad1.left', 0, 1) move_cursor(30, 40) wait(2) release('Pad1.a') end)";
    let lines = [
        "false false false 0 0 0 0",
        "true false true 1 1 30 30",
        "false true true 1 1 0 30",
        "false false true 0 1 0 30",
    ];
    assert_eq!(play(game, scenario)["output"], json!(lines.map(|line| line.replace(' ', "\t"))));
}

#[test]
fn what_it_ends_is_dead_to_the_game_and_what_it_spawns_is_no_leak() {
    let game =
        "W = Application.new_world() Pets = { World.spawn_unit(W, 'rat') } function update() Unit.name(Pets[1]) end";
    let report = play(game, "at(11, function() spawn('cat', Vector3(1, 0, 0)) destroy(unit('rat')) end)");
    assert_eq!(findings(&report), ["dead-handle 11", "dead-key 0"]);
    assert_eq!(report["findings"][0]["related"][1]["file"], "play.lua");
    assert_eq!(findings(&play(game, "after(20, release_world)")), ["dead-handle 21", "dead-key 0"]);
}

#[test]
fn a_load_is_held_back_until_it_is_let_finish() {
    let game = "P = Application.resource_package('Zoo') ResourcePackage.load(P) N = 0
        function update() N = N + 1 if P and ResourcePackage.has_loaded(P) then print(N) Application.release_resource_package(P) P = nil end end";
    let loaded_in = |scenario| play(game, scenario)["output"].clone();
    assert_eq!(loaded_in(""), json!(["30"]));
    assert_eq!(loaded_in("hold_load('zoo')"), json!([]));
    assert_eq!(loaded_in("at(9, function() hold_load('zoo') wait(70) finish_load('zoo') end)"), json!(["79"]));
}

#[test]
fn it_answers_calls_and_calls_the_game() {
    let game = "local flow_event, spot = Unit.flow_event, Vector3.zero()
        W = Application.new_world() U = World.spawn_unit(W, 'bell') Count = (Count or 0) + 1
        Flow = { ring = function(inputs) print(flow_event(U, inputs.sound)) end }
        Game = { name = 'game', greet = function(self, whom) print(self.name, whom) end, stale = function() flow_event(U, spot) end }
        function shutdown() print(Count) Application.release_world(W) end";
    let scenario = "on_call('Unit.flow_event', function(unit, event) return 'heard ' .. event end)
        at(1, function() flow('Ring', { sound = 'ding' }) flow('Flow.ring', { sound = 'dong' }) call('Game:greet', 'you') call('Game.stale') end)
        at(2, function() release_world() reload('main') end)";
    let report = play(game, scenario);
    assert_eq!(report["output"], json!(["heard ding", "heard dong", "game\tyou", "2"]));
    assert_eq!(findings(&report)[0], "stale-temp 1");
}

#[test]
fn its_own_mistakes_name_its_line() {
    for (line, cause) in [
        ("at(1, function() press('Mouse.lft') end)", "did you mean Mouse.left?"),
        ("at(1, function() destroy(unit('rat')) end)", "0 live units have the name or resource 'rat'"),
        ("at(1, function() call('Game.start') end)", "Game is nil"),
        ("at('soon', print)", "the frame must be a number"),
        ("wait(1)", "only an action of at() or after() can wait"),
        ("at(1, function(", "near '<eof>'"),
    ] {
        let finding = &play("", &format!("\u{feff}-- é\r\n{line}"))["findings"][0];
        assert!(finding["message"].as_str().unwrap().contains(cause), "{finding}");
        assert_eq!((&finding["at"]["file"], &finding["at"]["line"]), (&json!("play.lua"), &json!(2)));
    }
    let missing = check(project(&[("main.lua", "")]).path(), &["--scenario", "none.lua"]);
    assert!(missing.status == 2 && missing.stderr.contains("`scenario` names none.lua"), "{}", missing.stderr);
}

#[test]
fn only_the_command_line_can_name_one_outside_the_project() {
    let elsewhere = project(&[("play.lua", "print('played')")]);
    let path = elsewhere.path().join("play.lua").to_str().unwrap().to_owned();
    assert_eq!(
        check_json(project(&[("main.lua", "")]).path(), &["--scenario", &path]).json()["output"],
        json!(["played"])
    );
    assert_eq!(
        check(project(&[("main.lua", ""), ("tenure.toml", &format!("scenario = '{path}'"))]).path(), &[]).status,
        2
    );
}

#[test]
fn what_did_not_run_is_listed() {
    let files = [
        ("main.lua", "Flow = {}\nfunction Flow.ring() end\nlocal function spare() end\nfunction update() end"),
        ("extra/Tools.lua", "\u{feff}\r\nfunction sharpen() end"),
        ("a.script_flow_nodes", "nodes = [{ name = \"Ring\" function = \"Flow.ring\" }]"),
    ];
    let folder = project(&files);
    let not_run = json!([
        {"file": "main.lua", "line": 2, "function": "Flow.ring", "flow_callback": true},
        {"file": "main.lua", "line": 3, "function": "spare"},
        {"file": "extra/Tools.lua", "line": 2, "function": "sharpen", "never_loaded": true},
    ]);
    assert_eq!(
        check_json(folder.path(), &[]).json()["coverage"],
        json!({"functions": 4, "ran": 1, "branches": { "total": 0, "taken": 0 }, "skipped": [{ "file": "extra/Tools.lua", "first": 2, "last": 2 }], "not_run": not_run})
    );
    let text = check(folder.path(), &[]).stdout;
    for part in
        ["Flow callbacks: Flow.ring", "extra/Tools.lua, never loaded: sharpen (2)", "1 of 4 functions ran (25%)"]
    {
        assert!(text.contains(part), "{text}");
    }
}
