//! A comparison of two runs, as text and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::comparison::{Comparison, Fate, Figures};
use super::json::write_document;
use crate::text::words;

const MOST_LINES: usize = 20;

/// Its title, its figure, and how that is written.
type Measure = (&'static str, fn(Figures) -> u64, fn(u64) -> String);

pub fn json(comparison: &Comparison, out: impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u32,
        #[serde(flatten)]
        comparison: &'a Comparison,
    }
    write_document(&Document { version: 1, comparison }, out)
}

pub fn place(file: Option<&str>, line: Option<u32>) -> String {
    file.zip(line).map_or("the engine".to_owned(), |(file, line)| format!("{file}:{line}"))
}

pub fn text(comparison: &Comparison, mut out: impl Write) -> io::Result<()> {
    for finding in &comparison.findings {
        let (severity, rule, place) =
            (finding.severity.name(), finding.rule, place(finding.file.as_deref(), finding.line));
        let line = format!("{}: {severity}[{rule}] {place}: {}", finding.fate.name(), finding.message);
        writeln!(out, "{}", words::printable(&line))?;
    }
    let measures: [Measure; 3] = [
        ("Temporaries in frames 0 to", |it| it.temporaries, words::count),
        ("Live handles after frame", |it| it.live_handles, words::count),
        ("Resident bytes after frame", |it| it.resident_bytes, words::file_size),
    ];
    for (title, figure, format) in measures {
        let change = |old, new| format!("{} -> {}", format(figure(old)), format(figure(new)));
        writeln!(out, "\n{title} {}: {}", comparison.last_frame, change(comparison.old, comparison.new))?;
        let mut lines: Vec<_> = comparison.lines.iter().filter(|line| figure(line.old) != figure(line.new)).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(figure(line.old).abs_diff(figure(line.new))));
        for line in lines.iter().take(MOST_LINES) {
            let text =
                format!("  {}: {}  {}", place(line.file.as_deref(), line.line), change(line.old, line.new), line.code);
            writeln!(out, "{}", words::printable(text.trim_end()))?;
        }
        if let Some(more @ 1..) = lines.len().checked_sub(MOST_LINES) {
            writeln!(out, "  and {}", words::plural(more as u64, "more line"))?;
        }
    }
    writeln!(out, "\n{}", summary(comparison))
}

/// `Findings: 1 new, 2 gone.`
pub fn summary(comparison: &Comparison) -> String {
    let counts = Fate::ALL.map(|fate| (fate, comparison.findings.iter().filter(|it| it.fate == fate).count()));
    let parts = Vec::from_iter(
        counts.iter().filter(|(_, count)| *count > 0).map(|(fate, count)| format!("{count} {}", fate.name())),
    );
    if parts.is_empty() { "Neither run has a finding.".to_owned() } else { format!("Findings: {}.", parts.join(", ")) }
}
