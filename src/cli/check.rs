//! `tenure check`: runs a project without a window and reports.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::formats::{Format, Told, explain, origin_of, write, write_changes};
use super::output::{refuse, tell};
use super::run_options::RunOptions;
use super::{interruption, runs, watch};
use crate::capture::{End, Severity};
use crate::project::decode;
use crate::report::baseline::Baseline;
use crate::report::{Origin, Report};
use crate::runner::Launch;
use crate::text::words;

#[derive(Args)]
pub struct Options {
    /// A project's folder, its settings.ini, .mod or .uproject, one .lua file, or a .tenure capture
    path: PathBuf,
    /// How many frames to run between init and shutdown, or at most in each run of a search [default: 300]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// How many runs to try mods with. The first is the standard tour [default: as many as reach new code]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Check again at each save, and print only what changed
    #[arg(long, conflicts_with_all = ["update_baseline", "record"])]
    watch: bool,
    /// With --watch, print every finding each time, for an editor that forgets the earlier ones
    #[arg(long, requires = "watch")]
    reprint: bool,
    /// Fail on warnings too
    #[arg(long, value_enum, value_name = "WHAT")]
    deny: Option<Deny>,
    /// Fail if less than this share of the functions ran
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min_coverage: Option<f64>,
    /// Fail only on findings that this file lacks. If there is no such file, write it
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the baseline anew, with this run's findings
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Refuse to run if the baseline is not there, so that a mistyped path cannot pass in CI
    #[arg(long, requires = "baseline", conflicts_with = "update_baseline")]
    require_baseline: bool,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Deny {
    Warnings,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("expected a number from 0 to 100")
}

/// Gives nothing if there is no such file.
fn read_baseline(path: &Path) -> Result<Option<Baseline>, ExitCode> {
    let parsed = match std::fs::read(path) {
        Ok(bytes) => Baseline::parse(&decode(&bytes)),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(format!("cannot be read: {error}")),
    };
    parsed.map(Some).map_err(|cause| refuse(&format!("{} {cause}", path.display())))
}

fn write_baseline(report: &Report, path: &Path) -> Result<Baseline, ExitCode> {
    let (baseline, name) = (Baseline::of(&report.entries), path.display());
    if report.ending.end != End::Complete {
        return Err(refuse(&format!(
            "{name} was not written, since the run stopped early: check without --baseline to see why"
        )));
    }
    baseline.save(path).map_err(|error| refuse(&format!("{name} cannot be written: {error}")))?;
    let count = words::plural(baseline.count() as u64, "finding");
    tell(&words::printable(&format!("Wrote the baseline {name}, with {count}.")));
    Ok(baseline)
}

/// Fails with the status of a run that could not start or be reported.
pub fn run(options: Options) -> Result<ExitCode, ExitCode> {
    interruption::listen();
    let format = options.format;
    if !options.watch {
        return check(&options, |report, origin| write(report, format, origin));
    } else if !matches!(format, Format::Text | Format::Short) {
        return Err(refuse("--watch prints text: leave out --format, or give --format short"));
    }
    let mut told = None;
    watch::at_each_save(&options.path, || {
        // Whatever kept it from running has been said, and the next save may mend it.
        let _ = check(&options, |report, origin| match told.replace(Told::of(report, origin)) {
            Some(earlier) if !options.reprint => write_changes(report, format, origin, &earlier),
            _ => write(report, format, origin),
        });
    })
}

fn check(options: &Options, show: impl FnOnce(&Report, &Origin) -> Result<(), ExitCode>) -> Result<ExitCode, ExitCode> {
    let not_run = |cause| explain(cause, options.format, &options.path);
    let mut baseline = options.baseline.as_deref().map(read_baseline).transpose()?.flatten();
    let absent_baseline = options.baseline.clone().filter(|_| baseline.is_none() && !options.update_baseline);
    if let Some(path) = absent_baseline.as_ref().filter(|_| options.require_baseline) {
        return Err(refuse(&format!(
            "there is no baseline {}: correct the path, or write it with --update-baseline",
            path.display()
        )));
    }
    let tries_seeds = options.run.stress && options.run.seed.is_none();
    let budget = if options.run.replay.is_some() { Some(1) } else { options.runs };
    let launch = Launch { only_reports: true, ..options.run.clone().launch(options.path.clone()) };
    let frames = runs::frames_for(&launch, options.frames);
    let (mut first, others) = match tries_seeds {
        true => runs::with_several_seeds(launch.clone(), frames).map_err(not_run)?,
        false => (runs::once(launch.clone(), frames).map_err(not_run)?, Vec::new()),
    };
    let search = runs::search(launch, options.frames, &mut first, budget)?;
    let is_interrupted = interruption::is_asked();
    let absent_baseline = absent_baseline.filter(|_| !is_interrupted);
    if let Some(path) =
        options.baseline.as_ref().filter(|_| !is_interrupted && (baseline.is_none() || options.update_baseline))
    {
        baseline = Some(write_baseline(&Report::new(&first.run, &others, search.as_ref(), None), path)?);
    }
    let report = Report::new(&first.run, &others, search.as_ref(), baseline.as_ref());
    let report = Report { least_coverage: options.min_coverage, absent_baseline, is_interrupted, ..report };
    show(&report, &origin_of(first.project.root.as_deref(), options.format == Format::Sarif))?;
    first.recorded.as_ref().map_err(|cause| refuse(cause))?;
    if let End::Crashed(message) = &report.ending.end {
        return Err(refuse(&format!("Tenure itself failed, so the report is cut short: {message}")));
    }
    if is_interrupted {
        return Ok(interruption::STATUS.into());
    } else if report.fails_at(if options.deny.is_some() { Severity::Warning } else { Severity::Error }) {
        return Ok(ExitCode::FAILURE);
    }
    match &report.ending.end {
        End::Truncated(_) => Err(refuse("the capture is not whole, and its lost part may have held an error")),
        End::Cut => Err(refuse("the run stopped early, so the check has no verdict")),
        _ => Ok(ExitCode::SUCCESS),
    }
}
