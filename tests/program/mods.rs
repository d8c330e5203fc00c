//! Mods: finding them, the framework, the stock game, and what the exercise brings to light.

use serde_json::Value;

use crate::{Run, check, check_json, project};

pub const DARKTIDE: &str = "M/scripts/mods/M/M";
pub const VERMINTIDE: &str = "scripts/mods/M/M";

fn mod_file(name: &str, script: &str) -> String {
    format!("return {{ run = function() new_mod('{name}', {{ mod_script = '{script}' }}) end }}")
}

/// The script starts on line 2. The search is short, since `search.rs` tests that.
pub fn run_with(game: &str, script: &str, others: &[(&str, &str)], arguments: &[&str]) -> Run {
    let (description, script) = (mod_file("M", game), format!("local mod = get_mod('M')\n{script}"));
    let files = [&[("M.mod", &*description), ("scripts/mods/M/M.lua", &*script)], others].concat();
    check_json(&project(&files).path().join("M.mod"), &[arguments, &["--runs", "3"]].concat())
}

pub fn run(game: &str, script: &str) -> Run {
    run_with(game, script, &[], &[])
}

fn states(run: &Run) -> Vec<String> {
    let state = |hook: &Value| format!("{} {}", hook["name"].as_str().unwrap(), hook["state"].as_str().unwrap());
    run.json()["mods"]["hooks"].as_array().unwrap().iter().map(state).collect()
}

#[test]
fn the_layout_tells_the_game_and_so_the_first_node() {
    let script = "function mod.on_unload() print(Script.index_offset(), ALIVE == POSITION_LOOKUP) end";
    for (game, name, printed) in [(DARKTIDE, "Darktide", "1\tfalse"), (VERMINTIDE, "Vermintide 2", "0\ttrue")] {
        let run = run(game, script);
        assert_eq!((run.json()["mods"]["game"].as_str(), run.output()), (Some(name), vec![printed.to_owned()]));
    }
}

#[test]
fn a_folder_loads_in_its_order_and_unloads_in_reverse() {
    let mut files = vec![
        ("mods/mod_load_order.txt".to_owned(), "\u{feff}-- mine\r\nC\r\n-- B\r\na\r\n".to_owned()),
        ("mods/dmf/dmf.mod".to_owned(), "error('the real framework')".to_owned()),
        ("settings.ini".to_owned(), "[Window]\nwide=1".to_owned()),
    ];
    for name in ["A", "B", "C"] {
        files.push((format!("mods/{name}-main/{name}.MOD"), mod_file(name, &format!("{name}/Main"))));
        let script = format!("print('{name}') get_mod('{name}').on_unload = function() print('-{name}') end");
        files.push((format!("mods/{name}-main/main.lua"), script));
    }
    let files: Vec<_> = files.iter().map(|(path, text)| (&**path, text)).collect();
    assert_eq!(Run::output(&check_json(project(&files).path(), &[])), ["C", "A", "-A", "-C"]);
}

#[test]
fn a_broken_mod_is_named_with_its_line_and_the_others_still_run() {
    let good = mod_file("B", "B/b");
    let folder =
        project(&[("A/A.mod", "return {\nrun = }"), ("B/B.mod", &good), ("B/b.lua", ""), ("C/C.mod", "return 3")]);
    let run = check_json(folder.path(), &[]);
    assert_eq!(run.faults(), ["script-error:2", "script-error:1"]);
    assert_eq!(states(&run), ["A/A.mod failed", "B/B.mod ran", "C/C.mod failed"]);
}

#[test]
fn a_folder_with_a_mod_file_is_a_mod_even_with_a_main_lua() {
    let folder =
        project(&[("M.mod", "return { run = function() print('the mod') end }"), ("main.lua", "print('a tool')")]);
    assert_eq!(check_json(folder.path(), &["--runs", "1"]).output(), ["the mod"]);
}

#[test]
fn syntax_that_the_games_refuse_is_an_error_unless_it_is_allowed() {
    let script = "local count = 0\ncount += 1\nprint(count)";
    let refused = run(DARKTIDE, script);
    assert_eq!((refused.faults(), refused.output()), (vec!["script-error:3".to_owned()], vec!["1".to_owned()]));
    assert_eq!(run_with(DARKTIDE, script, &[], &["--set", "mods.allow_new_syntax=true"]).faults(), [""; 0]);
}

