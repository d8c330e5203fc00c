//! Opens a line in the user's editor. No shell is involved, so a path is never more than a path.

use std::path::Path;
use std::process::{Command, Stdio};

/// Each with its command.
pub const KNOWN: [(&str, &str); 5] = [
    ("Visual Studio Code", "code --goto {file}:{line}"),
    ("Sublime Text", "subl {file}:{line}"),
    ("Zed", "zed {file}:{line}"),
    ("Notepad++", "notepad++ -n{line} {file}"),
    ("Rider", "rider --line {line} {file}"),
];

/// Splits at spaces outside double quotes, and only then fills in the file and the line.
fn words(command: &str, file: &Path, line: u32) -> Vec<String> {
    let mut is_quoted = false;
    let parts = command.split(|letter: char| {
        is_quoted ^= letter == '"';
        letter.is_whitespace() && !is_quoted
    });
    let mut words: Vec<String> = parts.filter(|part| !part.is_empty()).map(|part| part.replace('"', "")).collect();
    if !words.is_empty() && !command.contains("{file}") {
        words.push("{file}".to_owned());
    }
    words
        .iter()
        .map(|word| word.replace("{line}", &line.to_string()).replace("{file}", &file.to_string_lossy()))
        .collect()
}

pub fn open(command: &str, file: &Path, line: u32) -> Result<(), String> {
    let words = words(command, file, line);
    let (program, arguments) = words.split_first().ok_or("no editor has been chosen")?;
    let start = |program: &str| {
        Command::new(program).args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    };
    // On Windows, some editors put a batch file on the path.
    let started = start(program).or_else(|error| start(&format!("{program}.cmd")).map_err(|_| error));
    let mut editor = started.map_err(|error| format!("{program} could not be started: {error}"))?;
    let waiter = std::thread::Builder::new().name("editor".to_owned()).spawn(move || editor.wait());
    waiter.map(drop).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_argument() {
        let file = Path::new("/my \"game\"/{line}; rm.lua");
        let expected = ["C:\\My Tools\\ed.exe", "-n7", "/my \"game\"/{line}; rm.lua"];
        assert_eq!(words("\"C:\\My Tools\\ed.exe\"  -n{line}", file, 7), expected);
    }
}
