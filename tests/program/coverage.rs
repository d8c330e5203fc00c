//! What the report says ran: branches, skipped lines, and what it leaves out.

use serde_json::{Value, json};

use crate::{check, check_json, project};

fn coverage(files: &[(&str, &str)], arguments: &[&str]) -> Value {
    check_json(project(files).path(), arguments).json()["coverage"].take()
}

#[test]
fn each_arm_is_a_branch_and_so_is_a_missing_else() {
    let script = "local n = 0
        function update()
          n = n + 1
          if n > 0 then n = n + 0 end
          if n < 0 then
            print('a')

            -- Neither this nor the blank line breaks the row.
            print('b')
          elseif n > 0 then
          elseif n == 0 then
            print('c')
          else
            print('d')
          end
          if n > 0 then return end
          print('e')
        end";
    let found = coverage(&[("main.lua", script), ("other.lua", "-- unused\nif x then\nend\n")], &["--frames", "2"]);
    assert_eq!(found["branches"], json!({ "total": 10, "taken": 3 }));
    let row = |file, first, last| json!({ "file": file, "first": first, "last": last });
    let rows = [row("main.lua", 6, 9), row("main.lua", 11, 14), row("main.lua", 17, 17), row("other.lua", 2, 3)];
    assert_eq!(found["skipped"], json!(rows));
}

#[test]
fn what_any_seed_ran_has_run() {
    let script = [("main.lua", "if math.random() < 0.5 then\nprint(1)\nelse\nprint(2)\nend")];
    assert_eq!(coverage(&script, &["--frames", "1"])["branches"]["taken"], 1);
    let stressed = coverage(&script, &["--frames", "1", "--stress"]);
    assert_eq!((&stressed["branches"]["taken"], &stressed["skipped"]), (&json!(2), &json!([])));
}

#[test]
fn test_folders_are_left_out_unless_the_setting_names_others() {
    let one = "return function() end";
    let files = [
        ("main.lua", "require('lib/vendor/a') require('Tests/helper') function update() end"),
        ("Tests/helper.lua", one),
        ("lib/spec/deep/b.lua", one),
        ("lib/vendor/a.lua", one),
        ("contests/c.lua", one),
    ];
    let with = |setting: &[&str]| {
        let found = coverage(&files, setting);
        (found["functions"].as_u64().unwrap(), found["excluded"].clone())
    };
    assert_eq!(with(&[]), (3, json!(["Tests/", "lib/spec/"])));
    assert_eq!(with(&["--set", "coverage.exclude=[]"]), (5, Value::Null));
    assert_eq!(with(&["--set", "coverage.exclude=LIB\\Vendor"]), (4, json!(["lib/vendor/"])));
    assert_eq!(with(&["--set", "coverage.exclude=['./vendor', 'deep/']"]), (4, json!(["lib/spec/deep/"])));
    assert!(check(project(&files).path(), &[]).stdout.contains("leave out Tests/, lib/spec/ (coverage.exclude)"));
}

#[test]
fn a_mod_called_test_is_no_test() {
    let description = "return { run = function() new_mod('test', { mod_script = 'scripts/mods/test/test' }) end }";
    let found = coverage(&[("test.mod", description), ("scripts/mods/test/test.lua", "local function f() end")], &[]);
    assert_eq!((&found["functions"], &found["excluded"]), (&json!(2), &Value::Null));
}

#[test]
fn a_file_that_cannot_take_probes_is_still_checked_and_is_named() {
    let script = format!("local a = 1\nprint(a{})\nfunction update() error('late') end", " + a".repeat(3000));
    let folder = project(&[("main.lua", script)]);
    let run = check_json(folder.path(), &[]);
    assert_eq!((run.output(), run.faults()), (vec!["3001".to_owned()], vec!["script-error:3".to_owned()]));
    assert_eq!(run.json()["coverage"]["unmeasured"][0]["file"], "main.lua");
    assert!(check(folder.path(), &[]).stdout.contains("main.lua was checked, but what ran in it is not known"));
}
