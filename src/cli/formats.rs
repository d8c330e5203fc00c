//! The formats of `tenure check`, and what of each goes to which stream.

use std::path::Path;
use std::process::ExitCode;

use clap::ValueEnum;

use super::output::{self, print, tell};
use crate::report::{self, Origin, Report, short, verdict};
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
    // These have no place in the document.
    if matches!(format, Format::Json | Format::Sarif | Format::Short) {
        for (severity, caution) in verdict::cautions(report) {
            tell(&format!("{}: {}", severity.name(), words::printable(&caution)));
        }
    }
    if format == Format::Short {
        tell(&verdict::summary(report));
    }
    Ok(())
}
