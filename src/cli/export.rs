//! `tenure export`: a capture as a trace for Perfetto.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::output::{print, refuse};
use super::runs;
use crate::capture::End;
use crate::report::trace;
use crate::runner::{self, Launch};
use crate::text::words;

#[derive(Args)]
pub struct Options {
    /// A .tenure file, as `tenure check --record` writes
    capture: PathBuf,
    /// The trace's format
    #[arg(long, value_enum, default_value_t = Format::Chrome)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Chrome,
}

pub fn run(Options { capture: path, format: Format::Chrome }: Options) -> Result<ExitCode, ExitCode> {
    if path.exists() && !runner::is_capture(&path) {
        let name = path.display();
        return Err(refuse(&format!("{name} is not a capture: make one with `tenure check PATH --record run.tenure`")));
    }
    let run = runs::once(Launch { path, ..Launch::default() }, 0)?.run;
    print(super::output::Format::Json, |out| trace::write(&run.capture, out))?;
    if let End::Truncated(cause) | End::Crashed(cause) = &run.end {
        anstream::eprintln!(
            "warning: the capture breaks off after frame {}: {}",
            run.capture.last_frame(),
            words::printable(cause)
        );
    }
    Ok(ExitCode::SUCCESS)
}
