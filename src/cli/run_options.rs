//! The options that the window and `tenure check` share.

use std::path::PathBuf;

use clap::Args;

use crate::capture::Tape;
use crate::runner::Launch;

#[derive(Args, Clone)]
pub struct RunOptions {
    /// Set any key of tenure.toml, such as temps.capacity=65536
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,
    /// Play this scenario, a Lua file that acts on the game at given frames
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<String>,
    /// The seed of math.random and of --stress [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Delay and reorder loads, and collect garbage at every chance. Without --seed, check tries several
    #[arg(long)]
    pub stress: bool,
    /// Play one run of a search of mods, by the token that its finding names
    #[arg(long, value_name = "TOKEN")]
    pub replay: Option<Tape>,
    /// Lift the sandbox: scripts may run programs, load native code, and read and write any file
    #[arg(long)]
    pub trust: bool,
    /// Write the run to a capture file as it goes, such as run.tenure
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl RunOptions {
    pub fn launch(mut self, path: PathBuf) -> Launch {
        self.overrides.extend(self.scenario.map(|file| format!("scenario = {}", toml::Value::from(file))));
        let (seed, is_stressed, is_trusted) = (self.seed.unwrap_or(0), self.stress, self.trust);
        Launch {
            path,
            overrides: self.overrides,
            seed,
            is_stressed,
            tape: self.replay.unwrap_or_default(),
            is_trusted,
            record: self.record,
            ..Launch::default()
        }
    }
}
