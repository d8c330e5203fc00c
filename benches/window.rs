//! What it costs to walk the heap, to look back, to save a run and to let one go on.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use tenure::Driver;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HEAP: &str = "local world = Application.new_world()
Towns = {}
for t = 1, 1000 do
  local town = {}
  for h = 1, 250 do
    local name = t * h
    town['house' .. h] = { spot = Vector3Box(), rooms = { t, h }, greet = function() return name end }
  end
  Towns[t] = town
end
Towns[1000].house250.rooms.pet = World.spawn_unit(world, 'rat')";

/// `SPAWNS` units come and go in each frame, beside boxes, vectors, an array and a line of output.
const GAME: &str = "local world, units, items, n = Application.new_world(), {}, UE.TArray(0), 0
items:Add(0)
function update()
  n = n + 1
  for i = 1, SPAWNS do
    local slot = (n * SPAWNS + i) % 2000
    if units[slot] then World.destroy_unit(world, units[slot]) end
    units[slot] = World.spawn_unit(world, 'rat', Vector3(n, i, 0))
  end
  for i = 1, 200 + n % 50 do local v = Vector3(i, n, 0) * 2 end
  Box, items[1] = Vector3Box(), n
  print('frame', n)
end";

fn project(script: &str) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("main.lua"), script)?;
    Ok(folder)
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.1?}, worst {:.1?}", times[times.len() / 2], times[times.len() - 1])
}

fn walk() -> Result<()> {
    let folder = project(HEAP)?;
    let mut driver = Driver::open(folder.path(), &[]);
    let time = |_| {
        let began = Instant::now();
        assert_eq!(driver.find_holder(), "Towns[1000].house250.rooms.pet");
        began.elapsed()
    };
    println!("A walk of 1,000,000 objects: {}", summary((0..9).map(time).collect()));
    Ok(())
}

fn jump() -> Result<()> {
    let folder = project(&GAME.replace("SPAWNS", "2"))?;
    for budget in ["history.budget_mib=512", "history.budget_mib=16"] {
        let (mut driver, mut random) = (Driver::open(folder.path(), &[budget]), fastrand::Rng::with_seed(1));
        driver.run(100_000);
        println!("Jumps among 100,000 frames, {budget}, partly on disk: {}", driver.has_spilled());
        for (view, name) in Driver::views().into_iter().enumerate() {
            driver.show(view, 100_000);
            println!("  {name:<12} {}", summary((0..200).map(|_| driver.show(view, random.u32(..100_000))).collect()));
        }
    }
    Ok(())
}

fn disk() -> Result<()> {
    let folder = project(include_str!("workloads/flock.lua"))?;
    let (file, mut tenure) = (folder.path().join("flock.tenure"), Command::new(env!("CARGO_BIN_EXE_tenure")));
    assert!(tenure.arg("check").arg(folder.path()).arg("--record").arg(&file).output()?.status.success());
    let bytes = file.metadata()?.len();
    println!("A capture of the flock: {bytes} bytes, {:.4} a temporary", bytes as f64 / (300.0 * 55_001.0));
    Ok(())
}

fn memory() -> Result<()> {
    let folder = project(&GAME.replace("SPAWNS", "200"))?;
    let (mut driver, mut frames) = (Driver::open(folder.path(), &[]), 0);
    while !driver.is_full() {
        driver.run(100);
        frames += 100;
    }
    println!("The default budget fills in {frames} frames. The process's resident memory:");
    for times in 1..=10 {
        let resident = memory_stats::memory_stats().ok_or("this system does not tell")?.physical_mem;
        println!("  {:>7} frames {:>5} MiB", frames * times, resident >> 20);
        driver.run(if times < 10 { frames } else { 0 });
    }
    Ok(())
}

/// An argument picks one by name. Memory comes first, while the process is fresh.
fn main() -> Result<()> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let all = [("memory", memory as fn() -> Result<()>), ("walk", walk), ("jump", jump), ("disk", disk)];
    all.into_iter()
        .filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
        .try_for_each(|(_, run)| run())
}
