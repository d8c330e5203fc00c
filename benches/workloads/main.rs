//! Times whole workloads under `tenure check`, on an unchecked binding and on a table mock, turn and turn about.
//!
//! Tenure's side is the whole program, from its start to its report, with every check on and every line
//! recorded. All sides must print the same result. Arguments pick parts by name.

mod luas;
mod scaling;
mod unchecked;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// A shared machine changes speed within a round, and a median of fewer swings by a tenth from run to run.
const ROUNDS: usize = 41;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Workload {
    name: &'static str,
    script: &'static str,
    frames: u32,
    /// What is counted, and how many of those a frame has.
    each: (&'static str, u32),
    has_mock: bool,
    /// Whether Tenure writes a capture.
    records: bool,
}

impl Workload {
    const fn new(name: &'static str, script: &'static str, frames: u32, each: (&'static str, u32)) -> Self {
        Self { name, script, frames, each, has_mock: false, records: false }
    }

    const fn beside_mock(self) -> Self {
        Self { has_mock: true, ..self }
    }

    const fn recorded(self) -> Self {
        Self { records: true, ..self }
    }
}

const WORKLOADS: [Workload; 7] = [
    Workload::new("vectors", include_str!("flock.lua"), 300, ("temporary", 55_001)).beside_mock().recorded(),
    Workload::new("spawns", include_str!("spawns.lua"), 2000, ("unit", 500)).beside_mock(),
    Workload::new("recorded-spawns", include_str!("spawns.lua"), 2000, ("unit", 500)).recorded(),
    Workload::new("boxes", include_str!("boxes.lua"), 1000, ("box", 5000)).beside_mock(),
    Workload::new("containers", include_str!("containers.lua"), 1000, ("operation", 4000)).beside_mock(),
    Workload::new("loads", include_str!("loads.lua"), 1500, ("package", 100)),
    Workload::new("errors", include_str!("errors.lua"), 500, ("error", 2000)),
];

/// Gives the first line that the script printed.
fn checked(folder: &Path, frames: u32, records: bool) -> Result<String> {
    let mut tenure = Command::new(env!("CARGO_BIN_EXE_tenure"));
    tenure.current_dir(folder).args(["check", ".", "--format=json", "--frames", &frames.to_string()]);
    let output = tenure.args(records.then_some("--record=run.tenure")).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    assert!(report["complete"] == true && report["frames_run"] == frames, "{report}");
    Ok(report["output"][0].as_str().unwrap_or_default().to_owned())
}

fn project(script: &str) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.lua"), script)?;
    Ok(folder)
}

/// Gives the result, and the seconds.
fn timed(run: impl FnOnce() -> Result<String>) -> Result<(String, f64)> {
    let began = Instant::now();
    Ok((run()?, began.elapsed().as_secs_f64()))
}

/// The median, then the range.
fn summary(values: impl IntoIterator<Item = f64>, decimals: usize) -> String {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let [least, median, most] = [0, values.len() / 2, values.len() - 1].map(|index| values[index]);
    format!("{median:.decimals$} ({least:.decimals$} to {most:.decimals$})")
}

fn compare(Workload { name, script, frames, each: (noun, count), has_mock, records }: &Workload) -> Result<()> {
    let (folder, mut rounds) = (project(script)?, Vec::new());
    for _ in 0..ROUNDS {
        let on = |is_mocked| timed(|| Ok(unchecked::run(script, *frames, is_mocked)?));
        let (plain, with_checks) = (on(false)?, timed(|| checked(folder.path(), *frames, *records))?);
        assert_eq!(plain.0, with_checks.0, "the two sides did different work");
        let mock = has_mock.then(|| on(true)).transpose()?.unwrap_or((plain.0.clone(), 0.0));
        // The mock's numbers are doubles.
        assert!((mock.0.parse::<f64>()? / plain.0.parse::<f64>()? - 1.0).abs() < 0.01, "the mock did different work");
        rounds.push([plain.1, with_checks.1, mock.1].map(|seconds| seconds * 1e9 / f64::from(frames * count)));
    }
    let side = |side: usize| summary(rounds.iter().map(|round| round[side]), 0);
    println!("{name}, ns for each {noun}: unchecked {}, Tenure {}", side(0), side(1));
    let (ratio, bytes) = (
        summary(rounds.iter().map(|round| round[1] / round[0]), 2),
        folder.path().join("run.tenure").metadata().map_or(0, |file| file.len()),
    );
    println!(
        "  ratio {ratio}; table mock {}; capture {bytes} bytes",
        if *has_mock { side(2) } else { "none".to_owned() }
    );
    Ok(())
}

fn start() -> Result<()> {
    let folder = project("print(1)")?;
    let times = (0..41).map(|_| Ok(timed(|| checked(folder.path(), 300, false))?.1 * 1000.0));
    println!("start, ms for a one-line script: {}", summary(times.collect::<Result<Vec<_>>>()?, 1));
    Ok(())
}

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    println!("Medians, with their ranges");
    WORKLOADS.iter().filter(|workload| is_wanted(workload.name)).try_for_each(compare)?;
    let others = [("start", start as fn() -> Result<()>), ("luas", luas::run), ("scaling", scaling::run)];
    others.into_iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, run)| run())
}