#[test]
fn hooks_chain_with_the_latest_outermost() {
    let other = mod_file("N", "N/n");
    let hooks = |name: &str| {
        format!(
            "local mod = get_mod('{name}')
            Own = Own or {{ f = function(x) print('original', x) return x end, g = print }}
            mod:hook(Own, 'f', function(func, x) print('{name}') return func(x + 1) end)
            mod:hook_safe('Own', 'g', function(x) print('safe {name}', x) end)
            function mod.on_unload() print(Own.f(0)) mod:hook_disable(Own, 'f') Own.g('g') end"
        )
    };
    let (first, own) = (mod_file("M", "M/m"), [hooks("M"), hooks("N")]);
    let folder = project(&[("M/M.mod", &first), ("M/m.lua", &own[0]), ("N/N.mod", &other), ("N/n.lua", &own[1])]);
    let printed =
        Run::output(&check_json(folder.path(), &["--set", "mods.exercise=false"])).join(" ").replace('\t', "=");
    assert_eq!(printed, "N M original=2 2 g safe M=g safe N=g M original=1 1 g safe M=g safe N=g");
}

#[test]
fn settings_start_at_their_defaults_and_keybinds_and_hud_elements_run() {
    let description = "return { run = function() new_mod('M', { mod_script = 'M/m', mod_data = 'M/data' }) end }";
    let data = "return { options = { widgets = { { setting_id = 'size', default_value = 3, sub_widgets = {
        { setting_id = 'on', default_value = false }, { setting_id = 'chosen', default_value = false },
        { setting_id = 'key', default_value = {}, function_name = 'pressed' } } } } } }";
    let script = "local mod = get_mod('M')
        print(mod:get('size'), mod:get('on'), mod:get('chosen'), mod:io_dofile('M/answer'))
        function mod.pressed() end
        function mod.on_setting_changed(id) print(id, mod:get(id)) end
        mod:register_hud_element({ class_name = 'HudElementM', filename = 'M/hud' })";
    let hud = "local Element = class('HudElementM', 'HudElementBase')
        function Element:init(parent) Element.super.init(self, parent) self.mine = Managers.player:local_player(1).player_unit end
        function Element:update(dt) Unit.world_position(self.mine, 1) self._widgets.text.content.text = dt end
        return Element";
    let settings = "[mods.settings.M]\nchosen = 'mine'";
    let files = [("M.mod", description), ("data.lua", data), ("m.lua", script), ("hud.lua", hud)];
    let run = check_json(
        project(&[&files[..], &[("answer.lua", "return 42"), ("tenure.toml", settings)]].concat()).path(),
        &[],
    );
    assert_eq!((run.output(), run.rules()), (vec!["3\tfalse\tmine\t42".to_owned(), "on\ttrue".to_owned()], vec![]));
    assert_eq!(states(&run), ["M.mod ran", "pressed ran", "HudElementM.init ran", "HudElementM.update ran"]);
}

#[test]
fn nothing_dead_or_stale_is_ever_handed_to_a_mod() {
    let script = "local kept = {}
        local function use(self, unit, position)
          Vector3.distance(Unit.world_position(unit, 1), position + self._last_pos)
          Unit.world(self.target_unit) Quaternion.forward(self.aim_rotation:unbox()) Unit.world(self.anything)
          for unit in pairs(kept) do Unit.world(unit) end
          for _, player in pairs(Managers.player:players()) do Vector3.length(POSITION_LOOKUP[player.player_unit]) end
        end
        mod:hook_safe('HealthExtension', 'init', function(self, context, unit) kept[unit], self.own = true, unit end)
        mod:hook_safe('HealthExtension', 'update', function(self, unit, hit_pos) use(self, self.own, hit_pos) end)
        mod:hook_safe('HealthExtension', 'destroy', function(self) kept[self.own] = nil end)
        mod:hook_safe('OutlineSystem', 'on_add', function(self, world, unit) kept[unit] = true end)
        mod:hook_safe('OutlineSystem', 'on_remove', function(self, unit) kept[unit] = nil end)
        mod:hook('Attack', 'execute', function(func, self, attacker_unit, pos) use(self, attacker_unit, pos) return func(self) end)";
    for game in [DARKTIDE, VERMINTIDE] {
        let run = run(game, script);
        assert_eq!(run.rules(), [""; 0]);
        assert!(states(&run).iter().all(|state| state.ends_with(" ran")));
    }
}

