//! The formats of `tenure check`, and what of each goes to which stream.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use clap::ValueEnum;

use super::output::{self, print, tell};
use super::runs::NoRun;
use crate::project::{OpenError, Project};
use crate::report::{self, Entry, Origin, Report, short, verdict};
use crate::text::words;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    /// A finding to a line, as file:line:column: severity: message
    Short,
    /// Annotations for a GitHub workflow
    Github,
}

/// From the working folder, which in CI is the repository's root. A project elsewhere goes by its whole path.
pub fn origin_of(root: Option<&Path>, is_for_sarif: bool) -> Origin {
    let Some(root) = root else { return Origin::default() };
    let inside = dunce::canonicalize(".").ok().and_then(|here| root.strip_prefix(here).ok());
    let folder = inside.unwrap_or(if is_for_sarif { Path::new("") } else { root }).to_owned();
    let names =
        std::fs::read_dir(root).into_iter().flatten().flatten().filter_map(|it| it.file_name().into_string().ok());
    let rank =
        |name: &String| ["tenure.toml", ".uproject", ".txt", ".sjson"].iter().position(|end| name.ends_with(end));
    let marker = names.filter_map(|name| Some((rank(&name)?, name))).min();
    Origin { folder, marker: marker.map_or("tenure.toml".to_owned(), |(_, name)| name) }
}

pub fn write(report: &Report, format: Format, origin: &Origin) -> Result<(), ExitCode> {
    let stream =
        if matches!(format, Format::Text | Format::Short) { output::Format::Text } else { output::Format::Json };
    print(stream, |out| match format {
        Format::Text => report::text::write(report, out),
        Format::Json => report::json::write(report, out),
        Format::Sarif => report::sarif::write(report, origin, out),
        Format::Short => short::write(report, origin, out),
        Format::Github => short::write_for_github(report, origin, out),
    })?;
    write_remarks(report, format);
    Ok(())
}

/// What has no place in the document.
fn write_remarks(report: &Report, format: Format) {
    if matches!(format, Format::Json | Format::Sarif | Format::Short) {
        for (severity, caution) in verdict::cautions(report) {
            tell(&format!("{}: {}", severity.name(), words::printable(&caution)));
        }
    }
    if format == Format::Short {
        tell(&verdict::summary(report));
    }
}

/// The findings of a report, by their fingerprints and severities, each with the line that says that it has gone.
pub struct Told(BTreeMap<(String, &'static str), String>);

impl Told {
    pub fn of(report: &Report, origin: &Origin) -> Self {
        let new = report.entries.iter().filter(|entry| !entry.is_known);
        let key = |entry: &Entry| (entry.fingerprint.clone(), entry.finding.diagnosis.severity.name());
        Self(new.map(|entry| (key(entry), short::line(entry, origin, "gone"))).collect())
    }
}

pub fn write_changes(report: &Report, format: Format, origin: &Origin, earlier: &Told) -> Result<(), ExitCode> {
    let now = Told::of(report, origin);
    let is_new = |entry: &&Entry| {
        !entry.is_known
            && !earlier.0.contains_key(&(entry.fingerprint.clone(), entry.finding.diagnosis.severity.name()))
    };
    print(output::Format::Text, |out| {
        for (_, line) in earlier.0.iter().filter(|(key, _)| !now.0.contains_key(*key)) {
            writeln!(out, "{line}")?;
        }
        for entry in report.entries.iter().filter(is_new) {
            match format {
                Format::Short => {
                    writeln!(out, "{}", short::line(entry, origin, entry.finding.diagnosis.severity.name()))?
                }
                _ => report::text::write_entry(entry, out)?,
            }
        }
        if format == Format::Text { report::text::write_verdict(report, out) } else { Ok(()) }
    })?;
    write_remarks(report, format);
    Ok(())
}

/// An editor is shown a broken settings file as it is a finding.
pub fn explain(cause: NoRun, format: Format, path: &Path) -> ExitCode {
    if let (NoRun::NotOpened(OpenError::File(error)), Format::Short) = (&cause, format) {
        let file = origin_of(Project::root_of(path).ok().as_deref(), false).path(&error.file.path);
        let line = short::line_at((&file, error.line, error.column), "error", &error.cause);
        return print(output::Format::Text, |out| writeln!(out, "{line}"))
            .err()
            .unwrap_or(output::COULD_NOT_START.into());
    }
    cause.into()
}
