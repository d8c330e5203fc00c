//! What the window costs, built but not rasterised: its frames, its debugger and a walk of the heap.

use std::error::Error;
use std::path::PathBuf;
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

fn print_ratios(name: &str, mut ratios: Vec<f64>) {
    ratios.sort_by(f64::total_cmp);
    println!("{name}: median {:.2} ({:.2} to {:.2})", ratios[ratios.len() / 2], ratios[0], ratios[ratios.len() - 1]);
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
    let mut times: Vec<Duration> = (0..1000).map(time).collect();
    times.sort();
    println!(
        "  {name:<32} median {:>8.2?}, 99th percentile {:>8.2?}, worst {:>8.2?}",
        times[500], times[989], times[999]
    );
}

/// With each view at the front of its place in the usual dock of four, and the cursor on a random frame each time.
fn time_views(driver: &mut Driver) {
    let (mut random, frames) = (fastrand::Rng::with_seed(1), driver.last_frame());
    for (view, name) in Driver::views().into_iter().enumerate() {
        // The first frame of all lays out the fonts.
        driver.show(view, frames);
        driver.build();
        time_frames(name, driver, |driver| driver.show(view, random.u32(..=frames)));
    }
}

fn time_clicks(driver: &mut Driver, view: &str, labels: &[&str]) {
    driver.show(Driver::views().iter().position(|name| *name == view).unwrap_or(0), u32::MAX);
    driver.build();
    for label in labels {
        assert!(driver.click(label), "{label} is not on the screen");
        time_frames(&format!("{view}, after {label}"), driver, |_| ());
    }
}

fn time_filter(driver: &mut Driver, text: &str) {
    driver.filter(text);
    time_frames(&format!("and the filter {text}"), driver, |_| ());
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
    time_clicks(&mut driver, "Handles", &["Name"]);
    time_filter(&mut driver, "rat_1");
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
    time_clicks(&mut driver, "Assets", &["Graph", "Size map", "In memory", "Savings", "List", "Name"]);
    time_filter(&mut driver, "a1");
    time_clicks(&mut driver, "Assets", &["Timeline"]);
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
    print_ratios("With the window, against without", ratios);
    Ok(())
}

/// On the flock, or on the project that `TENURE_BENCH_PROJECT` names. Each time includes opening it.
fn debugger() -> Result<()> {
    const FRAMES: u32 = 300;
    let flock = project(include_str!("workloads/flock.lua"))?;
    let path = std::env::var_os("TENURE_BENCH_PROJECT").map_or(flock.path().to_owned(), PathBuf::from);
    let run = |breakpoint: Option<&(String, u32)>| {
        let (began, mut driver) = (Instant::now(), Driver::open(&path, &[]));
        if let Some((file, line)) = breakpoint {
            driver.set_breakpoint(file, *line);
        }
        driver.run(FRAMES);
        (began.elapsed().as_secs_f64(), driver)
    };
    let cold = run(None).1.cold_line().ok_or("every function has run")?;
    let (mut times, mut with_breakpoint, mut going_back) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..11 {
        let (with, _) = run(Some(&cold));
        let ((plain, mut driver), began) = (run(None), Instant::now());
        driver.go_to_made(FRAMES);
        going_back.push(began.elapsed().as_secs_f64() / plain);
        with_breakpoint.push(with / plain);
        times.push(Duration::from_secs_f64(plain));
        assert!(!driver.has_parted());
    }
    println!("{FRAMES} frames with no breakpoint: {}", summary(times));
    print_ratios(&format!("With one at {}:{}", cold.0, cold.1), with_breakpoint);
    print_ratios("Going to where a temporary of the last frame is made", going_back);
    let (_, mut driver) = run(None);
    driver.go_to_made(FRAMES);
    driver.build();
    time_frames("Standing there", &mut driver, |_| ());
    time_views(&mut driver);
    Ok(())
}

/// Arguments pick some by name.
fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all = [
        ("walk", walk as fn() -> Result<()>),
        ("frames", frames),
        ("handles", handles),
        ("assets", assets),
        ("attached", attached),
        ("debugger", debugger),
    ];
    all.into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
        .try_for_each(|(_, run)| run())
}
