//! The peak memory of long runs with `history.budget_mib = 16`, in `check` and in the window, each in a process of its own.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tenure::Driver;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BUDGET: &str = "history.budget_mib=16";
const ROUNDS: usize = 3;
const FRAMES: u32 = 2000;
const WORKLOADS: [(&str, &str); 3] = [
    ("loads", include_str!("workloads/loads.lua")),
    ("lasting units", include_str!("workloads/lasting.lua")),
    ("resource names", include_str!("workloads/names.lua")),
];

/// Prints the most bytes that the process had resident, looking every 2 ms.
fn measured(work: impl FnOnce() -> ExitCode) -> ExitCode {
    static PEAK: AtomicUsize = AtomicUsize::new(0);
    let watcher = std::thread::Builder::new().spawn(|| {
        while let Some(memory) = memory_stats::memory_stats() {
            PEAK.fetch_max(memory.physical_mem, Ordering::Relaxed);
            std::thread::sleep(Duration::from_millis(2));
        }
    });
    let status = if watcher.is_ok() { work() } else { ExitCode::FAILURE };
    eprintln!("{}", PEAK.load(Ordering::Relaxed));
    status
}

fn in_window(frames: u32) -> ExitCode {
    let mut driver = Driver::open(Path::new("."), &[BUDGET]);
    driver.show(Driver::views().iter().position(|view| *view == "Handles").unwrap_or_default(), u32::MAX);
    driver.play(frames);
    ExitCode::SUCCESS
}

fn peak_mib(folder: &Path, arguments: &[&str]) -> Result<f64> {
    let output =
        Command::new(std::env::current_exe()?).current_dir(folder).args(arguments).stdout(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    Ok(said.lines().last().unwrap_or_default().parse::<f64>()? / f64::from(1 << 20))
}

fn compare(name: &str, script: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.lua"), script)?;
    for (place, command) in [("check", &["check", ".", "--set", BUDGET, "--frames"][..]), ("the window", &["window"])] {
        let peak = |frames: u32| -> Result<f64> {
            let run = |_| peak_mib(folder.path(), &[command, &[&frames.to_string()]].concat());
            let mut peaks = (0..ROUNDS).map(run).collect::<Result<Vec<_>>>()?;
            peaks.sort_by(f64::total_cmp);
            Ok(peaks[ROUNDS / 2])
        };
        let (short, long) = (peak(FRAMES)?, peak(10 * FRAMES)?);
        println!(
            "{name} in {place}: {short:.0} MiB at {FRAMES} frames, {long:.0} at ten times; ratio {:.2}",
            long / short
        );
    }
    Ok(())
}

fn main() -> Result<ExitCode> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    Ok(match &arguments[..] {
        [command, ..] if command == "check" => measured(tenure::main),
        [command, frames] if command == "window" => {
            let frames = frames.parse()?;
            measured(|| in_window(frames))
        }
        _ => WORKLOADS.iter().try_for_each(|(name, script)| compare(name, script)).map(|()| ExitCode::SUCCESS)?,
    })
}
