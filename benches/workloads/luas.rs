//! The same calls of `UE` on Lua 5.4 and on LuaJIT, turn and turn about.

use super::{ROUNDS, Result, checked, project, summary, timed};

const SCRIPTS: [(&str, &str); 2] =
    [("containers", include_str!("containers.lua")), ("objects", include_str!("objects.lua"))];
const FRAMES: u32 = 500;

pub fn run() -> Result<()> {
    for (name, script) in SCRIPTS {
        let (folder, mut rounds) = (project(script)?, Vec::new());
        let on = |lua: &str| -> Result<(f64, f64)> {
            std::fs::write(folder.path().join("tenure.toml"), format!("lua = '{lua}'"))?;
            let (result, seconds) = timed(|| checked(folder.path(), FRAMES, false))?;
            Ok((result.parse()?, seconds))
        };
        for _ in 0..ROUNDS {
            let (luajit, lua54) = (on("luajit")?, on("5.4")?);
            assert_eq!(luajit.0, lua54.0, "the two sides did different work");
            rounds.push([luajit.1, lua54.1, lua54.1 / luajit.1]);
        }
        let [luajit, lua54, ratio] = [0, 1, 2].map(|side| summary(rounds.iter().map(|round| round[side]), 2));
        println!("{name}, seconds: LuaJIT {luajit}, Lua 5.4 {lua54}; ratio {ratio}");
    }
    Ok(())
}
