//! Times container operations at 10,000 and at 1,000,000 elements, beside a plain Lua table.
//!
//! Scripts have no real clock, so each figure is the difference between two runs of `tenure check`:
//! one that only fills the container, and one that goes on to do the operation many times.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

const OPERATIONS: u32 = 2_000_000;
const ROUNDS: usize = 5;

/// A name, what fills a container `c` with `size` elements, and one operation on element `i`.
const WORKLOADS: [(&str, &str, &str); 7] = [
    ("TArray Add", "c = UE.TArray(0) for i = 1, size do c:Add(i) end", "c:Add(i) c:Remove(size + 1)"),
    ("TArray GetRef", "c = UE.TArray(UE.FVector) c:Resize(size)", "local element = c:GetRef(i)"),
    ("TMap Add", "c = UE.TMap(0, 0) for i = 1, size do c:Add(i, i) end", "c:Remove(i) c:Add(i, i)"),
    ("TMap Find", "c = UE.TMap(0, 0) for i = 1, size do c:Add(i, i) end", "local value = c:Find(i)"),
    ("TMap FindRef", "c = UE.TMap(0, UE.FVector) for i = 1, size do c:FindOrAdd(i) end", "local value = c:FindRef(i)"),
    ("TSet Contains", "c = UE.TSet(0) for i = 1, size do c:Add(i) end", "local has = c:Contains(i)"),
    ("Lua table look-up", "c = {} for i = 1, size do c[i + 0.5] = i end", "local value = c[i + 0.5]"),
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The least of several runs, in nanoseconds.
fn time(script: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.lua"), script)?;
    let mut least = f64::MAX;
    for _ in 0..ROUNDS {
        let began = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_tenure"))
            .arg("check")
            .arg(folder.path())
            .args(["--frames", "0"])
            .output()?;
        least = least.min(began.elapsed().as_secs_f64() * 1e9);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    Ok(least)
}

fn main() -> Result<()> {
    println!("ns for each operation    10,000  1,000,000");
    for (name, fill, operation) in WORKLOADS {
        let cost = |size: u32| -> Result<f64> {
            let script = |count: u32| {
                format!("local size, c = {size} {fill} for n = 1, {count} do local i = n % size + 1 {operation} end")
            };
            Ok((time(&script(OPERATIONS))? - time(&script(0))?) / f64::from(OPERATIONS))
        };
        println!("{name:<20} {:>10.0} {:>10.0}", cost(10_000)?, cost(1_000_000)?);
    }
    Ok(())
}
