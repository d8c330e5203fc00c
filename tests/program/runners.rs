//! What a CI runner or an editor is given.

use crate::{check, project, tenure};

#[test]
fn a_scripts_text_commands_no_runner() {
    let evil = r"\n::error::a\n \226\128\139::stop-commands::b ##[error]c ##vso[task.complete]";
    let script =
        format!("print('{evil}') io.write(':') io.write(':error::d\\n') function update() error('{evil}') end");
    let asset = r#""/Game/A\n::error::e" = { bytes = 1 soft = { B = "/Game/\n::error::f ##[error]" } }"#;
    let folder = project(&[("main.lua", script.as_str()), ("assets.sjson", asset)]);
    let mut runs = Vec::from(["text", "json", "sarif"].map(|format| check(folder.path(), &["--format", format])));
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
