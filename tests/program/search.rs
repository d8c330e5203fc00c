//! The search of a mod: its stories, its tokens, and what it holds against the mod.

use serde_json::json;
use tempfile::TempDir;

use crate::{check, check_json, project};

const DARKTIDE: &str = "M/scripts/mods/M/M";
const VERMINTIDE: &str = "scripts/mods/M/M";
const HOUND: &str = "local hound
    mod:hook_safe('HealthExtension', 'init', function(self, unit, breed) if breed.name == 'hound' then hound = unit end end)
    function mod.update() if hound then Unit.world(hound) end end";

/// The script starts on line 2.
pub fn mod_of(game: &str, script: &str) -> TempDir {
    let description = format!("return {{ run = function() new_mod('M', {{ mod_script = '{game}' }}) end }}");
    project(&[("M.mod", description), ("scripts/mods/M/M.lua", format!("local mod = get_mod('M')\n{script}"))])
}

#[test]
fn a_finding_has_a_short_story_and_a_token_that_plays_it() {
    let folder = mod_of(DARKTIDE, HOUND);
    assert_eq!(check_json(folder.path(), &["--runs", "1"]).faults(), [""; 0]);

    let capture = folder.path().join("run.tenure");
    let found = check_json(folder.path(), &["--runs", "17", "--record", capture.to_str().unwrap()]);
    let (report, faults) = (found.json(), vec!["dead-handle:4".to_owned()]);
    assert_eq!((found.faults(), found.status, report["runs"].as_u64()), (faults.clone(), 1, Some(17)));
    let (token, steps) = (report["findings"][0]["replay"].as_str().unwrap(), &report["findings"][0]["steps"]);
    let told = steps.as_array().unwrap();
    assert!(told.len() <= 7 && told.last().unwrap() == "The game runs M's update", "{steps}");

    let replayed = check_json(folder.path(), &["--replay", token]);
    assert_eq!((replayed.faults(), &replayed.json()["findings"][0]["steps"]), (faults.clone(), steps));
    assert_eq!(check_json(&capture, &[]).faults(), faults);
    for format in ["text", "sarif"] {
        let report = check(folder.path(), &["--replay", token, "--format", format]).stdout;
        assert!(
            report.contains(&format!("--replay {token}")) && report.contains("The loading screen shows"),
            "{report}"
        );
    }
}

#[test]
fn the_same_search_gives_the_same_report() {
    let folder = mod_of(DARKTIDE, HOUND);
    let [first, second] = [(); 2].map(|()| check_json(folder.path(), &["--runs", "10"]).stdout);
    assert!(first.contains("dead-handle"));
    assert_eq!(first, second);
}

#[test]
fn a_units_data_is_what_the_script_compares_it_with() {
    let folder = mod_of(VERMINTIDE, &HOUND.replace("breed.name", "Unit.get_data(unit, 'kind')"));
    assert_eq!(check_json(folder.path(), &["--runs", "9"]).faults(), ["dead-handle:4"]);
}

#[test]
fn a_broken_token_is_refused() {
    let run = check(mod_of(DARKTIDE, "").path(), &["--replay", "12"]);
    assert!(run.status == 2 && run.stderr.contains("it is no token from a report"), "{}", run.stderr);
    let run = check(project(&[("main.lua", "")]).path(), &["--replay", "123"]);
    assert!(run.status == 2 && run.stderr.contains("--replay is for mods"), "{}", run.stderr);
}

#[test]
fn what_rests_on_the_time_of_a_hook_is_a_warning_that_says_so() {
    let script = HOUND.replace("function mod.update()", "mod:hook_safe('Radar', 'update', function()") + ")";
    let run = check_json(mod_of(DARKTIDE, &script).path(), &["--runs", "9"]);
    let finding = &run.json()["findings"][0];
    assert_eq!((finding["severity"].as_str(), run.status), (Some("warning"), 0));
    assert!(finding["message"].as_str().unwrap().ends_with("(assuming that the game makes this call at such a time)"));
}

