//! Annotations for the Lua language server.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::functions::{Entries, Entry, signature};
use crate::project::declarations::{Constant, Declarations, Function};
use crate::syntax::quote;

pub fn write_annotations(entries: &Entries, declarations: &Declarations, out: &mut dyn Write) -> io::Result<()> {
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
