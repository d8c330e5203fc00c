//! Broken projects get a message that names the place and the cause; untidy ones just work.

use serde_json::json;

use crate::{check, check_json, project};

fn refusal(files: &[(&str, &str)], path: &str, arguments: &[&str]) -> String {
    let run = check_json(&project(files).path().join(path), arguments);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    run.stderr
}

#[test]
fn what_cannot_start_says_why() {
    let (main, boots) = (("main.lua", ""), "boot_script = \"main\"\nboot_package = \"boot\"");
    let refusals = [
        (refusal(&[], "nowhere", &[]), vec!["nowhere: no such file or folder"]),
        (refusal(&[], "", &[]), vec!["has no settings.ini, main.lua or .mod"]),
        (refusal(&[("a.txt", "")], "a.txt", &[]), vec!["a.txt is not a project"]),
        (refusal(&[("settings.ini", "a = 1\nb = [")], "", &[]), vec!["settings.ini:2:5", "never closed"]),
        (refusal(&[("settings.ini", "")], "", &[]), vec!["settings.ini", "no boot_script"]),
        (refusal(&[("settings.ini", "\nboot_script = \"gone\"")], "", &[]), vec!["settings.ini:2:15", "gone.lua"]),
        (refusal(&[("settings.ini", boots), main], "", &[]), vec!["settings.ini:2:16", "boot.package is not"]),
        (refusal(&[("settings.ini", boots), main, ("boot.package", "lua = [a]")], "", &[]), vec!["boot.package:1:8"]),
        (refusal(&[("settings.ini", boots), main, ("boot.package", "\nlua = 3")], "", &[]), vec!["boot.package:2:7"]),
        (
            refusal(&[main, ("tenure.toml", "[temps]\ncapasity = 1")], "", &[]),
            vec!["tenure.toml:2:1", "did you mean `capacity`"],
        ),
        (
            refusal(&[main, ("tenure.toml", "[limits]\nframe_seconds = -1")], "", &[]),
            vec!["tenure.toml:2:17", "above 0"],
        ),
        (refusal(&[main], "", &["--set", "temps.capacity=big"]), vec!["--set temps.capacity=big", "expected a number"]),
        (refusal(&[main], "", &["--set", "temps"]), vec!["KEY=VALUE"]),
    ];
    for (message, parts) in refusals {
        assert!(parts.iter().all(|part| message.contains(part)), "no {parts:?} in {message}");
    }
}

#[test]
fn a_broken_resource_is_a_finding_at_its_own_line() {
    let script = "function update() World.spawn_unit(Application.new_world(), 'crate') end";
    let ini = "boot_script = \"main\" autoload = true";
    let folder = project(&[("settings.ini", ini), ("main.lua", script), ("crate.unit", "data = {\n  hp = lots }")]);
    let finding = &check_json(folder.path(), &[]).json()["findings"][0];
    let at = &finding["at"];
    assert_eq!(
        json!([finding["rule"], at["file"], at["line"], at["column"]]),
        json!(["bad-resource", "crate.unit", 2, 8])
    );
    assert!(check(folder.path(), &[]).stdout.contains("2 |   hp = lots }"));
}

#[test]
fn a_syntax_error_names_its_line_even_under_a_long_path() {
    let path = format!("{}é/{}.lua", "folder".repeat(9), "x".repeat(50));
    let folder = project(&[("main.lua", format!("require('{path}')")), (&path, "\n\nif then".to_owned())]);
    let report = check_json(folder.path(), &[]).json();
    let finding = &report["findings"][0];
    assert_eq!(json!([report["complete"], finding["at"]["file"], finding["at"]["line"]]), json!([false, path, 3]));
    assert_eq!(finding["message"], "unexpected symbol near 'then'");
}

#[test]
fn files_work_however_they_were_saved() {
    let files = [
        ("Settings.INI", "// é\nboot_script = \"scripts/début\"\nboot_package = \"boot\"\n"),
        ("BOOT.package", "unit = [\n\"Units\\\\Crate\"]\n"),
        ("units/crate.UNIT", "data = {\nname = \"café\" }\n"),
        ("Tenure.toml", "# é\n[temps]\ncapacity = 16\n"),
        (
            "Scripts/Début.lua",
            "-- é\nlocal u = World.spawn_unit(Application.new_world(), 'units/crate')\nprint(Unit.get_data(u, 'name'))\nMatrix4x4.identity()\n",
        ),
    ];
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in ways {
        let report = check_json(project(&files.map(|(name, text)| (name, save(text)))).path(), &[]).json();
        let finding = &report["findings"][0];
        let seen = json!([report["output"], finding["rule"], finding["at"]["file"], finding["at"]["line"]]);
        assert_eq!(seen, json!([["café"], "temp-overflow", "Scripts/Début.lua", 4]));
    }
}

#[test]
fn a_scripts_own_bytes_reach_lua_and_change_no_finding() {
    let script = "local größe = Vector3(1, 2, 3) -- café
        local unit = World.spawn_unit(Application.new_world(), 'bär')
        Unit.set_data(unit, 'größe', 1) Unit.set_data(unit, 'grüße', 2)
        print(#'größe', Unit.get_data(unit, 'größe'))
        function update() if größe then Vector3.length(größe) end end";
    let western: Vec<u8> = script.chars().map(|latin1| latin1 as u8).collect();
    let [clean, western] =
        [script.into(), western].map(|bytes| check_json(project(&[("main.lua", bytes)]).path(), &[]));
    assert_eq!([clean.output(), western.output()], [["7\t1"], ["5\t1"]]);
    assert_eq!((western.rules(), western.faults()), (clean.rules(), clean.faults()));
    assert_eq!(western.json()["coverage"], clean.json()["coverage"]);
}

#[test]
fn bytes_that_are_no_text_spoil_nothing_beside_them() {
    let script = [&b"-- caf\xE9\nprint('\\255\\254hello!')\n"[..], "error('größe')".as_bytes()].concat();
    let text = check(project(&[("main.lua", script)]).path(), &[]).stdout;
    assert!(text.contains("\u{fffd}\u{fffd}hello!") && text.contains("3 | error('größe')"), "{text}");
}

#[test]
fn a_script_in_utf16_runs_with_a_note() {
    let script: Vec<u8> = "\u{feff}print('größe')".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = check_json(project(&[("main.lua", script)]).path(), &[]);
    assert_eq!((run.status, run.output(), run.rules()), (0, vec!["größe".into()], vec!["script-encoding".into()]));
}