#[test]
fn what_the_game_lacks_counts_unless_the_mod_asked_first() {
    for (game, body, expected) in [
        (VERMINTIDE, "Managers.state.network:game()", &["not-there:2"][..]),
        (
            VERMINTIDE,
            "local player = Managers.player:local_player() if player then Unit.world(player.player_unit) end",
            &["not-there:2"],
        ),
        (VERMINTIDE, "if Managers.time:time('game') then Managers.state.network:game() end", &[]),
        (DARKTIDE, "if Managers.time:has_timer('gameplay') then Managers.state.game_mode:name() end", &[]),
        (DARKTIDE, "if Managers.ui:is_in_mission() then Managers.state.game_mode:name() end", &[]),
    ] {
        let folder = mod_of(game, &format!("function mod.update() {body} end"));
        assert_eq!(check_json(folder.path(), &["--runs", "5"]).faults(), expected, "{body}");
    }
}

#[test]
fn a_cancelled_promise_does_not_answer() {
    for (cancel, expected) in [("", &["dead-handle:3"][..]), ("self.asked:cancel()", &[])] {
        let script = format!(
            "mod:hook_safe('HudElementPanel', 'init', function(self)
            self.asked = Managers.backend:ask():next(function() self:redraw() end) end)
            mod:hook_safe('HudElementPanel', 'destroy', function(self) {cancel} end)"
        );
        assert_eq!(check_json(mod_of(DARKTIDE, &script).path(), &["--runs", "17"]).faults(), expected, "{cancel}");
    }
}

#[test]
fn a_mods_own_extension_lives_until_it_is_removed() {
    let script = "local Glow = class('Glow') function Glow:shine() end
        mod:hook_safe('HealthExtension', 'init', function(self, unit)
            local glow = ScriptUnit.add_extension({}, unit, 'Glow', 'glow_system')
            ScriptUnit.has_extension(unit, 'glow_system'):shine()
            ScriptUnit.remove_extension(unit, 'glow_system')
            glow:shine()
        end)";
    assert_eq!(check_json(mod_of(DARKTIDE, script).path(), &["--runs", "1"]).faults(), ["dead-handle:7"]);
}

#[test]
fn an_error_is_blamed_by_its_operand_and_not_by_its_words_or_its_neighbours() {
    let faults = |body: &str| {
        let script =
            format!("local limit, sizes = 3, {{}}\nmod:hook_safe('A', 'f', function(self, breed)\n{body}\nend)");
        check_json(mod_of(DARKTIDE, &script).path(), &["--runs", "1"]).faults()
    };
    for own in ["self:show(breed.name, limit.most)", "self:show(breed, breed.name .. sizes)"] {
        assert_eq!(faults(own), ["script-error:4"], "{own}");
    }
    for made_up in ["local size = sizes[breed.name] print(size.x)", "error(breed.name .. \" near 'x'\")"] {
        assert_eq!(faults(made_up), [""; 0], "{made_up}");
    }
}

#[test]
fn a_nil_of_the_games_is_followed_out_of_one_function_and_into_another() {
    let script = "local function body() return Managers.player:local_player(1).player_unit end
        local function place(what, unit) return Unit.world_position(unit, 1), what end
        function mod.update()
          if not Managers.player:local_player(1) then return end
          local unit = body()
          mod.at = place('player', unit)
        end";
    assert_eq!(check_json(mod_of(DARKTIDE, script).path(), &["--runs", "1"]).faults(), ["not-there:3"]);
}

#[test]
fn a_mods_pairs_has_one_order() {
    let script = "local all = { 'first', d = 1, b = 1, a = 1, c = 1, [7] = 1 }
        for key in pairs(all) do all.c = nil print(key) end";
    assert_eq!(check_json(mod_of(DARKTIDE, script).path(), &["--runs", "1"]).output(), ["1", "7", "a", "b", "d"]);
}

#[test]
fn a_run_learns_what_its_values_are_held_against() {
    for gate in [
        "same(breed.name, 'hound')",
        "result == Results.died",
        "type(breed.size) == 'function'",
        "breed.name:find('^dog')",
    ] {
        let script = format!(
            "local Results, kept = require('scripts/results')
            local function same(a, b) return a == b end
            mod:hook_safe('HealthExtension', 'init', function(self, unit, breed, result) if {gate} then kept = unit end end)
            function mod.update() if kept then Unit.world(kept) end end"
        );
        assert_eq!(
            check_json(mod_of(DARKTIDE, &script).path(), &["--runs", "9"]).faults(),
            ["dead-handle:5"],
            "{gate}"
        );
    }
}

