//! A finding to a line, as editors' problem matchers read it, and as GitHub's annotations.

use std::io::{self, Write};

use super::entry::Entry;
use super::origin::Origin;
use super::verdict;
use super::whole::Report;
use crate::capture::Severity;
use crate::text::words;

/// The file from the working folder, the line, and the column at which its code starts.
fn place(entry: &Entry, origin: &Origin) -> (String, u32, u32) {
    let Some((file, line)) = entry.nearest_line() else { return (origin.path(&origin.marker), 1, 1) };
    let indent = file.line(line).unwrap_or_default().chars().take_while(|it| it.is_whitespace()).count();
    (origin.path(&file.path), line, entry.finding.diagnosis.column.unwrap_or(indent as u32 + 1))
}

/// `made at a.lua:3`, and so on, and then who held it.
fn story(entry: &Entry, origin: &Origin) -> Vec<String> {
    let steps = entry.finding.diagnosis.related.iter().filter_map(|step| {
        let (file, line) = entry.capture.sources.locate(step.moment.site)?;
        Some(format!("{} at {}:{line}", step.role.name(), origin.path(&file.path)))
    });
    steps.chain(entry.finding.held_by.paths.first().map(|path| format!("held by {path}"))).collect()
}

/// `file:line:column: label: message`
pub fn line_at((file, line, column): (&str, u32, u32), label: &str, message: &str) -> String {
    words::printable(&format!("{file}:{line}:{column}: {label}: {message}")).replace('\n', " ")
}

/// `label` is the severity, or what has become of the finding.
pub fn line(entry: &Entry, origin: &Origin, label: &str) -> String {
    let ((file, line, column), diagnosis, story) =
        (place(entry, origin), &entry.finding.diagnosis, story(entry, origin));
    let story = if story.is_empty() { String::new() } else { format!(" ({})", story.join(", ")) };
    line_at((&file, line, column), label, &format!("{}{story} [{}]", diagnosis.message, diagnosis.rule))
}

pub fn write(report: &Report, origin: &Origin, out: &mut dyn Write) -> io::Result<()> {
    let mut new = report.entries.iter().filter(|entry| !entry.is_known);
    new.try_for_each(|entry| writeln!(out, "{}", line(entry, origin, entry.finding.diagnosis.severity.name())))
}

/// As `@actions/core` escapes a message.
fn data(text: &str) -> String {
    words::printable(text).replace('%', "%25").replace('\n', "%0A").replace("##[", "##\\[")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

fn command(severity: Severity) -> &'static str {
    if severity == Severity::Note { "notice" } else { severity.name() }
}

pub fn write_for_github(report: &Report, origin: &Origin, out: &mut dyn Write) -> io::Result<()> {
    for entry in report.entries.iter().filter(|entry| !entry.is_known) {
        let ((file, line, column), diagnosis) = (place(entry, origin), &entry.finding.diagnosis);
        let lines = [vec![diagnosis.message.clone()], story(entry, origin), entry.ways_to_reproduce()].concat();
        let (message, title) =
            (format!("{}\nHelp: {}", lines.join("\n"), diagnosis.help), format!("Tenure: {}", diagnosis.rule));
        let properties = format!("file={},line={line},col={column},title={}", property(&file), property(&title));
        writeln!(out, "::{} {properties}::{}", command(diagnosis.severity), data(&message))?;
    }
    for (severity, text) in verdict::cautions(report).into_iter().chain([(Severity::Note, verdict::summary(report))]) {
        writeln!(out, "::{} title=Tenure::{}", command(severity), data(&text))?;
    }
    Ok(())
}
