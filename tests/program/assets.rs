//! `tenure assets`, and projects of Unreal content.

use std::path::Path;

use serde_json::{Value, json};

use crate::package_file::{Package, Version};
use crate::{check_json, project, repository, tenure};

fn graph(path: &Path, asset: &[&str]) -> Value {
    tenure("assets", path, &[asset, &["--format", "json"]].concat()).json()
}

fn entry<'a>(graph: &'a Value, path: &str) -> &'a Value {
    graph["assets"]
        .as_array()
        .unwrap()
        .iter()
        .find(|asset| asset["path"] == path)
        .unwrap_or_else(|| panic!("no {path} in {graph}"))
}

fn edges(graph: &Value, path: &str) -> Value {
    let asset = entry(graph, path);
    json!([asset["type"], asset["hard"], asset["soft"]])
}

fn paths(names: &str) -> Vec<String> {
    names.split(' ').map(str::to_owned).collect()
}

fn game() -> tempfile::TempDir {
    let cave =
        Package { name: "Cave", class: "World", hard: &paths("/Game/Npc /Game/Maps/Cave"), ..Package::default() }
            .bytes();
    let (hard, soft) = (paths("/Armour/Helm_12 /Game/Gone /Engine/Cube"), paths("/Game/Maps/Cave"));
    let npc = Package { name: "Npc", hard: &hard, soft: &soft, thumbnail_bytes: 5000, ..Package::default() }.bytes();
    let (hard, soft) = (paths("/Game/Npc"), paths("/Game/Maps/Cave.Cave"));
    let helm = Package {
        name: "Helm_12",
        class: "StaticMesh",
        hard: &hard,
        soft: &soft,
        version: (-7, 513, 0),
        ..Package::default()
    }
    .bytes();
    let script =
        "-- \"/Game/Comment\"\nlocal npc = UE.UClass.Load(\"/Game/Npc.Npc_C\")\nlocal hat = \"/Game/Hat_\" .. 1";
    project(&[
        ("My Game.uproject", b"{}".to_vec()),
        ("Config/DefaultEngine.ini", b"[Maps]\r\nGameDefaultMap=/Game/Maps/Cave.Cave\r\n".to_vec()),
        ("Content/Maps/Cave.umap", cave.clone()),
        ("Content/Npc.uasset", npc),
        ("Content/Script/spawn.lua", script.into()),
        ("Plugins/Gear/Armour.uplugin", b"{}".to_vec()),
        ("Plugins/Gear/Content/Helm_12.uasset", helm),
        ("Saved/Autosaves/Copy.umap", cave),
    ])
}

#[test]
fn an_unreal_project_gives_its_graph() {
    let folder = game();
    let all = graph(&folder.path().join("My Game.uproject"), &[]);
    assert_eq!(edges(&all, "/Game/Maps/Cave"), json!(["World", ["/Game/Npc"], []]));
    assert_eq!(
        edges(&all, "/Game/Npc"),
        json!(["Blueprint", ["/Armour/Helm_12", "/Game/Gone", "/Engine/Cube"], ["/Game/Maps/Cave"]])
    );
    assert_eq!(edges(&all, "/Armour/Helm_12"), json!(["StaticMesh", ["/Game/Npc"], ["/Game/Maps/Cave"]]));
    assert_eq!(entry(&all, "Content/Script/spawn.lua")["lines"], json!([{"line": 2, "path": "/Game/Npc"}]));
    assert_eq!((&all["missing"], all["assets"].as_array().unwrap().len()), (&json!(["/Game/Gone"]), 5));
    let (npc, helm) = (entry(&all, "/Game/Npc"), entry(&all, "/Armour/Helm_12"));
    assert_eq!(npc["bytes"].as_u64().unwrap() - npc["memory_bytes"].as_u64().unwrap(), 5000);
    assert_eq!(all["totals"]["gpu_bytes"], helm["bytes"]);

    let one = graph(folder.path(), &["/armour/helm_12.Helm_12"]);
    assert_eq!(one["selected"]["chain_from_root"], json!(["/Game/Maps/Cave", "/Game/Npc", "/Armour/Helm_12"]));
    let text = tenure("assets", folder.path(), &["/Game/Npc"]).stdout;
    assert!(text.contains("/Game/Npc  [cycle]") && text.contains("soft class   Content/Script/spawn.lua:2"), "{text}");
    let typo = tenure("assets", folder.path(), &["/Game/Ncp"]);
    assert!(typo.status == 2 && typo.stderr.contains("did you mean /Game/Npc?"));
    assert_eq!(check_json(folder.path(), &[]).json()["complete"], true);
}

