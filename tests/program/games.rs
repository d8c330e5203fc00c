//! What the two games and their frameworks do, each in its own way.

use crate::check_json;
use crate::mods::{DARKTIDE, VERMINTIDE, run, run_with};
use crate::search::mod_of;

/// What the script prints in Darktide and in Vermintide 2, with spaces between the values and the lines.
fn prints(script: &str) -> [String; 2] {
    [DARKTIDE, VERMINTIDE].map(|game| run(game, script).output().join(" ").replace('\t', " "))
}

#[test]
fn helpers_of_one_name_differ() {
    let script = "local list = { 5, 6, 7 }
        print(table.swap_delete(list, 1), select(2, table.pack(1, nil)), select('#', table.keys(list)))
        table.for_each(list, function(value) return value + 1 end)
        print(list[1], table.size(table.filter(list, function() return 1 end)), table.set({}, list) == list)
        print(math.round(-2.5), math.auto_lerp(0, 1, 10, 20, 2), math.clamp01(3))";
    assert_eq!(prints(script), ["3 2 1 8 2 true -3 30 1", "5 2 2 8 0 true -2 20 1"]);
}

#[test]
fn a_class_copies_its_parent_once_and_can_be_declared_again() {
    let script = "local Base = class('Base')
        function Base:init() return 'ready' end
        local Child = class('Child', 'Base')
        function Base:later() end
        print(Child.later, select(2, Child:new()), class('Child') == Child, (pcall(fassert, false, 'no')))";
    assert_eq!(prints(script)[0], "nil ready true true");
    let script =
        "local Base = class() function Base:init() return 1 end print(select('#', Base:new()), class(Base) == Base)";
    assert_eq!(prints(script)[1], "1 true");
}

#[test]
fn each_framework_has_its_own_functions() {
    let script = "print(mod.notify ~= nil, mod.network_send ~= nil, mod.require, mod:get_internal_data('name'))";
    assert_eq!(prints(script), ["true false nil M", "false true nil M"]);

    let script = "mod:add_require_path('M/count')
        print(require('M/count') == require('M/count'), mod:io_exec_with_return('M', 'count', 'lua', 4).given)
        print(mod:io_exec('M', 'gone'), table.concat(mod:io_read_content_to_table('M/names', 'txt'), '+'))";
    let files = [("count.lua", "return { given = ... }"), ("names.txt", "a\r\n\r\n-- no\r\n b ")];
    assert_eq!(run_with(DARKTIDE, script, &files, &[]).output(), ["false\t4", "false\ta+b"]);
}

#[test]
fn the_frameworks_refuse_some_hooks() {
    let script = "local own = { go = function() end }
        mod:hook_safe(own, 'stop', print)
        mod:hook_origin('Attack', 'execute', function() end)
        new_mod('N', {}):hook_origin('Attack', 'execute', function() end)
        for turn = 1, 2 do mod:hook_require('scripts/attack', function() print('patch ' .. turn) end) end";
    let run = run(DARKTIDE, script);
    assert_eq!(run.faults(), ["script-error:3", "script-error:5"]);
    assert_eq!(run.output(), ["patch 2"]);
}

#[test]
fn events_come_in_the_frameworks_order() {
    let script = "local seen = {}
        for _, each in ipairs({ mod, new_mod('N', {}) }) do
          for _, event in ipairs({ 'on_enabled', 'update', 'on_all_mods_loaded', 'on_user_joined' }) do
            local line = each:get_name() .. '.' .. event
            each[event] = function() seen[line] = seen[line] or print(line) or true end
          end
        end";
    let both = "M.update N.update N.on_all_mods_loaded M.on_all_mods_loaded";
    assert_eq!(prints(script), [both.to_owned(), format!("{both} M.on_user_joined N.on_user_joined")]);
}

#[test]
fn the_package_managers_differ() {
    let script = "local packages = Managers.package
        local id = packages:load('a', nil)
        print(packages:package_is_known('a'), packages:is_loading_now('a'), packages:package_is_known('b'))
        packages:release(id)";
    assert_eq!(prints(script)[0], "true true false");
    let script = "local packages = Managers.package
        packages:load('a', 'one', function() print('first') end)
        packages:load('a', 'one', function() print('second') end)
        print(packages:reference_count('a', 'one'), packages:reference_count('a', 'other'))";
    assert_eq!(prints(script)[1], "second 2 nil");
}

#[test]
fn position_lookup_is_stale_in_the_callbacks_that_come_before_its_refill() {
    let faults = |game, load| {
        let script = format!(
            "local function look() for _, position in pairs(POSITION_LOOKUP or {{}}) do mod.z = position.z end end
            mod:hook_safe('HealthExtension', 'init', function(self, unit) mod.count = (mod.count or 0) + 1
              local name = 'package ' .. mod.count {load} end) -- tenure: allow leaked-handle"
        );
        run(game, &script).faults().contains(&"stale-temp:2".to_owned())
    };
    let (frameworks, games) = ("mod:load_package(name, look)", "Managers.package:load(name, 'M', look, true)");
    assert!(faults(DARKTIDE, frameworks) && faults(VERMINTIDE, frameworks));
    assert!(faults(DARKTIDE, games) && !faults(VERMINTIDE, games));
}

#[test]
fn a_mods_own_system_is_there_only_once_it_is_added() {
    let script = "class('Glow')
        mod:hook_safe('HealthExtension', 'init', function(self, unit)
          if mod.seen then return end
          mod.seen = ScriptUnit.extension(unit, 'health_system')
          print(ScriptUnit.extension(unit, 'glow_system'))
          print(ScriptUnit.add_extension({}, unit, 'Glow', 'glow_system') == ScriptUnit.extension(unit, 'glow_system'))
        end)";
    assert_eq!(prints(script)[0], "nil true");
}

