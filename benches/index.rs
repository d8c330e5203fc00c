//! Times `tenure assets` on 5,000 and on 50,000 generated packages, turn and turn about.

#[path = "../tests/program/package_file.rs"]
mod package_file;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use package_file::Package;

const SIZES: [usize; 2] = [5_000, 50_000];
const ROUNDS: usize = 5;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each has a header of about 12 kB, six hard references and two soft ones.
fn generate(count: usize) -> Result<tempfile::TempDir> {
    let project = tempfile::tempdir()?;
    let path = |number: usize| format!("Folder{}/Asset{}", number % count / 100, number % count);
    for number in 0..count {
        let targets = [1, 7, 61, 509, 1021, 4093, 13, 997].map(|step| format!("/Game/{}", path(number + step)));
        let (name, file) = (format!("Asset{number}"), project.path().join(format!("Content/{}.uasset", path(number))));
        let package = Package {
            name: &name,
            hard: &targets[..6],
            soft: &targets[6..],
            thumbnail_bytes: 7000,
            other_names: 150,
            ..Package::default()
        };
        std::fs::create_dir_all(file.with_file_name(""))?;
        std::fs::write(file, package.bytes())?;
    }
    Ok(project)
}

fn main() -> Result<()> {
    let projects = [generate(SIZES[0])?, generate(SIZES[1])?];
    let mut seconds = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for ((project, count), seconds) in projects.iter().zip(SIZES).zip(&mut seconds) {
            let began = Instant::now();
            let output = Command::new(env!("CARGO_BIN_EXE_tenure")).arg("assets").arg(project.path()).output()?;
            seconds.push(began.elapsed().as_secs_f64());
            assert_eq!(String::from_utf8(output.stdout)?.matches("[6 hard, 2 soft]").count(), count);
        }
    }
    for (count, mut seconds) in SIZES.into_iter().zip(seconds) {
        seconds.sort_by(f64::total_cmp);
        let median = seconds[ROUNDS / 2];
        println!(
            "{count:>6} assets: {median:.2} s ({:.2} to {:.2}), {:.1} µs each",
            seconds[0],
            seconds[ROUNDS - 1],
            median * 1e6 / count as f64
        );
    }
    Ok(())
}
