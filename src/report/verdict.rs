//! The last lines of a report: what was found, and how much was checked.

use super::whole::Report;
use crate::capture::{End, Severity};
use crate::text::words;

/// What fails the check, or makes a pass mean less, and is no finding.
pub fn cautions(report: &Report) -> Vec<(Severity, String)> {
    let too_little = |least| format!("{}, and --min-coverage asks for {least}%", how_much_ran(report));
    let accepted = words::plural(report.entries.iter().filter(|entry| entry.is_known).count() as u64, "finding");
    let written = report.absent_baseline.as_ref().map(|path| {
        let what = format!("NOTHING WAS COMPARED: there was no baseline {}, so it was written anew", path.display());
        (Severity::Warning, format!("{what} and accepts {accepted}. In CI, add --require-baseline"))
    });
    written.into_iter().chain(report.missed_coverage().map(|least| (Severity::Error, too_little(least)))).collect()
}

pub fn summary(report: &Report) -> String {
    let counts =
        [Severity::Error, Severity::Warning, Severity::Note].map(|severity| (severity, report.count(severity)));
    let found: Vec<_> = counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(severity, count)| words::plural(*count as u64, severity.name()))
        .collect();
    let nothing = if report.gone.is_some() { "No new findings" } else { "No findings" };
    let found = if found.is_empty() { nothing.to_owned() } else { found.join(", ") };
    let (mut frames, last) =
        (words::plural(report.capture.frames_run().into(), "frame"), report.ending.capture.last_frame());
    if let Some(first) = report.capture.coverage.inventory.stress_seed {
        frames += &format!(" under stress, with {} from {first}", words::plural(report.runs as u64, "seed"));
    }
    if let Some(search) = report.search.filter(|search| search.runs > 1) {
        frames = words::plural(search.runs as u64, "run");
    }
    let ran = how_much_ran(report);
    match &report.ending.end {
        _ if report.is_interrupted => format!("Interrupted. {found} in {frames}, and {} by then.", ran.to_lowercase()),
        End::Complete => format!("{found} in {frames}. {ran}, and only code that ran was checked."),
        End::Truncated(cause) => {
            format!("{found}. The capture breaks off after frame {last}: {}. {ran} by then.", words::printable(cause))
        }
        _ => format!("{found}. The run stopped in frame {last}, so nothing later was checked. {ran} by then."),
    }
}

fn how_much_ran(report: &Report) -> String {
    match (report.tested.functions(), report.tested.scripts()) {
        (functions, _) if functions.total > 0 => functions.functions_text(),
        (_, scripts) if scripts.total > 0 => {
            format!("{} of {} ran", words::count(scripts.ran as u64), words::plural(scripts.total as u64, "script"))
        }
        _ => "No script ran".to_owned(),
    }
}
