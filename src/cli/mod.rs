//! The command line.

mod api;
mod assets;
mod check;
mod explain;
mod export;
mod runs;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use crate::project::{OpenError, Progress};
use crate::report;
use crate::runner::Launch;
use crate::text::words;

const COULD_NOT_START: u8 = 2;
const PROGRESS_TICK: std::time::Duration = std::time::Duration::from_millis(100);

const EXAMPLES: &str = "Examples:
  tenure                       Open the window on the samples
  tenure my_game               Open it on a project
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
    #[command(after_help = "Exit status: 0 no errors, 1 findings, 2 could not start.")]
    Check(check::Options),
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

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
struct RunOptions {
    /// Set any key of tenure.toml, such as temps.capacity=65536
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
    /// Play this scenario, a Lua file that acts on the game at given frames
    #[arg(long, value_name = "FILE")]
    scenario: Option<String>,
    /// The seed of math.random and of --stress [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Delay and reorder loads, and collect garbage at every chance. Without --seed, check tries several
    #[arg(long)]
    stress: bool,
    /// Lift the sandbox: scripts may run programs, load native code, and read and write any file
    #[arg(long)]
    trust: bool,
    /// Write the run to a capture file as it goes, such as run.tenure
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl RunOptions {
    fn launch(mut self, path: PathBuf) -> Launch {
        self.overrides.extend(self.scenario.map(|file| format!("scenario = {}", toml::Value::from(file))));
        let (seed, is_stressed, is_trusted) = (self.seed.unwrap_or(0), self.stress, self.trust);
        Launch {
            path,
            overrides: self.overrides,
            seed,
            is_stressed,
            is_trusted,
            for_window: false,
            record: self.record,
        }
    }
}

/// Runs the `tenure` program with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let status = match cli.command {
        Some(Command::Check(options)) => check::run(options),
        Some(Command::Assets(options)) => Ok(assets::run(options)),
        Some(Command::Api(options)) => Ok(api::run(options)),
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

fn refuse_to_open(error: &OpenError) -> ExitCode {
    let OpenError::File(error) = error else { return refuse(&error.to_string()) };
    anstream::eprintln!("{}", report::text::file_error(&error.file, error.line, error.column, &error.cause));
    ExitCode::from(COULD_NOT_START)
}

/// Writes a report to standard output. A reader that stops early, as `head` does, is no failure.
fn print(format: Format, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), ExitCode> {
    let out: Box<dyn Write> = match format {
        // This takes the colours out again, unless there is a terminal to show them.
        Format::Text => Box::new(anstream::stdout().lock()),
        Format::Json => Box::new(io::stdout().lock()),
    };
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    let written = write(&mut out).and_then(|()| out.flush());
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(refuse(&format!("the report could not be written: {error}")))
        }
        _ => Ok(()),
    }
}

/// It draws itself only on a terminal.
fn progress_bar(template: &str, length: u64) -> ProgressBar {
    ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Shows how far indexing has come, until `is_done` says that it is, which should take it a moment.
fn show_indexing(progress: &Progress, mut is_done: impl FnMut() -> bool) {
    let bar = progress_bar("reading {pos} of {len} assets {wide_bar}", 0);
    while !is_done() {
        let (done, total) = progress.get();
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
    bar.finish_and_clear();
}

fn refuse(message: &str) -> ExitCode {
    anstream::eprintln!("error: {}", words::printable(message));
    ExitCode::from(COULD_NOT_START)
}