/// Those of real files, from Unreal 4.5 to 5.8.
const VERSIONS: [Version; 12] = [
    (-3, 397, 0),
    (-4, 434, 0),
    (-5, 451, 0),
    (-6, 482, 0),
    (-6, 504, 0),
    (-7, 513, 0),
    (-7, 518, 0),
    (-7, 522, 0),
    (-8, 522, 1004),
    (-8, 522, 1013),
    (-9, 522, 1017),
    (-9, 522, 1018),
];

#[test]
fn every_version_gives_the_same_references() {
    let (hard, soft) = (paths("/Game/B /Game/C_7"), paths("/Game/D"));
    for version in VERSIONS {
        let package =
            Package { name: "A", class: "DataTable", hard: &hard, soft: &soft, version, ..Package::default() };
        let all = graph(project(&[("A.uasset", package.bytes())]).path(), &[]);
        assert_eq!(edges(&all, "/Game/A"), json!(["DataTable", hard, soft]), "{version:?}");
    }
}

#[test]
fn an_import_for_the_editor_is_no_hard_reference() {
    let (hard, editor_only) = (Vec::from_iter((0..40).map(|number| format!("/Game/H{number}"))), paths("/Game/Icon"));
    for version in VERSIONS.into_iter().filter(|version| version.1 >= 521) {
        let package = Package { name: "A", hard: &hard, editor_only: &editor_only, version, ..Package::default() };
        let all = graph(project(&[("A.uasset", package.bytes())]).path(), &[]);
        assert_eq!(edges(&all, "/Game/A"), json!(["Blueprint", hard, []]), "{version:?}");
        assert_eq!(entry(&all, "/Game/A")["editor_only"], json!(editor_only));
    }
}

#[test]
fn external_actors_have_their_class_and_load_with_their_map() {
    let (hard, version) = (paths("/Game/Maps/Cave /Game/Torch"), VERSIONS[9]);
    let actor = Some(("/Game/Maps/Cave.Cave:PersistentLevel.Actor_3", "Left torch"));
    let torch = Package { class: "StaticMeshActor", hard: &hard, actor, version, ..Package::default() }.bytes();
    let parts = [
        "__ExternalActors__/EDL/12AB/Maps/Cave/1/2B/Y",
        "__ExternalActors__/Maps/Cave/3/VR/X",
        "__ExternalObjects__/Maps/Cave/0/AA/Z",
    ];
    let files = parts.map(|part| format!("Content/{part}.uasset"));
    let folder = project(&[
        ("Content/Maps/Cave.umap", Package { name: "Cave", class: "World", version, ..Package::default() }.bytes()),
        (&files[0], torch.clone()),
        (&files[1], torch),
        (&files[2], b"version https://git-lfs.github.com/spec/v1".to_vec()),
    ]);
    let (all, parts) = (graph(folder.path(), &["/Game/Maps/Cave"]), parts.map(|part| format!("/Game/{part}")));
    assert_eq!(edges(&all, "/Game/Maps/Cave"), json!(["World", parts, []]));
    assert_eq!(edges(&all, &parts[1]), json!(["StaticMeshActor", ["/Game/Torch"], []]));
    assert_eq!(entry(&all, &parts[1])["label"], "Left torch");
}

#[test]
fn redirectors_are_followed() {
    let redirector =
        |name, to| Package { name, class: "ObjectRedirector", editor_only: &paths(to), ..Package::default() }.bytes();
    let (hard, soft) = (paths("/Game/Oldest /Game/Hat /Game/Loop"), paths("/Game/Old"));
    let folder = project(&[
        ("Npc.uasset", Package { name: "Npc", hard: &hard, soft: &soft, ..Package::default() }.bytes()),
        ("Oldest.uasset", redirector("Oldest", "/Game/Old")),
        ("Old.uasset", redirector("Old", "/Game/Hat")),
        ("Hat.uasset", Package { name: "Hat", class: "StaticMesh", ..Package::default() }.bytes()),
        ("Loop.uasset", redirector("Loop", "/Game/Pool")),
        ("Pool.uasset", redirector("Pool", "/Game/Loop")),
        ("main.lua", b"print(UE.UObject.Load('/Game/Oldest'):GetName())".to_vec()),
    ]);
    let all = graph(folder.path(), &[]);
    assert_eq!(edges(&all, "/Game/Npc"), json!(["Blueprint", ["/Game/Hat", "/Game/Loop"], ["/Game/Hat"]]));
    assert_eq!(graph(folder.path(), &["/Game/Old"])["selected"]["path"], "/Game/Hat");
    assert_eq!(check_json(folder.path(), &[]).output(), ["Hat"]);
}

