//! The paths from the roots to a thing, and the rules that walk the heap.

use serde_json::{Value, json};

use crate::{check_json, project};

fn findings(script: &str, frames: &str, rule: &str) -> Vec<Value> {
    let script = format!("local world = Application.new_world() Keep = world {script}");
    let report =
        check_json(project(&[("main.lua", &*script), ("store.lua", "return {}")]).path(), &["--frames", frames]).json();
    let all = report["findings"].as_array().unwrap();
    assert!(all.iter().all(|finding| finding["rule"] != "script-error"), "{report}");
    all.iter().filter(|finding| finding["rule"] == rule).cloned().collect()
}

/// Leaks a unit called `u`, after `keep` has put it somewhere.
fn holders_of_a_leak(keep: &str) -> Value {
    let script = format!("local u = World.spawn_unit(world, 'rat')\n{keep}");
    findings(&script, "1", "leaked-handle")[0]["held_by"].clone()
}

#[test]
fn each_kind_of_slot_is_spelled() {
    for (keep, path) in [
        ("Rat = u", "Rat"),
        ("_G['a b'] = u", "_G[\"a b\"]"),
        ("Game = { pets = { 1, u } }", "Game.pets[2]"),
        ("Game = { ['end'] = u }", "Game[\"end\"]"),
        ("Seen = { [u] = true }", "Seen > key"),
        ("require('store').pet = u", "require(\"store\").pet"),
        ("function Get() return u end", "Get > upvalue u"),
        ("Pet = setmetatable({}, { __index = { unit = u } })", "Pet > metatable.__index.unit"),
        ("Get = setfenv(function() end, { pet = u })", "Get > environment.pet"),
        ("Job = coroutine.create(function(pet) coroutine.yield() end) coroutine.resume(Job, u)", "Job > local pet"),
        ("Job = coroutine.wrap(function(pet) coroutine.yield() end) Job(u)", "Job > local pet"),
        ("Job = coroutine.create(function() return u end)", "Job > upvalue u"),
        ("Application.set_data('pet', u)", "Application > data pet"),
        ("Application.set_data('pets', { u })", "Application > data pets[1]"),
        (
            "Cast = PhysicsWorld.make_raycast(World.physics_world(world), function() return u end)",
            "Cast > callback > upvalue u",
        ),
        ("Weak = setmetatable({ u }, { __mode = 'kv' })", "Weak[1]"),
    ] {
        assert_eq!(holders_of_a_leak(keep), json!([path]), "{keep}");
    }
}

#[test]
fn a_weak_table_holds_no_table() {
    assert_eq!(holders_of_a_leak("Weak = setmetatable({ { u } }, { __mode = 'v' })"), json!([]));
    assert_eq!(holders_of_a_leak("Weak = setmetatable({ [{}] = u }, { __mode = 'k' })"), json!([]));
    let key_is_held = "Z = { {} } Weak = setmetatable({ [Z[1]] = u }, { __mode = 'k' })";
    assert_eq!(holders_of_a_leak(key_is_held), json!(["Weak[table of 0]"]));
}

#[test]
fn the_shortest_comes_first_and_no_metamethod_runs() {
    let traps = "{ __index = error, __pairs = error, __tostring = error, __len = error }";
    let keep = format!("A = {{ b = {{ c = u }} }} A.a = A Z = setmetatable({{ pet = u }}, {traps})");
    assert_eq!(holders_of_a_leak(&keep), json!(["Z.pet", "A.b.c"]));
}

#[test]
fn a_list_of_a_hundred_thousand_links_is_walked_and_shortened() {
    let paths = holders_of_a_leak("List = { pet = u } for i = 1, 100000 do List = { next = List } end");
    let path = paths[0].as_str().unwrap();
    assert!(path.starts_with("List.next") && path.contains("99,986 steps") && path.ends_with(".next.pet"), "{path}");
}

