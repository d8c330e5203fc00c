//! Declarations, and `tenure api`.

use std::collections::{BTreeMap, BTreeSet};

use crate::{check, check_json, project, tenure};

const FORGE: &str = "\u{feff}# Our engine's own\r
Forge.make(kind: string) -> new Sword\r
Forge.melt(sword: Sword) destroys 1\r
Forge.summon() -> new Unit\r
Sword.add_gem(sword: Sword) -> new Gem of 1\r
Sword.weight(sword: Sword) -> number = 2.5, Vector3, string?\r
Forge.HOT = 900\r
tavern = stand-in\r
";

fn forge(script: &str) -> tempfile::TempDir {
    project(&[("main.lua", script), ("Forge.api", FORGE), ("tenure.toml", "api = 'forge.api'")])
}

fn modelled(folder: &tempfile::TempDir) -> BTreeMap<String, bool> {
    let all = tenure("api", folder.path(), &["--format", "json"]).json();
    all.as_array()
        .unwrap()
        .iter()
        .map(|entry| (entry["name"].as_str().unwrap().to_owned(), entry["modelled"] == true))
        .collect()
}

#[test]
fn a_projects_own_handles_have_lifetimes() {
    let script = "local world, sword = Application.new_world(), Forge.make('long')\nlocal gem = sword:add_gem()
        print(Forge.HOT, sword, Unit.alive(Forge.summon()), Sword.weight(sword)) tavern.open()
        pcall(Forge.melt, gem)\nForge.melt(sword)\npcall(Sword.weight, sword)\npcall(Sword.weight, gem)
        Forge.make('short') Application.release_world(world)";
    let report = check_json(forge(script).path(), &[]).json();
    let messages: Vec<_> =
        report["findings"].as_array().unwrap().iter().map(|finding| finding["message"].as_str().unwrap()).collect();
    assert_eq!(report["output"][0], "900\t[Sword]\ttrue\t2.5\tVector3(0, 0, 0)\tnil");
    assert!(messages[0].contains("Sword") && messages[0].contains("Gem"), "{messages:?}");
    assert_eq!(
        messages[1..4],
        [
            "Sword \"long\" was destroyed in frame 0 and used in frame 0",
            "Gem was destroyed with its sword in frame 0 and used in frame 0",
            "Sword \"short\" was never destroyed",
        ]
    );
}

#[test]
fn a_bad_declaration_keeps_the_project_from_opening() {
    let folder = project(&[("main.lua", ""), ("b.api", "\nForge.melt(sword")]);
    let run = check(folder.path(), &["--set", "api=['b.api']"]);
    assert!(
        run.status == 2 && run.stderr.contains("b.api:2:17") && run.stderr.contains("expected `)`"),
        "{}",
        run.stderr
    );
    assert!(check(folder.path(), &["--set", "api=c.api"]).stderr.contains("`api` names c.api"));
}

#[test]
fn the_list_is_what_scripts_see() {
    let script = "for name, table in pairs(stingray) do for key, value in pairs(table) do
        if type(value) == 'function' then print(name .. '.' .. key) end end end";
    let folder = forge(script);
    let (listed, report) = (modelled(&folder), check_json(folder.path(), &[]).json());
    let mut seen: Vec<&str> = report["output"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    seen.sort();
    assert_eq!(seen, Vec::from_iter(listed.keys().filter(|name| !name.ends_with("()") && !is_unreals(name))));
    let names = ["Unit.alive", "Vector3()", "World.destroy_gui", "Forge.make", "Unit.flow_event", "Sword.weight"];
    assert_eq!(names.map(|name| listed[name]), [true, true, true, true, false, false]);
}

fn is_unreals(name: &str) -> bool {
    name.starts_with("UE.") || name.starts_with("UnLua.")
}

#[test]
fn the_list_has_all_of_ue_and_unlua() {
    let script = "local function list(path, value)
          local is_a_table = type(value) == 'table'
          if not is_a_table and type(value) ~= 'function' then return end
          if not is_a_table or (getmetatable(value) or {}).__call then print(path) end
          for key, member in pairs(is_a_table and value or {}) do list(path .. '.' .. key, member) end
        end
        list('UE', UE) list('UnLua', UnLua)
        for _, name in ipairs({ 'GetName', 'IsA', 'MarkAsGarbage', 'Load' }) do list('UE.UObject.' .. name, UE.UObject[name]) end
        return UnLua.Class and UnLua.Class()";
    let mut seen = BTreeSet::new();
    for path in ["main.lua", "Content/Script/Lister.lua"] {
        let report = check_json(project(&[(path, script)]).path(), &["--runs", "1"]).json();
        seen.extend(report["output"].as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_owned()));
    }
    let listed = BTreeSet::from_iter(modelled(&forge("")).into_keys().filter(|name| is_unreals(name)));
    assert_eq!(Vec::from_iter(seen.difference(&listed)), [""; 0]);
    let unseen = listed.difference(&seen).filter(|name| !name.starts_with("UE.UObject.") && *name != "UE.UClass.Load");
    assert_eq!(Vec::from_iter(unseen), [""; 0]);
}

#[test]
fn the_annotations_are_lua() {
    let annotations = tenure("api", forge("").path(), &["--format", "luals"]).stdout;
    assert!(annotations.contains("---@param kind string\n---@return Sword\nfunction Forge.make(kind) end"));
    assert!(tenure("api", std::path::Path::new("--format=luals"), &[]).stdout.len() < 500_000, "LuaLS would skip it");
    let files = [("main.lua", "setfenv(assert(loadfile('api')), {})() print('ran')"), ("api.lua", &annotations)];
    assert_eq!(check_json(project(&files).path(), &[]).json()["output"][0], "ran");
}
