//! What the user did by hand, as a scenario that does it again.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::capture::{Capture, Frame};
use crate::syntax::quote;
use crate::text::replace;

const HEADING: &str = "-- A scenario, saved from Tenure's window.";

/// It begins with the scenario that was playing, if one was.
pub fn text(capture: &Capture) -> String {
    let playing = capture
        .coverage
        .inventory
        .scenario
        .as_ref()
        .and_then(|path| capture.sources.files.iter().find(|file| file.path == *path));
    let earlier = playing.into_iter().flat_map(|file| file.lines());
    let mut lines: Vec<String> =
        [HEADING].into_iter().chain(earlier.filter(|line| *line != HEADING)).map(str::to_owned).collect();

    let mut user_actions: Vec<(Frame, String)> = capture.user_actions.clone();
    // Only the cursor's last place in a frame counts.
    let is_cursor = |(_, lua): &(Frame, String)| lua.starts_with("move_cursor(");
    user_actions.reverse();
    user_actions.dedup_by(|earlier, later| earlier.0 == later.0 && is_cursor(earlier) && is_cursor(later));
    user_actions.reverse();
    for (frame, name) in &capture.bookmarks {
        let mark = format!("mark({})", quote(name));
        let is_set = lines.iter().chain(user_actions.iter().map(|(_, lua)| lua)).any(|line| line.contains(&mark));
        if !is_set || name.is_empty() {
            user_actions.push((*frame, mark));
        }
    }
    user_actions.sort_by_key(|(frame, _)| *frame);
    let line = |(frame, lua): (Frame, String)| {
        format!("after({frame}, function() {lua}{}end)", if lua.contains("--") { "\n" } else { " " })
    };
    lines.extend(user_actions.into_iter().map(line));
    lines.join("\n") + "\n"
}

/// It replaces only a scenario that was saved before, and only once the new one is whole.
pub fn save(text: &str, path: &Path) -> io::Result<()> {
    let mut file = replace::beside(path, is_a_saved_scenario)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

fn is_a_saved_scenario(mut earlier: File) -> io::Result<()> {
    let mut bytes = Vec::new();
    earlier.read_to_end(&mut bytes)?;
    match bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(HEADING) {
        true => Ok(()),
        false => Err(io::Error::other("it was not saved by Tenure, and would be lost")),
    }
}