#[test]
fn whatever_a_mod_keeps_is_found() {
    let keep = "local kept mod:hook_safe('Attack', 'execute', function(self, unit, position, world) kept = ";
    for (game, script, fault) in [
        (DARKTIDE, format!("{keep}unit end)\nfunction mod.update() if kept then Unit.world(kept) end end"), "dead-handle:3"),
        (DARKTIDE, format!("{keep}world end)\nfunction mod.update() if kept then World.units(kept) end end"), "dead-handle:3"),
        (DARKTIDE, format!("{keep}position end)\nfunction mod.update() if kept then Game.draw(kept) end end"), "stale-temp:3"),
        (VERMINTIDE, format!("{keep}unit end)\nmod:hook_safe('Hud', 'draw', function() local _ = kept and POSITION_LOOKUP[kept].x end)"), "dead-handle:3"),
        (VERMINTIDE, format!("{keep}unit end)\nfunction mod.update() if kept then ScriptUnit.extension(kept, 'a'):b() end end"), "dead-handle:3"),
        (VERMINTIDE, "mod:command('where', '', function() local unit = Managers.player:local_player().player_unit\nlocal _ = unit and POSITION_LOOKUP[unit].x end)".to_owned(), "stale-temp:3"),
        (DARKTIDE, "mod:hook_safe('Camera', 'update', function(self, pos)\nif self.last then Vector3.length(self.last) end self.last = pos end)".to_owned(), "stale-temp:3"),
        (DARKTIDE, "mod:hook_safe('Crate', 'init', function(self, unit) local id id = Managers.package:load('p', 'M', function()\nManagers.package:release(id) Unit.world(unit) end) end)".to_owned(), "dead-handle:3"),
    ] {
        let run = run(game, &script);
        assert_eq!(run.faults(), [fault], "{script}");
        assert!(run.json()["findings"][0]["step"].is_string());
    }
}

#[test]
fn packages_are_counted_by_reference_and_findings_name_it() {
    let script = "local manager, world = Managers.package, Application.main_world()
        manager:load('rat', 'first') manager:load('rat', 'second') manager:load('cat', 'forgetful')
        local rat = World.spawn_unit(world, 'rat')
        manager:unload('rat', 'first') manager:unload('rat', 'second')
        print(manager:has_loaded('rat'), manager:reference_count('cat', 'forgetful'), (pcall(manager.unload, manager, 'cat', 'other')))
        function mod.on_all_mods_loaded() World.destroy_unit(world, rat) end
        function mod.on_unload() World.spawn_unit(world, 'rat') end";
    let counted = run(VERMINTIDE, script);
    assert_eq!(
        (counted.faults().join(" "), counted.output().join("")),
        ("not-loaded:8 leaked-handle:3".into(), "false\t1\tfalse".into())
    );
    let messages = counted.json()["findings"].to_string();
    assert!(
        messages.contains(r#"reference \"second\" dropped it"#) && messages.contains(r#"\"forgetful\" still holds"#)
    );

    let script = "mod.id = Managers.package:load('rat', 'hasty', function(id) mod.rat = World.spawn_unit(Application.main_world(), 'rat')
        Managers.package:release(id) end)";
    assert_eq!(Run::faults(&run(DARKTIDE, script))[0], "unloaded-in-use:3");
}

#[test]
fn a_mods_own_unit_needs_its_package() {
    let others = [("units/hat.unit", ""), ("resource_packages/hats.package", "unit = [\"units/*\"]")];
    let spawn = "World.spawn_unit(Application.main_world(), 'units/hat')";
    assert_eq!(Run::faults(&run_with(VERMINTIDE, spawn, &others, &[])), ["not-loaded:2"]);
    let loaded = format!(
        "mod:load_package('resource_packages/hats', nil, true) {spawn} mod:unload_package('resource_packages/hats')"
    );
    assert_eq!(Run::faults(&run_with(VERMINTIDE, &loaded, &others, &[])), [""; 0]);
}

