//! `tenure check --watch`.

use std::io::{BufRead, BufReader, PipeReader};
use std::path::Path;
use std::process::{Child, Command};

use crate::project;

/// Both of its streams, as a terminal has them.
pub struct Watching(Child, BufReader<PipeReader>);

impl Watching {
    pub fn start(folder: &Path, arguments: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut tenure = Command::new(env!("CARGO_BIN_EXE_tenure"));
        tenure.current_dir(folder).args(arguments).stdout(writer.try_clone().unwrap()).stderr(writer);
        Self(tenure.spawn().unwrap(), BufReader::new(reader))
    }

    /// With its first line and its last.
    pub fn round(&mut self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with("Waiting")) {
            lines.push((&mut self.1).lines().next().unwrap_or_else(|| panic!("it ended after {lines:?}")).unwrap());
        }
        lines
    }

    /// In one step, so that it is one round.
    pub fn save(folder: &Path, name: &str, text: &str) {
        std::fs::write(folder.join("draft"), text).unwrap();
        std::fs::rename(folder.join("draft"), folder.join(name)).unwrap();
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn a_save_prints_only_what_changed_and_a_broken_file_ends_nothing() {
    let [first, second, third] =
        ["update", "render", "shutdown"].map(|name| format!("function {name}() error('{name}', 0) end\n"));
    let folder = project(&[("main.lua", format!("{first}{second}"))]);
    let mut watching = Watching::start(folder.path(), &["check", ".", "--watch", "--format=short", "--frames=1"]);
    assert_eq!(
        watching.round()[1..3],
        ["main.lua:1:1: error: update [script-error]", "main.lua:2:1: error: render [script-error]"]
    );

    Watching::save(folder.path(), "tenure.toml", "\nfarmes = 1");
    assert!(watching.round()[1].starts_with("tenure.toml:2:1: error: unknown"));
    Watching::save(folder.path(), "tenure.toml", "");
    assert_eq!(watching.round().len(), 3);

    Watching::save(folder.path(), "main.lua", &format!("{second}{third}"));
    let round = watching.round();
    assert_eq!(
        round[1..3],
        ["main.lua:1:1: gone: update [script-error]", "main.lua:2:1: error: shutdown [script-error]"]
    );
    assert!(round.len() == 5 && round[3].starts_with("2 errors"), "{round:?}");
}
