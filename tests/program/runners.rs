//! What a CI runner or an editor is given.

use crate::{check, project, tenure};

#[test]
fn a_scripts_text_commands_no_runner() {
    let evil = r"\n::error::a\n \226\128\139::stop-commands::b ##[error]c ##vso[task.complete]";
    let script =
        format!("print('{evil}') io.write(':') io.write(':error::d\\n') function update() error('{evil}') end");
    let asset = r#""/Game/A\n::error::e" = { bytes = 1 soft = { B = "/Game/\n::error::f ##[error]" } }"#;
    let folder = project(&[("main.lua", script.as_str()), ("assets.sjson", asset)]);
    let mut runs =
        Vec::from(["text", "json", "sarif", "short"].map(|format| check(folder.path(), &["--format", format])));
    runs.extend(["text", "dot", "json"].map(|format| tenure("assets", folder.path(), &["--format", format])));
    runs.push(check(folder.path(), &["--set", "a\n::error::g"]));
    for text in runs.into_iter().map(|run| run.stdout + &run.stderr) {
        let is_obeyed = |line: &str| {
            line.trim_start_matches([' ', '\u{200b}']).starts_with("::")
                || line.contains("##[")
                || line.contains("##vso[")
        };
        assert!(text.contains("::error::") && !text.lines().any(is_obeyed), "{text}");
    }
}

const STALE: &str = "Kept = Vector3(1, 2, 3)\nfunction update()\n  print(Kept.x)\nend\n";

/// From the folder itself.
fn check_here(folder: &tempfile::TempDir, path: &str, format: &str) -> (String, String) {
    let mut tenure = std::process::Command::new(env!("CARGO_BIN_EXE_tenure"));
    let output = tenure.current_dir(folder.path()).args(["check", path, "--format", format]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_place_of_a_finding_has_an_arrow_that_needs_no_taming() {
    let (text, _) = check_here(&project(&[("main.lua", STALE)]), ".", "text");
    let headings = Vec::from_iter(text.lines().filter(|line| line.contains("main.lua:") && !line.contains('=')));
    assert_eq!(headings[..2], [" --> main.lua:3:3", " --> main.lua:1:1"]);
    assert!(!text.contains('\\'), "{text}");
}

#[test]
fn short_has_a_finding_to_a_line_and_its_summary_apart() {
    let (lines, summary) = check_here(&project(&[("my game/main.lua", STALE)]), "my game", "short");
    let story = "(made at my game/main.lua:1, held by Kept) [stale-temp]";
    assert_eq!(
        lines.lines().next().unwrap(),
        format!("my game/main.lua:3:3: error: Vector3 made in frame 0 was used in frame 1 {story}")
    );
    assert!(lines.lines().count() == 2 && summary.contains("1 of 1 function ran"), "{lines}{summary}");
}

#[test]
fn github_gets_annotations_and_none_of_a_scripts_output() {
    let script = format!("{STALE}print('::error::mine') function render() error('100%\\n::error::x', 0) end");
    let (lines, _) = check_here(&project(&[("a,b/main.lua", script)]), "a,b", "github");
    assert!(
        lines.starts_with("::error file=a%2Cb/main.lua,line=3,col=3,title=Tenure%3A stale-temp::Vector3 made"),
        "{lines}"
    );
    assert!(lines.contains("%0Amade at a,b/main.lua:1%0A") && lines.contains("::100%25%0A::error::x"), "{lines}");
    assert!(
        lines.lines().count() == 4 && lines.lines().last().unwrap().starts_with("::notice title=Tenure::2 errors"),
        "{lines}"
    );
}

#[test]
fn sarif_links_where_a_thing_was_made_and_ended_and_tells_it_as_a_flow() {
    let script = "W = Application.new_world() T = { W:spawn_unit('rat') }\nW:destroy_unit(T[1])\nUnit.world(T[1])";
    let sarif = check(project(&[("main.lua", script)]).path(), &["--format", "sarif"]).json();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    let text = result["message"]["text"].as_str().unwrap();
    assert!(text.contains("It was [made in frame 0](1), [ended in frame 0](2).\nHeld by T\\[1\\]"), "{text}");
    assert_eq!(result["relatedLocations"][1]["id"], 2);
    let flow = result["codeFlows"][0]["threadFlows"][0]["locations"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(flow.iter().map(|it| it["location"]["physicalLocation"]["region"]["startLine"].clone())),
        [1, 2, 3]
    );
    assert!(run["tool"]["driver"]["informationUri"].as_str().unwrap().contains(':'));
}
