//! `tenure api`: the engine's functions, as a list or as annotations for an editor.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::output::{Format, print, refuse_to_open};
use crate::project::declarations::{Constant, Declarations, Function};
use crate::project::{OpenError, Opening, Progress, Project};
use crate::script;
use crate::syntax::quote;

#[derive(Args)]
pub struct Options {
    /// A project, whose own declarations are listed too
    path: Option<PathBuf>,
    /// luals writes annotations for the Lua language server
    #[arg(long, value_enum, default_value_t = Listing::Text)]
    format: Listing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listing {
    Text,
    Json,
    Luals,
    Markdown,
}

struct Entry<'a> {
    is_modelled: bool,
    signature: Option<&'a Function>,
}

/// By name. A constructor has its table's.
type Entries<'a> = BTreeMap<&'a str, Entry<'a>>;

pub fn run(options: Options) -> ExitCode {
    let declarations = match &options.path {
        Some(path) => Project::open(path, Opening::default(), &Progress::default()).map(|project| project.declarations),
        None => Declarations::built_in().map(Arc::new).map_err(OpenError::from),
    };
    let (declarations, modelled) = match declarations {
        Ok(declarations) => (declarations, script::modelled_functions()),
        Err(error) => return refuse_to_open(&error),
    };
    let declared = declarations.functions.iter();
    let mut entries: Entries = declared
        .map(|(name, function)| (*name, Entry { is_modelled: function.is_modelled(), signature: Some(function) }))
        .collect();
    for name in &modelled {
        entries.entry(name).or_insert(Entry { is_modelled: true, signature: None }).is_modelled = true;
    }
    let printed = match options.format {
        Listing::Text => print(Format::Text, |out| write_text(&entries, out)),
        Listing::Json => print(Format::Json, |out| write_json(&entries, out)),
        Listing::Markdown => print(Format::Text, |out| write_markdown(&entries, out)),
        Listing::Luals => print(Format::Json, |out| write_annotations(&entries, &declarations, out)),
    };
    printed.err().unwrap_or(ExitCode::SUCCESS)
}

fn signature(entry: &Entry) -> String {
    let Some(Function { parameters, results, .. }) = entry.signature else { return "(...)".to_owned() };
    let parameters: Vec<_> =
        parameters.iter().map(|parameter| format!("{}: {}", parameter.name, parameter.of)).collect();
    let results: Vec<_> = results.iter().map(|result| result.of).collect();
    format!("({}){}{}", parameters.join(", "), if results.is_empty() { "" } else { " -> " }, results.join(", "))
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

fn write_annotations(entries: &Entries, declarations: &Declarations, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "---@meta\n\nstingray = {{}}\ns3d = stingray")?;
    let names = entries.keys().chain(declarations.constants.keys());
    let tables: BTreeSet<&str> = names.map(|name| name.rsplit_once('.').map_or(*name, |(table, _)| table)).collect();
    let signatures = entries.values().filter_map(|entry| entry.signature);
    let types = signatures.flat_map(|function| {
        function.parameters.iter().map(|one| one.of).chain(function.results.iter().map(|one| one.of))
    });
    let classes: BTreeSet<&str> =
        types.flat_map(|of| of.split(['|', '?', '['])).filter(|of| of.starts_with(char::is_uppercase)).collect();
    classes.difference(&tables).try_for_each(|class| writeln!(out, "\n---@class {class}"))?;
    for table in &tables {
        writeln!(out, "\n---@class {table}")?;
        if *table == "Vector3" {
            ["x", "y", "z"].iter().try_for_each(|field| writeln!(out, "---@field {field} number"))?;
            ["add(Vector3)", "sub(Vector3)", "mul(number)", "div(number)", "unm"]
                .iter()
                .try_for_each(|operator| writeln!(out, "---@operator {operator}: Vector3"))?;
        }
        entries.get(table).map_or(Ok(()), |constructor| {
            writeln!(out, "---@overload fun{}", signature(constructor).replace(" -> ", ": "))
        })?;
        writeln!(out, "{table} = {{}}")?;
        if !matches!(table.split('.').next(), Some("UE" | "UnLua")) {
            writeln!(out, "stingray.{table} = {table}")?;
        }
    }
    for (name, value) in &declarations.constants {
        match value {
            Constant::Bool(value) => writeln!(out, "{name} = {value}")?,
            Constant::Number(value) => writeln!(out, "{name} = {value}")?,
            Constant::Text(text) => writeln!(out, "{name} = {}", quote(text))?,
        }
    }
    entries
        .iter()
        .filter(|(name, _)| !tables.contains(*name))
        .try_for_each(|(name, entry)| write_function(name, entry, out))
}

fn write_function(name: &str, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n--- {}",
        if entry.is_modelled { "Tenure models this." } else { "Tenure only checks the arguments of this." }
    )?;
    let Some(Function { parameters, results, .. }) = entry.signature else {
        return writeln!(out, "function {name}(...) end");
    };
    parameters.iter().try_for_each(|parameter| writeln!(out, "---@param {} {}", parameter.name, parameter.of))?;
    results.iter().try_for_each(|result| writeln!(out, "---@return {}", result.of))?;
    writeln!(
        out,
        "function {name}({}) end",
        Vec::from_iter(parameters.iter().map(|parameter| parameter.name)).join(", ")
    )
}