#[test]
fn an_unreadable_file_says_why_and_the_rest_still_opens() {
    let good = Package { name: "Good", ..Package::default() }.bytes();
    let files = [
        ("Good.uasset", good.clone()),
        ("Cooked.uasset", Package { flags: 0x200, ..Package::default() }.bytes()),
        ("Future.uasset", Package { version: (-9, 522, 1100), ..Package::default() }.bytes()),
        ("Cut.uasset", good[..200].to_vec()),
        ("Pointer.uasset", b"version https://git-lfs.github.com/spec/v1".to_vec()),
        ("main.lua", b"print(UE.UObject.Load('/Game/Good'):GetName(), UE.UObject.Load('/Game/Cut'))".to_vec()),
    ];
    let folder = project(&files);
    let all = graph(folder.path(), &[]);
    for (name, reason) in [("Cooked", "cooked"), ("Future", "too new"), ("Cut", "cut short"), ("Pointer", "Git LFS")] {
        assert!(entry(&all, &format!("/Game/{name}"))["unreadable"].as_str().unwrap().contains(reason), "{name}");
    }
    let (run, counts) =
        (check_json(folder.path(), &[]), json!({"newer": 1, "cooked": 1, "lfs_pointer": 1, "damaged": 1}));
    assert_eq!((&all["unreadable"], &run.json()["unreadable"]), (&counts, &counts));
    for command in ["assets", "check"] {
        let text = tenure(command, folder.path(), &[]).stdout;
        assert!(text.contains("4 asset files could not be read: 1 newer than Unreal 5.8"), "{text}");
    }
    assert_eq!((run.json()["output"].clone(), run.rules()), (json!(["Good\tnil"]), vec!["missing-asset".to_owned()]));
}

#[test]
fn no_count_or_offset_in_a_header_can_crash_it() {
    let (hard, soft, mut files) = (paths("/Game/B"), paths("/Game/C"), Vec::new());
    for version in [VERSIONS[0], VERSIONS[11]] {
        let actor = Some(("/Game/M.M:PersistentLevel.A", "Label"));
        let good = Package { name: "A", hard: &hard, soft: &soft, actor, version, ..Package::default() }.bytes();
        for (at, value) in (0..good.len() - 4).flat_map(|at| [i32::MAX, i32::MIN, -1].map(|value| (at, value))) {
            let damaged = [&good[..at], &value.to_le_bytes(), &good[at + 4..]].concat();
            files.push((format!("A{}.uasset", files.len()), damaged));
        }
    }
    let all = graph(project(&files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect::<Vec<_>>()).path(), &[]);
    let assets = all["assets"].as_array().unwrap();
    assert!(assets.len() >= files.len() && assets.iter().any(|asset| asset["unreadable"].is_string()));
}

#[test]
fn stingray_resources_are_in_the_graph_too() {
    let all = graph(&repository().join("sample_scripts/arena"), &[]);
    assert_eq!(edges(&all, "packages/bats"), json!(["package", ["units/bat"], []]));
    assert_eq!(edges(&all, "units/bat"), json!(["unit", ["units/bat.physics", "materials/bat"], []]));
    assert_eq!(edges(&all, "levels/arena"), json!(["level", ["units/pillar"], []]));
    assert_eq!(entry(&all, "boot")["soft"], json!(["packages/bats", "packages/golems", "packages/wisps"]));
}

#[test]
fn a_fault_in_assets_sjson_names_its_line() {
    for (text, message) in [
        ("\"/Game/A\" = {\n byts = 1 }", "unknown key byts: did you mean bytes?"),
        ("\"/Game/A\" = {\n bytes = \"many\" }", "bytes must be a number"),
        ("\"/Game/A\" = {\n hard = [\"/Game/B\"] }", "hard must name its properties"),
        ("\"/Game/A\" = {\n soft = { Hats = [1] } }", "Hats must be a list of quoted names"),
    ] {
        let run = tenure("assets", project(&[("assets.sjson", text)]).path(), &[]);
        assert!(
            run.status == 2 && run.stderr.contains(message) && run.stderr.contains("assets.sjson:2:"),
            "{}",
            run.stderr
        );
    }
}

/// Five files of Tencent's UnLua, which stay outside the repository.
#[test]
#[ignore = "needs TENURE_UASSET_DIR"]
fn real_assets_give_the_right_graph() {
    let all = graph(Path::new(&std::env::var_os("TENURE_UASSET_DIR").unwrap()), &[]);
    assert_eq!(
        edges(&all, "/Game/Core/Blueprints/Weapon/BP_WeaponBase"),
        json!(["Blueprint", ["/Game/Core/Blueprints/BPI_Interfaces"], []])
    );
    assert_eq!(
        edges(&all, "/Game/FPWeapon/Mesh/SK_FPGun_Skeleton"),
        json!(["Skeleton", [], ["/Game/FPWeapon/Mesh/SK_FPGun"]])
    );
    let material = entry(&all, "/Game/Core/Materials/M_DefaultProjectile_Inst");
    assert!(material["bytes"] == 107_567 && material["memory_bytes"].as_u64().unwrap() < 6000);
}