#[test]
fn each_object_has_its_own_listener_until_it_unregisters() {
    let script = "local Bell = class('Bell')
        function Bell:init(name) self.name = name Managers.event:register(self, 'ring', 'on_ring') end
        function Bell:on_ring(times) print(self.name, times) end
        local first, second, third = Bell:new('a'), Bell:new('b'), Bell:new('c')
        Managers.event:unregister(second, 'ring')
        Managers.event:trigger('ring', 2)
        third:delete()
        mod:pcall(function() Managers.event:trigger('ring', 3) end)";
    let run = run(DARKTIDE, script);
    assert_eq!((run.output().join(" "), run.faults()), ("a\t2 c\t2 a\t3".to_owned(), vec!["dead-handle:9".to_owned()]));
}

#[test]
fn vermintides_listeners_end_with_the_level() {
    let script = "local listener = {}
        function listener:on_ping() Unit.world(self.unit) end
        function mod.on_game_state_changed(status, name)
          if status ~= 'enter' or name ~= 'StateIngame' or listener.unit then return end
          listener.unit = World.spawn_unit(Managers.world:world('level_world'), 'units/marker')
          Managers.state.event:register(listener, 'ping', 'on_ping')
        end";
    assert_eq!(run(VERMINTIDE, script).faults(), [""; 0]);
    let lasting = script.replace("state.event", "event");
    assert_eq!(run(VERMINTIDE, &lasting).faults(), ["dead-handle:3"]);
}

#[test]
fn the_managers_of_players_and_worlds_differ() {
    let script = "local players, worlds = Managers.player, Managers.world
        print(players:local_player() ~= nil, players.owner ~= nil, worlds:has_world('mine'))
        print((pcall(worlds.world, worlds, 'mine')), worlds:create_world('mine') == worlds:world('mine'))";
    assert_eq!(prints(script), ["false false false true true", "true true false false true"]);
}

#[test]
fn only_darktide_destroys_a_marked_unit_at_once() {
    let script = "mod:command('go', '', function()
          if mod.is_done then return end
          local spawner = Managers.state.unit_spawner
          local unit = spawner:spawn_unit('units/crate')
          mod.is_done = true
          print(ALIVE[unit])
          spawner:mark_for_deletion(unit)
          print(Unit.alive(unit))
        end)";
    assert_eq!(prints(script), ["nil false", "nil true"]);
}

#[test]
fn a_unit_of_one_level_needs_a_package_in_the_others() {
    let spawn = "mod:command('go', '', function() World.spawn_unit(Managers.world:world('level_world'), 'content/levels/ship/lamp') end)";
    let run = run(DARKTIDE, spawn);
    assert_eq!((run.faults(), run.status), (vec!["not-loaded:2".to_owned()], 0));
    let loaded =
        format!("{spawn} mod:load_package('ship', nil, true) function mod.on_unload() mod:unload_package('ship') end");
    assert_eq!(run_with(DARKTIDE, &loaded, &[], &[]).faults(), [""; 0]);
}

#[test]
fn darktide_updates_the_unit_of_a_player_who_has_left() {
    let script = "mod:hook_safe('PlayerHuskHealthExtension', 'update', function(self, unit)
          local player = Managers.player:player_by_unit(unit)
          mod.name = player:name()
        end)";
    assert_eq!(check_json(mod_of(DARKTIDE, script).path(), &["--runs", "17"]).faults(), ["not-there:4"]);
}

#[test]
fn what_a_mod_adds_to_the_frameworks_class_every_mod_has() {
    let script = "local class = rawget(_G, 'DMFMod') or VMFMod
        function class:shout() print(self:get_name()) end
        mod:shout()
        mod:hook_safe(class, 'echo', function(self) mod.caller = self:get_name() end)";
    assert_eq!((prints(script), run(DARKTIDE, script).faults()), (["M".to_owned(), "M".to_owned()], vec![]));
}

#[test]
fn a_registered_view_is_updated() {
    let script = "local View = class()
        function View:update() mod.seen = mod.seen or print('updated') or true end
        mod:register_view({ view_name = 'map', view_settings = { init_view_function = function() return View:new() end } })";
    assert_eq!(run(VERMINTIDE, script).output(), ["updated"]);
}

#[test]
fn darktide_reads_input_and_messages_before_it_refills_position_lookup() {
    let faults = |game, hooked| {
        let body = "for _, position in pairs(POSITION_LOOKUP) do mod.z = position.z end";
        run(game, &format!("mod:hook_safe({hooked}, function(self) {body} end)")).faults()
    };
    for hooked in ["'InputService', '_get'", "'InputManager', 'update'", "'HealthSystem', 'rpc_hurt'"] {
        assert_eq!((faults(DARKTIDE, hooked), faults(VERMINTIDE, hooked)), (vec!["stale-temp:2".to_owned()], vec![]));
    }
    assert_eq!(faults(DARKTIDE, "'HealthSystem', 'update'"), [""; 0]);
}

#[test]
fn darktides_gameplay_state_begins_with_one_manager() {
    let faults = |manager| {
        let script = format!(
            "function mod.on_game_state_changed(status, name)
              if status == 'enter' and name == 'StateGameplay' then Managers.state.{manager}:refresh() end
            end"
        );
        run(DARKTIDE, &script).faults()
    };
    assert_eq!((faults("position_lookup"), faults("game_mode")), (vec![], vec!["not-there:3".to_owned()]));
}
