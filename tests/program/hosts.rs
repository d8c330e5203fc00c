//! How projects for UE4SS and UnLua open. `tests/cases/ue4ss` and `unlua` have what they do once open.

use crate::{check_json, project};

const MOD: &str = "RegisterKeyBind(Key.F1, function() end) print(_VERSION, require('lib'))";
const MODULE: &str = "local M = UnLua.Class() function M:ReceiveBeginPlay() print(require('Lib')) end return M";

fn first_output(folder: &tempfile::TempDir, path: &str) -> String {
    let report = check_json(&folder.path().join(path), &["--runs", "1", "--frames", "3"]).json();
    assert_eq!(report["findings"], serde_json::json!([]), "{path}");
    report["output"][0].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_mod_opens_from_any_of_its_paths() {
    let folder = project(&[
        ("Win64/Mods/mods.txt", "\u{feff}my mod : 1\r\n"),
        ("Win64/Mods/My Mod/scripts/MAIN.lua", &format!("\u{feff}{MOD}\r\n")),
        ("Win64/Mods/shared/lib.lua", "return 'shared'"),
    ]);
    for path in
        ["", "Win64/Mods", "Win64/Mods/My Mod", "Win64/Mods/My Mod/scripts", "Win64/Mods/My Mod/scripts/MAIN.lua"]
    {
        assert!(first_output(&folder, path).starts_with("Lua 5.4\tshared"), "{path}");
    }
}

#[test]
fn a_module_opens_with_its_project() {
    let folder = project(&[("Content/Script/AI/Dog.lua", MODULE), ("Content/Script/Lib.lua", "return 'lib'")]);
    for path in ["", "Content/Script", "Content/Script/AI/Dog.lua"] {
        assert!(first_output(&folder, path).starts_with("lib"), "{path}");
    }
}

#[test]
fn modules_are_found_wherever_a_repository_keeps_them() {
    for scripts in ["Game/Client/content/script", "Script"] {
        let (dog, lib) = (format!("{scripts}/Dog.lua"), format!("{scripts}/Lib.lua"));
        let plugins = ("Plugins/UnLua/Content/Script/Lib.lua", "return 'plugin'");
        assert!(first_output(&project(&[(&dog, MODULE), (&lib, "return 'lib'"), plugins]), "").starts_with("lib"));
    }
}

#[test]
fn a_script_for_our_own_ue_table_stays_on_luajit() {
    let script = "print(_VERSION, UE.TArray(0):Num(), UnLua.Ref ~= nil)";
    let folder = project(&[("main.lua", script), ("Content/Script/Dog.lua", MODULE)]);
    assert_eq!(first_output(&folder, ""), "Lua 5.1\t0\ttrue");
}

#[test]
fn a_scenario_fires_a_keybind_and_changes_the_map() {
    let script = "local world = require('UEHelpers').GetWorld()
        RegisterKeyBind(Key.F1, function() print(world:IsValid()) end)";
    let scenario = "at(2, function() fire('F1') change_map() end) at(9, function() fire('F1') end)";
    let folder = project(&[("Scripts/main.lua", script), ("s.lua", scenario)]);
    let report = check_json(folder.path(), &["--scenario", "s.lua", "--set", "mods.exercise=false"]).json();
    assert_eq!(report["output"], serde_json::json!(["true", "false"]));
}

#[test]
fn a_definition_file_types_members_and_is_not_counted() {
    let types = "---@class AChest : AActor\r---@field Name int32\rlocal AChest = {}\nfunction AChest:Open() end";
    let script = "print(math.type(FindFirstOf('Chest').Name))";
    let folder = project(&[("Scripts/main.lua", script), ("Scripts/game.d.lua", types)]);
    let report = check_json(folder.path(), &["--runs", "1", "--frames", "3"]).json();
    assert_eq!((&report["output"][0], &report["coverage"]["functions"]), (&"integer".into(), &0.into()));
}