#[test]
fn a_template_is_called_again_for_each_owner_that_gets_it() {
    let script = "local owners, template = 0, {}
        function template.update_function() if owners > 1 then
          mod.is_again = true
        end end
        mod:hook_safe('HudElementMarkers', 'init', function(self) owners = owners + 1 self._templates.mine = template end)";
    assert_eq!(check_json(mod_of(DARKTIDE, script).path(), &["--runs", "9"]).json()["coverage"]["skipped"], json!([]));
}

#[test]
fn what_is_there_for_other_mods_is_called_and_dead_code_is_not() {
    let script = "mod.plugin = { scopes = { on_wield = function()
          mod.is_wielded = true
        end } }
        function mod.unused()
          mod.is_used = true
        end
        local other = get_mod('Other')
        if other then
          other:register('M')
        end";
    let report = check_json(mod_of(DARKTIDE, script).path(), &["--runs", "9"]).json();
    assert_eq!(report["coverage"]["skipped"], json!([{ "file": "scripts/mods/M/M.lua", "first": 6, "last": 6 }]));
}

#[test]
fn a_box_counts_against_a_mod_only_if_the_mod_made_it() {
    let faults = |first: &str| {
        let script = format!(
            "local function read(position) return position:unbox() end
            mod:hook_safe('A', 'f', function(self{first} Vector3.length(position) end)"
        );
        check_json(mod_of(DARKTIDE, &script).path(), &["--runs", "1"]).faults()
    };
    assert_eq!(faults(", position)"), [""; 0]);
    assert_eq!(faults(") local position = Vector3Box()"), ["wrong-type:3"]);
}

#[test]
fn a_package_is_no_leak_if_some_run_releases_it_and_worse_if_it_piles_up() {
    let faults = |script: &str| check_json(mod_of(DARKTIDE, script).path(), &["--runs", "9"]).faults();
    let each_time = "mod:hook_safe('MapView', 'init', function(self)
          mod.id = Managers.package:load('icons', 'M')
        end)";
    let once = each_time.replace("mod.id = ", "mod.id = mod.id or ");
    assert_eq!(
        (faults(each_time), faults(&once)),
        (vec!["growth:3".to_owned(), "leaked-handle:3".to_owned()], vec!["leaked-handle:3".to_owned()])
    );
    let release = "mod:hook_safe('Loader', 'go', function(self, name)
          if mod.id and name == 'hub' then mod.id = Managers.package:release(mod.id) end
        end)";
    assert_eq!(faults(&format!("{once} {release}")), [""; 0]);
}

#[test]
fn a_late_answer_should_not_reach_into_a_deleted_object() {
    let script = "mod:hook_safe('HudElementPanel', 'show', function(self)
          Managers.backend:fetch():next(function() --[[guard]] self._widgets.icon.dirty = true end)
        end)";
    let faults = |script: &str| check_json(mod_of(DARKTIDE, script).path(), &["--runs", "17"]).faults();
    assert_eq!(faults(script), ["dead-handle:3"]);
    assert_eq!(faults(&script.replace("--[[guard]]", "if self.__deleted then return end")), [""; 0]);
}

#[test]
fn a_reload_keeps_only_persistent_tables() {
    let script = "local kept = mod:persistent_table('kept')
        kept.world = kept.world or Application.new_world()
        function mod.update() World.update(kept.world, 0.1) end
        function mod.on_unload() Application.release_world(kept.world) end";
    let found = check_json(mod_of(DARKTIDE, script).path(), &[]);
    assert_eq!(found.faults(), ["dead-handle:4", "dead-handle:5"]);
    assert!(found.stdout.contains("The player reloads the mods"));
}

#[test]
fn an_extension_has_its_own_players_first_person_unit() {
    let script = "mod:hook_safe('PlayerUnitCameraExtension', 'init', function(self, unit)
          self.mine = ScriptUnit.extension(unit, 'first_person_system'):first_person_unit()
        end)
        mod:hook_safe('PlayerUnitCameraExtension', 'update', function(self) Unit.world(self.mine) end)";
    assert_eq!(check_json(mod_of(DARKTIDE, script).path(), &["--runs", "17"]).faults(), [""; 0]);
}
