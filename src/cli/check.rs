//! `tenure check`: runs a project without a window and reports.

use std::io::{BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::{COULD_NOT_START, RunOptions, refuse};
use crate::capture::Severity;
use crate::project::OpenError;
use crate::report::{self, Report};
use crate::runner::{Command, End, Pace, PauseOn, Plan, Session, Status};

#[derive(Args)]
pub struct Options {
    /// A project's folder, its settings.ini, or one .lua file
    path: PathBuf,
    /// How many frames to run between init and shutdown
    #[arg(long, value_name = "N", default_value_t = 300)]
    frames: u32,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Fail on warnings too
    #[arg(long, value_enum, value_name = "WHAT")]
    deny: Option<Deny>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Deny {
    Warnings,
}

pub fn run(options: Options) -> ExitCode {
    let mut session = Session::start(options.run.launch(options.path), || ());
    run_to_end(&mut session, options.frames);
    match &session.open_error {
        Some(OpenError::File(error)) => {
            anstream::eprintln!("{}", report::text::file_error(&error.file, error.line, error.column, &error.cause));
            return ExitCode::from(COULD_NOT_START);
        }
        Some(error) => return refuse(&error.to_string()),
        None => {}
    }

    let (capture, complete) = (&session.capture, session.status == Status::Ended(End::Complete));
    let report = Report { capture, complete };
    let written = match options.format {
        Format::Text => report::text::write(&report, anstream::stdout().lock()),
        Format::Json => {
            let mut out = BufWriter::new(std::io::stdout().lock());
            report::json::write(&report, &mut out).and_then(|()| out.flush())
        }
    };
    if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        return refuse(&format!("the report could not be written: {error}"));
    }
    if let Status::Ended(End::Crashed(message)) = &session.status {
        return refuse(&format!("Tenure itself failed, so the report is cut short: {message}"));
    }
    let failing = if options.deny.is_some() { Severity::Warning } else { Severity::Error };
    ExitCode::from(u8::from(capture.findings.iter().any(|finding| finding.diagnosis.severity >= failing)))
}

/// The bar draws itself only on a terminal.
fn run_to_end(session: &mut Session, frames: u32) {
    session.send(Command::Run(Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on: PauseOn::Nothing }));
    session.send(Command::Finish);
    let style = ProgressStyle::with_template("frame {pos} of {len} {wide_bar} {msg}");
    let bar = ProgressBar::new(frames.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut findings = 0;
    while !session.has_ended() {
        session.wait();
        bar.set_position(session.capture.last_frame().0.min(frames).into());
        if std::mem::replace(&mut findings, session.capture.findings.len()) != findings {
            bar.set_message(crate::capture::words::plural(findings as u64, "finding"));
        }
    }
    bar.finish_and_clear();
}
