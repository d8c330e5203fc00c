//! What is missing is replaced, and is blamed for its own failures only.

use crate::{check, check_json, project};

fn rules_of(line: &str) -> String {
    let script = format!("local plugin = require 'core/wwise/lua/sound'\nGame = {{}}\nfunction update()\n{line}\nend");
    let folder = project(&[("main.lua", &*script), ("modules/layout.dll", "")]);
    let mut rules = check_json(folder.path(), &["--frames", "1"]).rules();
    rules.retain(|rule| rule != "stand-in");
    rules.join(" ")
}

#[test]
fn a_stand_in_accepts_any_call_or_field() {
    for line in [
        "plugin.a.b:c(1).d = 2 assert(plugin.a.b:c().d == 2)",
        "print('volume ' .. plugin.volume, plugin.volume * 2 + 1, -plugin[1], #plugin)",
        "for _ in pairs(plugin.list()) do error('empty') end",
        "require('layout').context() dofile('core/other') scaleform.Stage.dispatch_event({})",
    ] {
        assert_eq!(rules_of(line), "", "{line}");
    }
}

#[test]
fn its_failures_are_the_inspectors_limit() {
    for line in [
        "if plugin.volume > 3 then end",
        "local volume = plugin.volume\n\n\n\n\nif volume > 3 then end",
        "for i = 1, plugin.count() do end",
        "local text = string.format('%d', plugin.count())",
        "local most = math.max(1, plugin.count())",
        "local length = Vector3.length(plugin.position())",
        "assert(plugin.version() == 3, 'too old')",
        "local version = plugin.version()\n\n-- a\n-- b\n\nassert(version == 3, 'too old')",
        "while plugin.next_event() do end",
        "SoundCallbacks.play()",
        "coroutine.wrap(function() local loud = plugin.volume > 3 end)()",
    ] {
        assert_eq!(rules_of(line), "inspector-limit", "{line}");
    }
}

#[test]
fn the_scripts_own_mistakes_stay_its_own() {
    for line in [
        "plugin.play(Game.player.name)",
        "plugin.play()\nif Game > 3 then end",
        "local sound = plugin.sound\nlocal sum = Game + 1",
        "plugin.play()\nGame.a = 1\nGame.b = 2\nGame.c = 3\nerror('lost')",
        "Gme.start()",
        "Later.start()\nLater = {}",
        "require 'scripts/missing'",
    ] {
        assert_eq!(rules_of(line), "script-error", "{line}");
    }
}

#[test]
fn a_limit_in_frame_0_stops_the_run_and_says_so() {
    let run = check(project(&[("main.lua", "if scaleform.version > 3 then end")]).path(), &[]);
    for part in ["note[stand-in]: scaleform", "the stand-in for scaleform.version", "The run stopped in frame 0"] {
        assert!(run.stdout.contains(part) && run.status == 2, "{}", run.stdout);
    }
}

#[test]
fn a_projects_own_core_file_comes_first() {
    let files =
        [("main.lua", "print(require 'core/appkit/lua/class')"), ("core/appkit/lua/class.lua", "return 'mine'")];
    assert_eq!(check_json(project(&files).path(), &[]).json()["output"][0], "mine");
}

#[test]
fn our_own_lua_goes_by_its_file_names_but_takes_no_blame() {
    let script = "print(debug.getinfo(require, 'S').short_src)
        print(debug.getinfo(require('core/appkit/lua/app') and Appkit.class, 'S').short_src)
        io.open('save', 'w'):write({})";
    let run = check_json(project(&[("main.lua", script)]).path(), &[]);
    assert_eq!(run.output(), ["<tenure>/runtime/require.lua", "<tenure>/appkit/class.lua"]);
    assert_eq!(run.faults(), ["script-error:3"]);
    assert!(run.json()["findings"][0]["message"].as_str().unwrap().starts_with("invalid value"));
}

#[test]
fn what_our_appkit_lacks_is_a_note_and_a_projects_own_fields_stay_nil() {
    let rules_of = |line: &str| {
        let script = format!("require 'core/appkit/lua/simple_project' W = Application.new_world()\n{line}");
        check_json(project(&[("main.lua", script)]).path(), &["--frames=0"]).rules().join(" ")
    };
    for line in [
        "Appkit.play_intro(1)",
        "local reload = SimpleProject.reload_level\nreload()",
        "Appkit.Flow.callbacks.on_hit = print",
        "Appkit.Util.is_android()",
        "Appkit.input_mapper:get_look_input()",
        "Appkit.manage_world(W):set_listener() Appkit.shutdown()",
    ] {
        assert_eq!(rules_of(line), "stand-in", "{line}");
    }
    assert_eq!(rules_of("assert(not SimpleProject.score) if Appkit.on_hit then Appkit.on_hit() error() end"), "");
    assert_eq!(rules_of("SimpleProject.lobby:members()"), "script-error");
}
