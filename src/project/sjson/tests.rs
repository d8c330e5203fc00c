use serde_json::json;

use super::Document;
use super::node::{Node, Value};
use crate::project::error::FileError;
use crate::project::files::Files;

fn to_json(node: &Node) -> serde_json::Value {
    match &node.value {
        Value::Null => json!(null),
        Value::Bool(flag) => json!(flag),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::Object(members) => members.iter().map(|(key, node)| (key.clone(), to_json(node))).collect(),
    }
}

fn parse(text: &str) -> serde_json::Value {
    to_json(&Document::parse("a.unit", text.to_owned()).unwrap().root)
}

fn error(text: &str) -> String {
    Document::parse("a.unit", text.to_owned()).err().unwrap().to_string()
}

#[test]
fn every_spelling_seen_in_real_files_parses() {
    let text = "// one\r\n* = [\"*\"] 2d-key: 1E-05, /* two */ \"a b\" = [1 -2, 1e+10,] x = {y = null}\r\n\
        long = \"\"\"a \"b\" \\n\"\"\" raw = [=[ ]] ]=] x = true s = \"é\n\\u00e9\\ud83d\\ude00\\\"c:\\dir\"";
    let expected = json!({"*": ["*"], "2d-key": 1e-5, "a b": [1.0, -2.0, 1e10], "x": true,
        "long": "a \"b\" \\n", "raw": " ]] ", "s": "é\né😀\"c:\\dir"});
    assert_eq!(parse(text), expected);
    assert_eq!(parse(""), json!({}));
    assert_eq!(parse("{\"a\": {\"b\": [false]}, \"\": \"\"}\n"), json!({"a": {"b": [false]}, "": ""}));
}

#[test]
fn errors_name_the_line_the_column_and_the_cause() {
    assert_eq!(error("a = 1\r\nb = {\r\n c = 2"), "a.unit:2:5: this { is never closed");
    assert_eq!(error("é = [1 2"), "a.unit:1:5: this [ is never closed");
    assert_eq!(error("a = \"b"), "a.unit:1:5: this string is never closed with \"");
    assert_eq!(error("a\nb = 1"), "a.unit:1:2: expected = after the key \"a\"");
    assert_eq!(error("a = 1.2.3"), "a.unit:1:5: 1.2.3 is not a number");
    assert_eq!(error("a = 1 }"), "a.unit:1:7: expected a key, found }");
    assert_eq!(error("a = 1 /* b"), "a.unit:1:7: this comment is never closed with */");
    assert!(error("a = scripts/boot").contains("strings need double quotes"));
    assert!(error("[General]\nkey=1").contains("Windows INI"));
    assert!(error(&format!("a = {}", "[".repeat(100_000))).contains("nested more than 200 deep"));
}

#[test]
fn no_cut_of_a_file_panics() {
    let text = "é = { \"k\\u00e9\" : [1, \"\"\"x\"\"\", [=[y]=]] /* c */ } // d";
    let cuts = text.char_indices().map(|(cut, _)| Document::parse("a", text[..cut].to_owned()));
    assert_eq!(cuts.filter(Result::is_ok).count(), 5);
}

/// Real files stay outside the repository: `TENURE_SJSON_DIR=folder cargo test -- --ignored`.
#[test]
#[ignore = "needs TENURE_SJSON_DIR"]
fn every_sjson_file_of_a_real_project_parses() {
    let kinds = "ini package unit physics level material texture physics_properties particles flow flow_editor \
        entity component anim_clip anim_controller anim_skeleton unit_anim dcc_asset import_options font \
        particle_editor script_flow_nodes object_filter stingray_project stingray_plugin stingray_layout json";
    let files = Files::new(std::env::var_os("TENURE_SJSON_DIR").unwrap().into());
    let index = crate::project::index::Index::build(&files, &Default::default(), &Default::default());
    let wanted = index.iter().filter(|(key, _)| kinds.split(' ').any(|kind| kind == key.kind));
    let results: Vec<_> = wanted.map(|(_, entry)| Document::read(&files, &entry.path).err()).collect();
    let errors: Vec<String> = results.iter().flatten().map(FileError::to_string).collect();
    println!("{} files", results.len());
    assert!(!results.is_empty() && errors.is_empty(), "{errors:#?}");
}
