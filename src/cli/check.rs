//! `tenure check`: runs a project without a window and reports.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::{Format, PROGRESS_TICK, RunOptions, print, progress_bar, refuse, refuse_to_open, show_indexing};
use crate::capture::Severity;
use crate::report::{self, Report};
use crate::runner::{Command, End, Pace, PauseOn, Plan, Session, Status};

#[derive(Args)]
pub struct Options {
    /// A project's folder, its settings.ini, .mod or .uproject, one .lua file, or a .tenure capture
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
enum Deny {
    Warnings,
}

pub fn run(options: Options) -> ExitCode {
    let mut session = Session::start(options.run.launch(options.path), || ());
    run_to_end(&mut session, options.frames);
    if let Some(error) = &session.open_error {
        return refuse_to_open(error);
    }

    let recorded = session.finish_recording();
    let (capture, Status::Ended(end)) = (&session.capture, &session.status) else {
        return refuse("the run did not end");
    };
    let report = Report { capture, end };
    let printed = print(options.format, |out| match options.format {
        Format::Text => report::text::write(&report, out),
        Format::Json => report::json::write(&report, out),
    });
    if let Err(status) = printed {
        return status;
    }
    if let Err(cause) = recorded {
        return refuse(&cause);
    } else if let End::Crashed(message) = end {
        return refuse(&format!("Tenure itself failed, so the report is cut short: {message}"));
    }
    let failing = if options.deny.is_some() { Severity::Warning } else { Severity::Error };
    ExitCode::from(u8::from(capture.standing_findings().any(|(_, finding)| finding.diagnosis.severity >= failing)))
}

fn run_to_end(session: &mut Session, frames: u32) {
    session.send(Command::Run(Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on: PauseOn::Nothing }));
    session.send(Command::Finish);
    show_indexing(&session.progress.clone(), || session.wait(PROGRESS_TICK));
    let bar = progress_bar("frame {pos} of {len} {wide_bar} {msg}", frames.into());
    let mut findings = 0;
    while !session.has_ended() {
        session.wait(PROGRESS_TICK);
        bar.set_position(session.capture.last_frame().0.min(frames).into());
        if std::mem::replace(&mut findings, session.capture.findings.len()) != findings {
            bar.set_message(crate::capture::words::plural(findings as u64, "finding"));
        }
    }
    bar.finish_and_clear();
}