#[test]
fn only_errors_that_nothing_made_up_can_explain_count_against_a_mod() {
    let script = "local sizes = { rat = 1 }
        mod:hook_safe('A', 'lookup', function(self, breed_name) local size = sizes[breed_name] return size + 1 end)
        mod:hook_safe('A', 'typo', function(self, unit) self:update() mod.helpr(unit) end)
        mod:hook_safe('A', 'colon', function(self, unit) self:update() unit:world_position(1) end)
        mod:hook_safe('A', 'off', function() end) mod:hook_disable('A', 'off')";
    let run = run(DARKTIDE, script);
    assert_eq!(run.faults(), ["script-error:4", "colon-call:5"]);
    assert_eq!(states(&run), ["M.mod ran", "A.lookup stopped", "A.typo failed", "A.colon failed", "A.off never-ran"]);
}

#[test]
fn the_helpers_of_each_game_give_its_answers() {
    let common = "print(math.clamp(5, 0, 2), math.round(2.5), math.lerp(2, 4, 0.5), Vector3.flat(Vector3(1, 2, 3)),
        table.index_of({ 'a', 'b' }, 'b'), table.merge_recursive({ a = { b = 1 } }, { a = { c = 2 } }).a.b,
        math.round_with_precision(Vector3.flat_angle(Vector3.right(), Vector3.forward()), 2), #string.split('a,,b', ','))";
    let darktide = run(DARKTIDE, &format!("{common} print(unpack(Color.red(9, true)))"));
    assert_eq!(darktide.output(), ["2\t3\t3\tVector3(1, 2, 0)\t2\t1\t1.57\t2", "9\t255\t0\t0"]);
    let vermintide = run(VERMINTIDE, &format!("{common} print(Vector3.reflect(Vector3(1, 0, -1), Vector3.up()))"));
    assert_eq!(vermintide.output(), ["2\t3\t3\tVector3(1, 2, 0)\t2\t1\t1.57\t3", "Vector3(1, 0, 1)"]);
}

#[test]
fn the_games_scripts_come_from_its_checkout() {
    let game = [
        ("game/scripts/sizes.lua", "return { rat = require('scripts/unit') * 2 }"),
        ("game/scripts/unit.lua", "return 2"),
        ("game/scripts/breeds.lua", "Breeds = Breeds or {}\nBreeds.rat = 'rat'"),
        ("game/scripts/broken.lua", "local x = nil + 1"),
        ("tenure.toml", "[mods]\ngame_scripts = 'game'"),
    ];
    let script = "print(require('scripts/sizes').rat, Breeds.rat, require('scripts/broken'), Elsewhere)";
    let run = run_with(DARKTIDE, script, &game, &[]);
    assert_eq!((run.output().join(""), run.status), ("4\trat\t[stand-in broken]\t[stand-in Elsewhere]".to_owned(), 0));

    let (description, settings) = (mod_file("M", "M/m"), "mods.game_scripts = '../private'");
    let folder = project(&[("M/M.mod", &*description), ("M/tenure.toml", settings), ("private/scripts/a.lua", "")]);
    let refused = check(&folder.path().join("M"), &[]);
    assert!(refused.status == 2 && refused.stderr.contains("outside the project"), "{}", refused.stderr);
}

#[test]
fn a_hook_on_what_the_checkout_lacks_is_an_error_with_the_nearest_name() {
    let game = [
        (
            "game/scripts/ui/boss_bar.lua",
            "local BossBar = class('BossBar')\nBossBar.set_health = function() end\nreturn BossBar",
        ),
        ("game/scripts/ui/extras.lua", "BossBar.flash = function() end"),
        ("tenure.toml", "mods.game_scripts = 'game'"),
    ];
    let script = "mod:hook_safe('BossBar', 'set_health', print) mod:hook_safe(CLASS.BossBar, 'flash', print)
        mod:hook_safe('BossBar', 'set_heath', print)
        mod:hook_safe(CLASS.BosBar, 'set_health', print)
        mod:hook_require('scripts/hud/boss_bar', print)
        mod:hook_safe(CLASS.DMFMod, 'echo', print)";
    let run = run_with(DARKTIDE, script, &game, &[]);
    assert_eq!(run.faults(), ["not-there:3", "not-there:4", "not-there:5"]);
    for nearest in ["set_health", "BossBar", "scripts/ui/boss_bar"] {
        assert!(run.stdout.contains(&format!("did you mean {nearest}?")), "{}", run.stdout);
    }
    assert_eq!(run_with(DARKTIDE, script, &[], &[]).faults(), [""; 0]);
}

