//! Opens a line in the user's editor. No shell is involved, so a path is never more than a path.

use std::path::Path;
use std::process::{Command, Stdio};

use percent_encoding::{AsciiSet, percent_decode_str, utf8_percent_encode};

/// Each with its command.
pub const KNOWN: [(&str, &str); 5] = [
    ("Visual Studio Code", "code --goto {file}:{line}"),
    ("Sublime Text", "subl {file}:{line}"),
    ("Zed", "zed {file}:{line}"),
    ("Notepad++", "notepad++ -n{line} {file}"),
    ("Rider", "rider --line {line} {file}"),
];

/// Only double quotes group, as on Windows, where paths have backslashes and may have these other two. So they are
/// hidden from the shell's rules.
const LITERAL: &AsciiSet = &AsciiSet::EMPTY.add(b'\\').add(b'\'').add(b'#').add(b'%');

/// Splits the command, and only then fills in the file and the line.
fn words(command: &str, file: &Path, line: u32) -> Result<Vec<String>, String> {
    let hidden = utf8_percent_encode(command, LITERAL).to_string();
    let mut words = shell_words::split(&hidden).map_err(|error| format!("the command has a {error}"))?;
    if !words.is_empty() && !command.contains("{file}") {
        words.push("{file}".to_owned());
    }
    let fill = |word: &String| {
        let word = percent_decode_str(word).decode_utf8_lossy();
        word.replace("{line}", &line.to_string()).replace("{file}", &file.to_string_lossy())
    };
    Ok(words.iter().map(fill).collect())
}

pub fn open(command: &str, file: &Path, line: u32) -> Result<(), String> {
    let words = words(command, file, line)?;
    let (program, arguments) = words.split_first().ok_or("no editor has been chosen")?;
    // On Windows, some editors put a batch file on the path, which Command alone does not find.
    let found = which::which(program).map_err(|error| format!("{program} could not be started: {error}"))?;
    let started =
        Command::new(found).args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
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
        assert_eq!(words("\"C:\\My Tools\\ed.exe\"  -n{line}", file, 7).unwrap(), expected);
    }

    #[test]
    fn a_windows_path_needs_no_escapes() {
        let command = r"\\host\O'Neil\é%20\ed.exe #{line} {file}";
        assert_eq!(words(command, Path::new("a"), 7).unwrap(), [r"\\host\O'Neil\é%20\ed.exe", "#7", "a"]);
        assert_eq!(words("\"ed", Path::new("a"), 7).unwrap_err(), "the command has a missing closing quote");
    }
}
