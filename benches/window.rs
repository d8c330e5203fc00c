//! What the window costs, built but not rasterised: its frames, a walk of the heap, and a long run's memory.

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

/// Builds frames, each after `before`, and prints how long they took.
fn time_frames(name: &str, driver: &mut Driver, mut before: impl FnMut(&mut Driver)) {
    let time = |_| {
        before(driver);
        driver.build()
    };
    let mut times: Vec<Duration> = (0..300).map(time).collect();
    times.sort();
    println!(
        "  {name:<32} median {:>8.2?}, 99th percentile {:>8.2?}, worst {:>8.2?}",
        times[150], times[296], times[299]
    );
}

/// In each view, with the cursor on a random frame each time.
fn time_views(driver: &mut Driver) {
    let (mut random, frames) = (fastrand::Rng::with_seed(1), driver.last_frame());
    for (view, name) in Driver::views().into_iter().enumerate() {
        // The first frame of all lays out the fonts.
        driver.show(view, frames);
        driver.build();
        time_frames(name, driver, |driver| driver.show(view, random.u32(..=frames)));
    }
}

fn time_clicks(driver: &mut Driver, view: &str, clicks: &[(&str, &str)]) {
    driver.show(Driver::views().iter().position(|name| *name == view).unwrap_or(0), u32::MAX);
    driver.build();
    for (label, typed) in clicks {
        assert!(driver.click(label, typed), "{label} is not on the screen");
        time_frames(&format!("{view}, after {label} {typed}"), driver, |_| ());
    }
}

fn frames() -> Result<()> {
    let folder = project(&GAME.replace("SPAWNS", "2"))?;
    for budget in ["history.budget_mib=512", "history.budget_mib=16"] {
        let mut driver = Driver::open(folder.path(), &[budget]);
        driver.run(100_000);
        println!("100,000 frames, {budget}, partly on disk: {}", driver.has_spilled());
        time_views(&mut driver);
    }
    Ok(())
}

fn handles() -> Result<()> {
    let folder = project(
        "W, U = Application.new_world(), {} for i = 1, 100000 do U[i] = W:spawn_unit('units/rat_' .. i * 7919 % 1000) end",
    )?;
    let mut driver = Driver::open(folder.path(), &[]);
    driver.run(20);
    println!("100,000 units, each with an actor");
    time_views(&mut driver);
    time_clicks(&mut driver, "Handles", &[("Name", ""), ("Filter", "rat_1")]);
    Ok(())
}

fn assets() -> Result<()> {
    let folder = project(
        "L = {} for i = 1, 50000, 10 do L[i] = UE.UAssetManager.GetIfValid():LoadAssetList({ '/Game/A' .. i }) end",
    )?;
    let asset = |number: u32| {
        let next = if number.is_multiple_of(10) {
            String::new()
        } else {
            format!("hard = {{ Next = \"/Game/A{}\" }}", number + 1)
        };
        format!("\"/Game/A{number}\" = {{ type = \"Texture2D\" bytes = {} {next} }}\n", number * 7919 % 9000 + 1)
    };
    std::fs::write(folder.path().join("assets.sjson"), (1..=50_000).map(asset).collect::<String>())?;
    let mut driver = Driver::open(folder.path(), &["assets.latency_ms=0"]);
    driver.run(80);
    println!("50,000 assets, all loaded");
    time_views(&mut driver);
    let pages = [
        ("Graph", ""),
        ("Size map", ""),
        ("In memory", ""),
        ("List", ""),
        ("Path", ""),
        ("Filter", "a1"),
        ("Timeline", ""),
    ];
    time_clicks(&mut driver, "Assets", &pages);
    Ok(())
}

/// The vector workload with a window that is built 60 times a second, and under `tenure check`.
fn attached() -> Result<()> {
    const FRAMES: u32 = 600;
    let (folder, mut ratios) = (project(include_str!("workloads/flock.lua"))?, Vec::new());
    for _ in 0..7 {
        let (began, mut tenure) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_tenure")));
        let arguments = ["check", ".", "--record=run.tenure", "--frames", &FRAMES.to_string()];
        assert!(tenure.current_dir(folder.path()).args(arguments).output()?.status.success());
        let (without, began) = (began.elapsed(), Instant::now());
        let mut driver = Driver::open(folder.path(), &[]);
        let last = driver.start(FRAMES);
        while driver.last_frame() < last {
            let due = Instant::now() + Duration::from_secs(1) / 60;
            driver.build();
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        ratios.push(began.elapsed().as_secs_f64() / without.as_secs_f64());
    }
    ratios.sort_by(f64::total_cmp);
    println!("With the window, against without: median {:.2} ({:.2} to {:.2})", ratios[3], ratios[0], ratios[6]);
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

/// Arguments pick some by name. Memory comes first, while the process is fresh.
fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all = [
        ("memory", memory as fn() -> Result<()>),
        ("walk", walk),
        ("frames", frames),
        ("handles", handles),
        ("assets", assets),
        ("attached", attached),
    ];
    all.into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
        .try_for_each(|(_, run)| run())
}
