//! What every command prints: results, refusals and progress.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::taming::{Tame, tamed};
use crate::project::{OpenError, Progress};
use crate::report;
use crate::text::words;

pub const COULD_NOT_START: u8 = 2;

pub const PROGRESS_TICK: std::time::Duration = std::time::Duration::from_millis(100);

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn refuse_to_open(error: &OpenError) -> ExitCode {
    let OpenError::File(error) = error else { return refuse(&error.to_string()) };
    tell(&report::text::file_error(&error.file, error.line, error.column, &error.cause));
    ExitCode::from(COULD_NOT_START)
}

/// Writes a report to standard output. A reader that stops early, as `head` does, is no failure.
pub fn print(format: Format, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), ExitCode> {
    const BUFFER_BYTES: usize = 1 << 16;
    let mut out: Box<dyn Write> = match format {
        // This takes the colours out again, unless there is a terminal to show them.
        Format::Text => Box::new(Tame::new(io::BufWriter::with_capacity(BUFFER_BYTES, anstream::stdout().lock()))),
        Format::Json => Box::new(io::BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())),
    };
    let written = write(&mut out).and_then(|()| out.flush());
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(refuse(&format!("the report could not be written: {error}")))
        }
        _ => Ok(()),
    }
}

/// It draws itself only on a terminal.
pub fn progress_bar(template: &str, length: u64) -> ProgressBar {
    ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Shows how far indexing has come, until `is_done` says that it is, which should take it a moment.
pub fn show_indexing(progress: &Progress, mut is_done: impl FnMut() -> bool) {
    let bar = progress_bar("reading {pos} of {len} assets {wide_bar}", 0);
    while !is_done() {
        let (done, total) = progress.get();
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
    bar.finish_and_clear();
}

/// Writes to standard error.
pub fn tell(text: &str) {
    for line in text.lines() {
        anstream::eprintln!("{}", tamed(line));
    }
}

pub fn refuse(message: &str) -> ExitCode {
    tell(&format!("error: {}", words::printable(message)));
    ExitCode::from(COULD_NOT_START)
}
