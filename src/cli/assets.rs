//! `tenure assets`: prints the graph of a project's assets.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::output::{self, PROGRESS_TICK, print, refuse, refuse_to_open, show_indexing};
use crate::capture::Catalog;
use crate::project::{AssetPath, OpenError, Opening, Progress, Project, Purpose, find_asset};
use crate::report::assets::{self, Growth, Scope};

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
    /// An earlier checkout to compare with: what got heavier since, and through which reference
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// How many references to make soft, or how many changes, the text lists
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// Follow links that lead out of the project
    #[arg(long)]
    trust: bool,
}

pub fn run(options: Options) -> ExitCode {
    report(&options).err().unwrap_or(ExitCode::SUCCESS)
}

fn report(options: &Options) -> Result<(), ExitCode> {
    let (format, top) = (options.format, options.top);
    if options.against.is_some() && format == Format::Dot {
        return Err(refuse("a comparison is text or JSON: leave out --against or --format dot"));
    }
    let catalog_at =
        |path: &Path| open(path, options.trust).map(|project| project.catalog).map_err(|error| refuse_to_open(&error));
    let (catalog, old) = (catalog_at(&options.path)?, options.against.as_deref().map(catalog_at).transpose()?);
    let stream = if format == Format::Json { output::Format::Json } else { output::Format::Text };
    let new = scope(&catalog, options, "the project")?;
    let Some(old) = &old else {
        return print(stream, |out| match format {
            Format::Text => assets::write_text(&new, top, out),
            Format::Json => assets::write_json(&new, out),
            Format::Dot => assets::write_dot(&new, out),
        });
    };
    let growth = Growth::between(&scope(old, options, "the earlier checkout")?, &new);
    print(stream, |out| if format == Format::Text { growth.write_text(top, out) } else { growth.write_json(out) })
}

fn open(path: &Path, is_trusted: bool) -> Result<Project, OpenError> {
    let (progress, (opened, is_open)) = (Progress::default(), crossbeam_channel::bounded::<()>(0));
    std::thread::scope(|scope| {
        let show = || {
            show_indexing(&progress, || is_open.recv_timeout(PROGRESS_TICK).is_err_and(|error| error.is_disconnected()))
        };
        // Without the thread there is only no bar.
        let _ = std::thread::Builder::new().name("progress".to_owned()).spawn_scoped(scope, show);
        let project = Project::open(path, Opening { purpose: Purpose::Assets, overrides: &[], is_trusted }, &progress);
        drop(opened);
        project
    })
}

fn scope<'a>(catalog: &'a Catalog, options: &Options, whose: &str) -> Result<Scope<'a>, ExitCode> {
    let Some(name) = &options.asset else { return Ok(Scope::new(catalog, None)) };
    let asset = find_asset(catalog, name).ok_or_else(|| {
        let guess =
            catalog.nearest(&AssetPath::parse(name).package).map(|nearest| format!(": did you mean {nearest}?"));
        refuse(&format!("{whose} has no asset {name}{}", guess.unwrap_or_default()))
    })?;
    Ok(Scope::new(catalog, Some(asset)))
}
