//! The command line.

mod check;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::runner::Launch;

const COULD_NOT_START: u8 = 2;

/// An inspector for the lifetimes of things in game scripts.
///
/// Without a command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A project's folder, its settings.ini, or one .lua file [default: the start page]
    path: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a project without a window, and report what goes wrong
    #[command(after_help = "Exit status: 0 no errors, 1 findings, 2 could not start.")]
    Check(check::Options),
}

#[derive(Args)]
struct RunOptions {
    /// Set any key of tenure.toml, such as temps.capacity=65536
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
    /// The seed of math.random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl RunOptions {
    fn launch(self, path: PathBuf) -> Launch {
        Launch { path, overrides: self.overrides, seed: self.seed, keep_values: false }
    }
}

/// Runs the `tenure` program with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.command {
        Some(Command::Check(options)) => check::run(options),
        None => match open_window(cli.path.map(|path| cli.run.launch(path))) {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => refuse(&format!("the window could not open: {cause}\n`tenure check PATH` works without one")),
        },
    }
}

#[cfg(feature = "gui")]
fn open_window(launch: Option<Launch>) -> Result<(), String> {
    crate::ui::run(launch).map_err(|error| error.to_string())
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<Launch>) -> Result<(), String> {
    Err("this build was made without the `gui` feature".to_owned())
}

fn refuse(message: &str) -> ExitCode {
    anstream::eprintln!("error: {}", crate::capture::words::printable(message));
    ExitCode::from(COULD_NOT_START)
}
