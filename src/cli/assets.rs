//! `tenure assets`: prints the graph of a project's assets.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::output::{self, PROGRESS_TICK, print, refuse, refuse_to_open, show_indexing};
use crate::capture::{AssetId, Catalog};
use crate::project::{AssetPath, OpenError, Opening, Progress, Project, Purpose, normalize};
use crate::report;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// A graph for Graphviz
    Dot,
}

#[derive(Args)]
pub struct Options {
    /// A project's folder, its settings.ini or .uproject, or a folder of .uasset files
    path: PathBuf,
    /// One asset, such as /Game/Maps/Cave or units/troll [default: list them all]
    asset: Option<String>,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// How many of the best references to make soft the text lists
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// Follow links that lead out of the project
    #[arg(long)]
    trust: bool,
}

pub fn run(options: Options) -> ExitCode {
    let project = match open(&options) {
        Ok(project) => project,
        Err(error) => return refuse_to_open(&error),
    };
    let catalog = &project.catalog;
    let asset = match options.asset.as_deref().map(|name| find(catalog, name)).transpose() {
        Ok(asset) => asset,
        Err(message) => return refuse(&message),
    };
    let scope = report::assets::Scope::new(catalog, asset);
    let stream = if options.format == Format::Text { output::Format::Text } else { output::Format::Json };
    let printed = print(stream, |out| match options.format {
        Format::Text => report::assets::write_text(&scope, options.top, out),
        Format::Json => report::assets::write_json(&scope, out),
        Format::Dot => report::assets::write_dot(&scope, out),
    });
    printed.err().unwrap_or(ExitCode::SUCCESS)
}

fn open(options: &Options) -> Result<Project, OpenError> {
    let (progress, (opened, is_open)) = (Progress::default(), crossbeam_channel::bounded::<()>(0));
    std::thread::scope(|scope| {
        let show = || {
            show_indexing(&progress, || is_open.recv_timeout(PROGRESS_TICK).is_err_and(|error| error.is_disconnected()))
        };
        // Without the thread there is only no bar.
        let _ = std::thread::Builder::new().name("progress".to_owned()).spawn_scoped(scope, show);
        let project = Project::open(
            &options.path,
            Opening { purpose: Purpose::Assets, overrides: &[], is_trusted: options.trust },
            &progress,
        );
        drop(opened);
        project
    })
}

fn find(catalog: &Catalog, name: &str) -> Result<AssetId, String> {
    let path = AssetPath::parse(name);
    let found = catalog
        .find(&normalize(name))
        .or_else(|| catalog.find(&path.package))
        .or_else(|| catalog.find(&path.as_bare_class()?.package));
    found.map(|asset| catalog.destination(asset)).ok_or_else(|| {
        let guess = catalog.nearest(&path.package).map(|nearest| format!(": did you mean {nearest}?"));
        format!("the project has no asset {name}{}", guess.unwrap_or_default())
    })
}
