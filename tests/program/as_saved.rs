//! Files as people keep them.

use crate::{check_json, project};

#[test]
fn a_mod_is_off_however_its_line_is_commented_out() {
    let [a, b, bee] = ["A", "B", "Bee"].map(|name| format!("return {{ run = function() print('{name}') end }}"));
    for order in ["A\n--B (broken)", "A\r\n---B", "-- Load order\rA\r-- B\r", "A\n--\tb -- since the patch"] {
        let folder =
            project(&[("A/A.mod", &*a), ("B/B.mod", &b), ("Bee/Bee.mod", &bee), ("mod_load_order.txt", order)]);
        assert_eq!(check_json(folder.path(), &["--runs=1", "--frames=1"]).output(), ["A", "Bee"], "{order:?}");
    }
}

#[test]
fn a_backslash_that_makes_an_escape_in_a_package_is_told_at_its_line() {
    let folder = project(&[
        ("settings.ini", "boot_script = \"main\" boot_package = \"boot\""),
        ("boot.package", "unit = [\n  \"units\\oak\"\n  \"units\\tree\"\n]"),
        ("units/oak.unit", ""),
        ("units/tree.unit", ""),
        ("main.lua", "W = Application.new_world() W:spawn_unit('units/oak') Application.release_world(W)"),
    ]);
    let run = check_json(folder.path(), &[]);
    assert_eq!(run.faults(), ["bad-resource:3"]);
    assert!(run.json()["findings"][0]["message"].as_str().unwrap().ends_with("write \"units/tree\""));
}

#[test]
fn a_name_in_decomposed_unicode_is_found_by_either_spelling() {
    let script = "print(require('été/café'), require('e\u{301}te\u{301}/cafe\u{301}'), io.open('café.txt'):read())
        W = Application.new_world() W:spawn_unit('café') Application.release_world(W) print(UE.UObject.Load('/Game/Café') ~= nil)";
    let asset = crate::package_file::Package::default().bytes();
    let folder = project::<&[u8]>(&[
        ("settings.ini", b"boot_script = \"main\" boot_package = \"boot\""),
        ("boot.package", "unit = [\"café\"]".as_bytes()),
        ("cafe\u{301}.unit", b""),
        ("cafe\u{301}.txt", b"text"),
        ("Content/Cafe\u{301}.uasset", &asset),
        ("e\u{301}te\u{301}/cafe\u{301}.lua", b"N = (N or 0) + 1 return N"),
        ("main.lua", script.as_bytes()),
    ]);
    let run = check_json(folder.path(), &[]);
    assert_eq!((run.output(), run.faults()), (vec!["1\t1\ttext".to_owned(), "true".to_owned()], vec![]));
}
