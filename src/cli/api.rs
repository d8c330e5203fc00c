//! `tenure api`: the engine's functions, as a list or as annotations for an editor.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::annotations;
use super::functions::{Entries, Entry, entries, signature};
use super::output::{Format, print, refuse, refuse_to_open};
use crate::project::declarations::Declarations;
use crate::project::{Opening, Progress, Project};
use crate::script;

#[derive(Args)]
pub struct Options {
    /// A project, whose own declarations are listed too
    path: Option<PathBuf>,
    /// luals writes annotations for the Lua language server
    #[arg(long, value_enum, default_value_t = Listing::Text)]
    format: Listing,
    /// Write the annotations into this folder, as several files, in place of those that are there
    #[arg(long, value_name = "FOLDER", conflicts_with = "format")]
    luals_into: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listing {
    Text,
    Json,
    Luals,
    Markdown,
}

pub fn run(options: Options) -> Result<ExitCode, ExitCode> {
    let open = |path: &PathBuf| Project::open(path, Opening::default(), &Progress::default());
    let project = options.path.as_ref().map(open).transpose().map_err(|error| refuse_to_open(&error))?;
    let declarations = project.as_ref().map_or_else(Declarations::shared, |project| Ok(project.declarations.clone()));
    let declarations = declarations.map_err(|error| refuse_to_open(&error.into()))?;
    let (modelled, library) = (script::modelled_functions(), || annotations::library(project.as_ref(), &declarations));
    if let Some(folder) = &options.luals_into {
        let write = |(name, text): &(String, String)| std::fs::write(folder.join(name), text);
        let written = std::fs::create_dir_all(folder).and_then(|()| library().iter().try_for_each(write));
        return written
            .map(|()| ExitCode::SUCCESS)
            .map_err(|error| refuse(&format!("{} cannot be written: {error}", folder.display())));
    }
    let entries = entries(&declarations, &modelled);
    let printed = match options.format {
        Listing::Text => print(Format::Text, |out| write_text(&entries, out)),
        Listing::Json => print(Format::Json, |out| write_json(&entries, out)),
        Listing::Markdown => print(Format::Text, |out| write_markdown(&entries, out)),
        Listing::Luals => print(Format::Json, |out| out.write_all(annotations::as_one_file(&library()).as_bytes())),
    };
    printed.map(|()| ExitCode::SUCCESS)
}

fn write_text(entries: &Entries, out: &mut dyn Write) -> io::Result<()> {
    for (name, entry) in entries {
        writeln!(out, "{}  {name}{}", if entry.is_modelled { "modelled" } else { "declared" }, signature(entry))?;
    }
    let modelled = entries.values().filter(|entry| entry.is_modelled).count();
    writeln!(out, "\n{modelled} modelled. The other {} only check their arguments.", entries.len() - modelled)
}

fn write_markdown(entries: &Entries, out: &mut dyn Write) -> io::Result<()> {
    let mut modelled: Vec<_> = entries.iter().filter(|(_, entry)| entry.is_modelled).collect();
    writeln!(
        out,
        "# The Lua API\n\nTenure models these {} functions. The other {} that `tenure api` lists are [declared](api.md).\n\
         Engine tables are globals, and are in `stingray` and `s3d` too. [Copies and references](values.md) and\n\
         [Assets](assets.md) describe `UE`, and [UnLua](unlua.md) what its projects add.\n`tenure api --format markdown` writes this page.",
        modelled.len(),
        entries.len() - modelled.len()
    )?;
    let table = |name: &'_ str| {
        let has_members =
            entries.keys().any(|other| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')));
        name.rsplit_once('.').filter(|_| !has_members).map_or(name, |(table, _)| table).to_owned()
    };
    modelled.sort_by_cached_key(|(name, _)| table(name));
    for members in modelled.chunk_by(|a, b| table(a.0) == table(b.0)) {
        let lines = members.iter().map(|(name, entry)| format!("{name}{}\n", signature(entry)));
        writeln!(out, "\n## {}\n\n```text\n{}```", table(members[0].0), lines.collect::<String>())?;
    }
    Ok(())
}

fn write_json(entries: &Entries, out: &mut dyn Write) -> io::Result<()> {
    let describe = |(name, entry): (&&str, &Entry)| {
        let call = if name.contains('.') { "" } else { "()" };
        json!({"name": format!("{name}{call}"), "modelled": entry.is_modelled, "signature": signature(entry)})
    };
    crate::report::json::write_document(&Vec::from_iter(entries.iter().map(describe)), out)
}
