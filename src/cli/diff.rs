//! `tenure diff`: what changed between two runs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::output::{Format, print, refuse};
use super::runs;
use crate::capture::{Capture, End, Frame, TempLines};
use crate::report::comparison::Comparison;
use crate::report::diff;
use crate::runner::{self, Launch};

#[derive(Args)]
pub struct Options {
    /// The earlier run: a .tenure file, as `tenure check --record` writes
    old: PathBuf,
    /// The later run
    new: PathBuf,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

/// A capture that breaks off is refused, since its lost part may hold a new error.
fn read(path: &Path) -> Result<Capture, ExitCode> {
    let name = path.display();
    if path.exists() && !runner::is_capture(path) {
        return Err(refuse(&format!("{name} is not a capture: make one with `tenure check PATH --record run.tenure`")));
    }
    let run = runs::once(Launch { path: path.to_owned(), ..Launch::default() }, 0)?.run;
    match run.end {
        End::Truncated(cause) | End::Crashed(cause) => {
            Err(refuse(&format!("{name} breaks off after frame {}: {cause}", run.capture.last_frame())))
        }
        _ => Ok(run.capture),
    }
}

pub fn run(options: Options) -> Result<ExitCode, ExitCode> {
    let (old, new) = (read(&options.old)?, read(&options.new)?);
    let last = Comparison::last_shared_frame(&old, &new);
    let temps =
        [&old, &new].map(|capture| TempLines::default().count(capture, Frame(0), last, None).unwrap_or_default());
    let comparison = Comparison::of([(&old, &temps[0]), (&new, &temps[1])], last);
    print(options.format, |out| match options.format {
        Format::Text => diff::text(&comparison, out),
        Format::Json => diff::json(&comparison, out),
    })?;
    Ok(u8::from(comparison.has_new_error()).into())
}