#[test]
fn an_objects_fields_are_followed() {
    let script = "local UHat = UE.Class('UHat', 'UObject Owner')\nHat = UE.NewObject(UHat)\n\
        Hat.Owner = UE.NewObject(UE.UObject)\nHats = {}\n\
        function update() local hat = UE.NewObject(UHat)\nhat.Owner, Hat.Owner = Hat.Owner, hat end";
    let path = findings(script, "300", "growth")[0]["held_by"][0].clone();
    assert!(path.as_str().unwrap().starts_with("Hat.Owner.Owner"), "{path}");
}

#[test]
fn a_running_coroutines_locals_hold_and_are_listed() {
    let script = "Job = coroutine.wrap(function()\nlocal lives, name, spot = 3, 'rat', Vector3(1, 2, 3)\n\
        coroutine.yield()\nlocal x = spot.x end)\nfunction update() Job() end";
    let finding = &findings(script, "2", "stale-temp")[0];
    assert_eq!(finding["held_by"], json!(["Job > local spot"]));
    let variables = [("lives", "3"), ("name", "\"rat\""), ("spot", "stale Vector3")];
    let variables = variables.map(|(name, value)| json!({"name": name, "value": value}));
    assert_eq!(finding["locals"][0], json!({"file": "main.lua", "line": 4, "variables": variables}));
}

#[test]
fn the_notes_are_silent_on_tidy_scripts() {
    let spawn = "local u = World.spawn_unit(world, 'rat')";
    for (rule, untidy, tidy) in [
        ("kept-temp", "Last = Vector3.zero()".to_owned(), "Last = Vector3Box(Vector3.zero())".to_owned()),
        ("orphaned-handle", spawn.to_owned(), format!("{spawn} Body = Unit.actor(u, 1)")),
        (
            "dead-key",
            format!("{spawn} Seen = setmetatable({{ [u] = 1 }}, {{ __mode = 'k' }}) World.destroy_unit(world, u)"),
            format!("{spawn} Seen = {{ [u] = 1 }} World.destroy_unit(world, u) Seen[u] = nil"),
        ),
    ] {
        assert_eq!([untidy, tidy].map(|script| findings(&script, "4", rule).len()), [1, 0], "{rule}");
    }
}

#[test]
fn growth_is_neither_churn_nor_a_pool_that_fills() {
    let grows = |body: &str| {
        findings(&format!("All = {{}} local n = 0 function update() n = n + 1 {body} end"), "600", "growth").len()
    };
    assert_eq!(grows("All[n] = Vector3Box()"), 1);
    assert_eq!(grows("All[n] = World.spawn_unit(world, 'rat')"), 1);
    assert_eq!(grows("for i = 1, n do Vector3Box() end"), 0);
    assert_eq!(grows("All[n % 400] = Vector3Box()"), 0);
    assert_eq!(grows("All[n] = setmetatable({ Vector3Box() }, { __mode = 'v' })"), 0);
}

#[test]
fn a_path_is_told_once_and_by_the_name_that_the_script_used() {
    let held_by = |script: &str| {
        crate::check_json(crate::project(&[("main.lua", script)]).path(), &["--frames", "1"]).json()["findings"][0]["held_by"].clone()
    };
    let alias = "ALIVE = { at = Vector3.zero() } POSITIONS = ALIVE\nfunction update() print(POSITIONS.at.x) end";
    assert_eq!(held_by(alias), serde_json::json!(["POSITIONS.at"]));
    let alike = "W, T = Application.new_world(), {} local v = Vector3.zero() R = W:spawn_unit('rat')
        T[R], T[W:spawn_unit('rat')] = v, v\nfunction update() print(T[R].x) end";
    assert_eq!(held_by(alike), serde_json::json!(["T[Unit \"rat\"]"]));
}

#[test]
fn a_running_functions_local_is_no_holder_beside_a_lasting_one() {
    let script = "local function use(spot) return spot.x end
        function update() Spot = Spot or Vector3(1, 2, 3) use(Spot) end";
    assert_eq!(findings(script, "3", "stale-temp")[0]["held_by"], json!(["Spot"]));
}
