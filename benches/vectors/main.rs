//! Times one vector workload under `tenure check` and on an unchecked binding, turn and turn about.
//!
//! Tenure's side is the whole program, from its start to its report, with every check on and every
//! temporary recorded. Both sides must print the same result.

mod unchecked;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/vectors/flock.lua");
const FRAMES: u32 = 300;
const TEMPS_PER_FRAME: f64 = 55_001.0;
const ROUNDS: usize = 9;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn checked() -> Result<String> {
    let arguments = ["check", SCRIPT, "--format", "json", "--frames", &FRAMES.to_string()];
    let output = Command::new(env!("CARGO_BIN_EXE_tenure")).args(arguments).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    assert!(output.status.success() && report["frames_run"] == FRAMES, "{report}");
    Ok(report["output"][0].as_str().unwrap_or_default().to_owned())
}

/// Gives the result, and the nanoseconds for each temporary.
fn timed(run: impl FnOnce() -> Result<String>) -> Result<(String, f64)> {
    let began = Instant::now();
    Ok((run()?, began.elapsed().as_secs_f64() * 1e9 / (TEMPS_PER_FRAME * f64::from(FRAMES))))
}

/// The median, then the range.
fn summary(mut values: Vec<f64>, decimals: usize) -> String {
    values.sort_by(f64::total_cmp);
    let [least, median, most] = [0, values.len() / 2, values.len() - 1].map(|index| values[index]);
    format!("{median:.decimals$} ({least:.decimals$} to {most:.decimals$})")
}

fn main() -> Result<()> {
    let script = std::fs::read_to_string(SCRIPT)?;
    let (mut plain_ns, mut checked_ns) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (plain, with_checks) = (timed(|| Ok(unchecked::run(&script, FRAMES)?))?, timed(checked)?);
        assert_eq!(plain.0, with_checks.0, "the two sides did different work");
        plain_ns.push(plain.1);
        checked_ns.push(with_checks.1);
    }
    let ratios = checked_ns.iter().zip(&plain_ns).map(|(checked, plain)| checked / plain).collect();
    println!("{FRAMES} frames of {TEMPS_PER_FRAME} temporaries, median and range of {ROUNDS} rounds");
    println!("unchecked binding  ns a temporary  {}", summary(plain_ns, 1));
    println!("tenure check       ns a temporary  {}", summary(checked_ns, 1));
    println!("ratio                              {}", summary(ratios, 2));
    Ok(())
}
