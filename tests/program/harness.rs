//! Runs the built program on projects. The cases use it too.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON, and status {}: {}", self.status, self.stderr))
    }

    pub fn rules(&self) -> Vec<String> {
        self.json()["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| finding["rule"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Errors and warnings, as `rule:line`.
    pub fn faults(&self) -> Vec<String> {
        let report = self.json();
        let serious = report["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] != "note");
        serious.map(|finding| format!("{}:{}", finding["rule"].as_str().unwrap(), finding["at"]["line"])).collect()
    }

    pub fn output(&self) -> Vec<String> {
        self.json()["output"].as_array().unwrap().iter().map(|line| line.as_str().unwrap().to_owned()).collect()
    }
}

pub fn tenure(command: &str, path: &Path, arguments: &[&str]) -> Run {
    let mut tenure = Command::new(env!("CARGO_BIN_EXE_tenure"));
    let output = tenure.arg(command).arg(path).args(arguments).env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn check(path: &Path, arguments: &[&str]) -> Run {
    tenure("check", path, arguments)
}

pub fn check_json(path: &Path, arguments: &[&str]) -> Run {
    check(path, &[arguments, &["--format", "json"]].concat())
}

/// A project in a folder whose name has a space and an accent.
pub fn project<T: AsRef<[u8]>>(files: &[(&str, T)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("my projét ").tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}
