//! The command line.

mod annotations;
mod api;
mod assets;
mod check;
mod diff;
mod explain;
mod export;
mod formats;
mod functions;
mod init;
mod interruption;
mod output;
mod run_options;
mod runs;
mod taming;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::runner::Launch;
use output::{Format, print, refuse};
use run_options::RunOptions;

const EXAMPLES: &str = "Examples:
  tenure                       Open the window on the samples
  tenure my_game               Open it on a project
  tenure init                  Set the project in this folder up for an editor and CI
  tenure check MyMod.mod       Call a mod's hooks, and report what it keeps for too long
  tenure check . --stress      Try a project with late loads and early collections
  tenure explain stale-temp    Read about a rule";

/// An inspector for the lifetimes of things in game scripts.
///
/// Without a command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    /// A project's folder, its settings.ini, .mod or .uproject, one .lua file, or a .tenure capture [default: the start page]
    path: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a project without a window, and report what goes wrong
    #[command(after_help = "Exit status: 0 no errors, 1 findings, 2 could not start or finish.")]
    Check(check::Options),
    /// Set a project up for an editor and for CI, without replacing any file
    Init(init::Options),
    /// Compare two captures: findings gone, new and kept, and what each line costs
    #[command(after_help = "Exit status: 0 no new error, 1 a new error, 2 could not compare.")]
    Diff(diff::Options),
    /// List a project's assets, or show what loads with one and who refers to it
    Assets(assets::Options),
    /// List the engine's functions and whether each is modelled, or write annotations for an editor
    Api(api::Options),
    /// Describe a rule, with a wrong example and its fix
    Explain(explain::Options),
    /// Write a capture as a trace that Perfetto opens
    Export(export::Options),
    /// Write a script that completes Tenure's commands and options in your shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the `tenure` program with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let status = match cli.command {
        Some(Command::Check(options)) => check::run(options),
        Some(Command::Init(options)) => init::run(options),
        Some(Command::Diff(options)) => diff::run(options),
        Some(Command::Assets(options)) => Ok(assets::run(options)),
        Some(Command::Api(options)) => api::run(options),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tenure", &mut script);
            print(Format::Json, |out| out.write_all(&script)).map(|()| ExitCode::SUCCESS)
        }
        Some(Command::Explain(options)) => explain::run(options),
        Some(Command::Export(options)) => export::run(options),
        None => open_window(cli.path.map(|path| cli.run.launch(path))).map(|()| ExitCode::SUCCESS).map_err(|cause| {
            refuse(&format!("the window could not open: {cause}\n`tenure check PATH` works without one"))
        }),
    };
    status.unwrap_or_else(|refusal| refusal)
}

#[cfg(feature = "gui")]
fn open_window(launch: Option<Launch>) -> Result<(), String> {
    crate::ui::run(launch).map_err(|error| error.to_string())
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<Launch>) -> Result<(), String> {
    Err("this build was made without the `gui` feature".to_owned())
}
