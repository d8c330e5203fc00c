//! `tenure init`, and that what it writes works.

use std::path::Path;

use regex::Regex;
use serde_json::Value;

use crate::watching::Watching;
use crate::{check, files_under, project, repository, tenure};

fn copy_of(sample: &str) -> tempfile::TempDir {
    let root = repository().join("sample_scripts").join(sample);
    let paths = ["lua", "mod", "sjson"].into_iter().flat_map(|kind| files_under(&root, kind));
    let files =
        Vec::from_iter(paths.map(|path| {
            (path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned(), std::fs::read(path).unwrap())
        }));
    project(&Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), bytes))))
}

fn read(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn each_kind_gets_its_library_and_settings_that_work() {
    // Each commented setting, but for those that name files.
    let example = Regex::new(r"(?m)^# ([a-z_-]+ = (?:[^\x22]|\x22[a-z]+\x22))").unwrap();
    for (sample, kind, library, lua) in [
        ("mod_kept_unit_fixed", "1 Darktide mod", "mods.lua", "LuaJIT"),
        ("ue4ss_waypoint_fixed", "1 UE4SS mod", "ue4ss.lua", "Lua 5.4"),
        ("unlua_turret_fixed", "an UnLua project", "unreal.lua", "Lua 5.4"),
        ("cached_pin", "a project of Lua scripts", "stingray_1.lua", "LuaJIT"),
    ] {
        let folder = copy_of(sample);
        let (folder, before) = (folder.path(), check(folder.path(), &["--runs=1"]).stdout);
        assert!(tenure("init", folder, &[]).stdout.contains(&format!(" is {kind}.")), "{sample}");
        let server: Value = serde_json::from_str(&read(folder, ".luarc.json")).unwrap();
        assert!(
            server["runtime.version"] == lua
                && folder.join(server["workspace.library"][0].as_str().unwrap()).join(library).is_file()
        );
        assert_eq!(check(folder, &["--runs=1"]).stdout, before);

        let settings = read(folder, "tenure.toml");
        assert!(example.find_iter(&settings).count() >= 5);
        std::fs::write(folder.join("tenure.toml"), example.replace_all(&settings, "$1").as_bytes()).unwrap();
        let run = check(folder, &["--runs=1"]);
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
}

#[test]
fn no_file_is_replaced() {
    let folder = project(&[
        ("main.lua", ""),
        ("Tenure.toml", "# mine"),
        (".luarc.json", "// mine"),
        (".vscode/tasks.json", "{}"),
    ]);
    let told = tenure("init", folder.path(), &[]).stdout;
    assert!(
        told.contains("kept tenure.toml")
            && told.contains("Add \".tenure/luals\" to its")
            && told.contains("Tenure: watch"),
        "{told}"
    );
    assert_eq!(
        ["Tenure.toml", ".luarc.json", ".vscode/tasks.json"].map(|name| read(folder.path(), name)),
        ["# mine", "// mine", "{}"]
    );
    assert!(!tenure("init", folder.path(), &[]).stdout.contains("wrote"));
}

#[test]
fn the_tasks_problem_matcher_reads_a_finding_before_and_after_a_save() {
    let script = "function update() error('no', 0) end";
    let folder = project(&[("main.lua", script)]);
    tenure("init", folder.path(), &[]);
    let task = serde_json::from_str::<Value>(&read(folder.path(), ".vscode/tasks.json")).unwrap()["tasks"][1].take();
    let pattern = |path| Regex::new(task["problemMatcher"].pointer(path).unwrap().as_str().unwrap()).unwrap();
    let arguments = Vec::from_iter(task["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
    let mut watching = Watching::start(folder.path(), &arguments);
    for line in ["1", "2"] {
        let round = watching.round();
        assert!(
            pattern("/background/beginsPattern").is_match(&round[0])
                && pattern("/background/endsPattern").is_match(&round[3])
        );
        let problem = pattern("/pattern/regexp").captures(&round[1]).unwrap();
        let part = |name: &str| &problem[task["problemMatcher"]["pattern"][name].as_u64().unwrap() as usize];
        assert_eq!(
            ["file", "line", "severity", "message", "code"].map(part),
            ["main.lua", line, "error", "no", "script-error"]
        );
        Watching::save(folder.path(), "main.lua", &format!("\n{script}"));
    }
}

#[test]
#[cfg(unix)]
fn the_workflows_command_annotates_a_project_inside_a_repository() {
    let folder = project(&[(".git/HEAD", ""), ("my $mods/main.lua", "error('no', 0)")]);
    assert!(tenure("init", &folder.path().join("my $mods"), &[]).stdout.contains("move it there"));
    let workflow = read(folder.path(), "my $mods/.github/workflows/tenure.yml");
    let last = |key| workflow.lines().rev().find_map(|line| line.trim().strip_prefix(key)).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder.path()).env("PROJECT", serde_json::from_str::<String>(last("PROJECT: ")).unwrap());
    shell.arg("-c").arg(format!("tenure() {{ \"$TENURE\" \"$@\"; }}; {}", last("run: ")));
    let output = shell.env("TENURE", env!("CARGO_BIN_EXE_tenure")).output().unwrap();
    assert!(
        output.status.code() == Some(1) && output.stdout.starts_with(b"::error file=my $mods/main.lua,line=1,"),
        "{output:?}"
    );
}
