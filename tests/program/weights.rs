//! What `tenure assets` says of sizes and savings, and the budgets for them.

use serde_json::{Value, json};

use crate::package_file::Package;
use crate::{check_json, project, tenure};

/// The shared texture hangs by two references, so neither saves it.
const GAME: &str = r#"
"/Game/Npc" = { type = "Blueprint" bytes = 10 hard = { Body = "/Game/Body" Hat = "/Game/Hat" } }
"/Game/Body" = { type = "SkeletalMesh" bytes = 2000 hard = { Skin = "/Game/Shared" } }
"/Game/Hat" = { type = "StaticMesh" bytes = 300 hard = { Skin = "/Game/Shared" Felt = "/Game/Felt" } }
"/Game/Felt" = { type = "Texture2D" bytes = 40000 }
"/Game/Shared" = { type = "Texture2D" bytes = 500000 }
"/Game/Shop" = { type = "Blueprint" bytes = 1 hard = { Wares = ["/Game/Hat"] } }
"#;

fn rows(list: &Value, keys: &[&str]) -> Value {
    list.as_array().unwrap().iter().map(|row| keys.iter().map(|key| row[key].clone()).collect::<Value>()).collect()
}

#[test]
fn a_root_and_a_project_each_get_their_ranking() {
    let folder = project(&[("assets.sjson", GAME)]);
    let npc = tenure("assets", folder.path(), &["/Game/Npc", "--format", "json"]).json();
    assert_eq!(
        rows(&npc["savings"], &["from", "to", "bytes"]),
        json!([
            ["/Game/Npc", "/Game/Hat", 40300],
            ["/Game/Hat", "/Game/Felt", 40000],
            ["/Game/Npc", "/Game/Body", 2000]
        ])
    );
    assert_eq!(
        rows(&npc["assets"], &["path", "inclusive_bytes", "exclusive_bytes"])[2],
        json!(["/Game/Hat", 540300, 40300])
    );

    let all = tenure("assets", folder.path(), &["--format", "json"]).json();
    assert_eq!(rows(&all["savings"], &["to", "bytes"]), json!([["/Game/Felt", 40000], ["/Game/Body", 2000]]));
    let text = tenure("assets", folder.path(), &["/Game/Npc", "--top", "1"]).stdout;
    assert!(
        text.contains("40.3 kB  2 assets      /Game/Npc -> /Game/Hat") && !text.contains("-> /Game/Body"),
        "{text}"
    );
}

#[test]
fn a_parent_class_and_a_meshs_material_cannot_be_soft() {
    let (of_npc, of_hat) = (["/Game/Base", "/Game/Hat"].map(String::from), ["/Game/Felt".to_owned()]);
    let folder = project(&[
        (
            "Npc.uasset",
            Package { name: "Npc", hard: &of_npc, parent: Some("/Game/Base"), ..Package::default() }.bytes(),
        ),
        ("Base.uasset", Package { name: "Base", other_names: 900, ..Package::default() }.bytes()),
        ("Hat.uasset", Package { name: "Hat", class: "StaticMesh", hard: &of_hat, ..Package::default() }.bytes()),
        ("Felt.uasset", Package { name: "Felt", class: "Material", ..Package::default() }.bytes()),
    ]);
    let savings = &tenure("assets", folder.path(), &["--format", "json"]).json()["savings"];
    assert_eq!(
        rows(savings, &["to", "can_be_soft"]),
        json!([["/Game/Base", false], ["/Game/Hat", true], ["/Game/Felt", false]])
    );
}

#[test]
fn dot_has_each_edge_with_its_saving_and_a_name_stays_text() {
    let odd = r#""/Game/A\"];x&b" = { type = "T\\N" bytes = 1 soft = { Npc = "/Game/Npc" } }"#;
    let dot =
        tenure("assets", project(&[("assets.sjson", format!("{GAME}{odd}"))]).path(), &["--format", "dot"]).stdout;
    for line in [
        r#""/Game/Hat" -> "/Game/Felt" [label="saves 40 kB"];"#,
        r#""/Game/Hat" -> "/Game/Shared";"#,
        r#""/Game/A\"];x&amp;b" [label="A\"];x&amp;b\nT\\N, 1 B with all"];"#,
        r#""/Game/A\"];x&amp;b" -> "/Game/Npc" [style=dashed];"#,
    ] {
        assert!(dot.contains(line), "{line} in {dot}");
    }
}

#[test]
fn a_comparison_names_the_reference_that_made_a_load_heavier() {
    // The shop's new reference to the shared texture brings nothing new.
    let changed =
        GAME.replace(r#"["/Game/Hat"]"#, r#"["/Game/Hat" "/Game/Shared" "/Game/Npc"]"#).replace("40000", "45000");
    let (old, new) = (project(&[("assets.sjson", GAME)]), project(&[("assets.sjson", changed)]));
    let against = ["--against", old.path().to_str().unwrap()];
    let growth = tenure("assets", new.path(), &[&against[..], &["--format", "json"]].concat()).json();
    let through =
        json!([{"to": "/Game/Felt", "bytes": 5000}, {"from": "/Game/Shop", "to": "/Game/Npc", "bytes": 2010}]);
    assert_eq!(
        growth["heavier"][0],
        json!({"path": "/Game/Shop", "old_bytes": 540301, "new_bytes": 547311, "through": through})
    );
    let text = tenure("assets", new.path(), &against).stdout;
    assert!(text.contains("through the new reference /Game/Shop -> /Game/Npc") && text.contains("4 heavier"), "{text}");
    assert!(tenure("assets", old.path(), &against).stdout.starts_with("Assets: 0 heavier, 0 lighter"));
}

#[test]
fn a_load_over_its_budget_fails_the_check_and_names_the_chain() {
    let folder = project(&[
        ("assets.sjson", GAME),
        ("tenure.toml", "[budgets]\nload_bytes = 500_000\nloads.'/game/shop' = 600_000"),
    ]);
    let run = check_json(folder.path(), &[]);
    let (findings, message) = (&run.json()["findings"], "/Game/Npc loads 542,310 bytes, over the budget of 500,000");
    assert_eq!((run.status, run.rules()), (1, vec!["over-budget".to_owned()]));
    assert_eq!(
        findings[0]["message"],
        format!("{message} (budgets.load_bytes): Npc (542 kB) -> Body (502 kB) -> Shared (500 kB)")
    );
    assert!(findings[0]["help"].as_str().unwrap().contains("from /Game/Npc to /Game/Hat soft, which saves 40.3 kB"));

    assert_eq!(check_json(folder.path(), &["--set", "budgets.load_bytes=542310"]).status, 0);
    let both = check_json(folder.path(), &["--set", "budgets.loads.'/game/shop'=1"]).json();
    assert_eq!((both["findings"].as_array().unwrap().len(), &both["findings"][0]), (2, &findings[0]));
    let typo = check_json(folder.path(), &["--set", "budgets.loads.'/Game/Shoq'=1"]).json();
    assert_eq!(typo["findings"][0]["help"], "did you mean /Game/Shop?");
}