#[test]
fn a_dead_unit_counts_in_the_games_function_that_it_was_handed_to() {
    const HEALTH: &str = "local Health = class('HealthExtension')\nHealth.init = function() end";
    let script = "local Sight, victim = require('scripts/sight')
        mod:hook_safe('HealthExtension', 'init', function(self, unit) victim = victim or unit end)
        function mod.update() if victim and POSITION_LOOKUP then Sight.place(victim) end end";
    for body in ["Unit.world(unit)", "Unit.alive(unit) or POSITION_LOOKUP[unit].z"] {
        let sight = format!("return {{ place = function(unit)\nlocal place = {body}\nend }}");
        let game = [
            ("game/scripts/sight.lua", &*sight),
            ("game/scripts/health.lua", HEALTH),
            ("tenure.toml", "mods.game_scripts = 'game'"),
        ];
        assert_eq!(run_with(DARKTIDE, script, &game, &[]).faults(), ["dead-handle:2"], "{body}");
    }
}

#[test]
fn a_mod_file_may_use_the_checkout_before_any_script_has_run() {
    let folder = project(&[
        ("M.mod", "return { run = function() print(require('scripts/size')) new_mod('M', {}) end }"),
        ("game/scripts/size.lua", "return 7"),
        ("tenure.toml", "mods.game_scripts = 'game'"),
    ]);
    let run = check(folder.path(), &["--format", "json"]);
    assert_eq!((run.output(), run.faults()), (vec!["7".to_owned()], vec![]));
}

#[test]
fn a_scenario_fires_a_hook_with_its_own_arguments() {
    let script = "mod:hook('Attack', 'execute', function(func, self, unit, damage) print(Unit.debug_name(unit) ~= nil, damage) end)";
    let scenario = [("s.lua", "at(5, function() fire('Attack.execute', { unit = spawn('rat'), damage = 70 }) end)")];
    let run = run_with(DARKTIDE, script, &scenario, &["--scenario", "s.lua", "--set", "mods.exercise=false"]);
    assert_eq!((run.output(), run.faults()), (vec!["true\t70".to_owned()], vec![]));
}

#[test]
fn the_engine_takes_and_gives_what_the_games_calls_expect() {
    let script = "local world = Application.new_world()
        local physics, unit = World.physics_world(world), World.spawn_unit(world, 'units/crate')
        PhysicsWorld.raycast(physics, Vector3(0, 0, 9), Vector3.up(), 1, 'closest', 'rewind_ms', 20)
        World.set_particles_variable(world, World.create_particles(world, 'fx/smoke'), 1, 0.5)
        local actor = Unit.actor(unit, 1)
        print(Quaternion.to_elements(Quaternion(255, 1, 2, 3)))
        print(select(2, Actor.unit(actor)) == Actor.node(actor), select('#', Actor.world_bounds(actor)))
        Application.release_world(world)";
    let run = run(DARKTIDE, script);
    assert_eq!((run.faults(), run.output()), (vec![], vec!["255\t1\t2\t3".to_owned(), "true\t2".to_owned()]));
}

#[test]
fn a_gui_keeps_its_materials_package_in_use() {
    let script = "local id
        id = Managers.package:load('materials/icons', 'M', function()
          mod.gui = World.create_screen_gui(Managers.world:world('ui_world'), 'immediate', 'material', 'materials/icons')
          Managers.package:release(id)
        end)";
    assert!(run(DARKTIDE, script).faults().contains(&"unloaded-in-use:5".to_owned()));
}
