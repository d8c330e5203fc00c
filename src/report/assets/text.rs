//! The asset graph as text: all of it, or as seen from one asset.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::scope::Scope;
use crate::capture::{AssetId, AssetRecord, Footprint, Presence, Reference, Saving, SizeSource, Via};
use crate::report::unreadable;
use crate::text::words;

const COLUMNS: &str = "  on disk   with all      alone  type                     asset";
pub const LEGEND: &str =
    "\"With all\" is the memory of an asset and all that it loads, and \"alone\" that of what only it keeps loaded.";

/// `top` is the length of the ranking.
pub fn write_text(scope: &Scope, top: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut sections = match scope.root {
        Some(asset) => one_asset(scope, asset),
        None => vec![("", listing(scope))],
    };
    sections[0].1.insert(0, COLUMNS.to_owned());
    sections[0].1.extend([String::new(), LEGEND.to_owned()]);
    sections.extend(rankings(scope, top));
    for (title, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        for line in (!title.is_empty()).then(|| format!("{title}:")).into_iter().chain(lines) {
            writeln!(out, "{}", words::printable(&line))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", totals(scope.records().collect()))?;
    unreadable::sentence(scope.records()).map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
}

pub fn totals(sum: Footprint) -> String {
    let (assets, disk) = (words::plural(sum.assets, "asset"), words::file_size(sum.disk_bytes));
    format!("{assets}: {disk} on disk; in memory {}", memory(sum))
}

/// `about 7.2 MB, 5 MB of it on the GPU`
pub fn memory(sum: Footprint) -> String {
    let gpu = (sum.gpu_bytes > 0).then(|| format!(", {} of it on the GPU", words::file_size(sum.gpu_bytes)));
    format!("about {}{}", words::file_size(sum.memory_bytes + sum.gpu_bytes), gpu.unwrap_or_default())
}

fn rankings(scope: &Scope, top: usize) -> [(&'static str, Vec<String>); 2] {
    let line = |&Saving { edge: (from, to), bytes, assets, .. }| {
        let (size, assets) = (words::file_size(bytes), words::plural(assets, "asset"));
        format!("{size:>9}  {assets:<13} {} -> {}", full_name(&scope.catalog[from]), full_name(&scope.catalog[to]))
    };
    let best = |can_be_soft, most| scope.weights.best(can_be_soft).take(most).map(line).collect();
    [
        ("Best references to make soft, with the memory that each would save", best(true, top)),
        ("Heaviest that the engine keeps hard, so make the target lighter or drop it", best(false, top.div_ceil(2))),
    ]
}

pub fn full_name(record: &AssetRecord) -> String {
    record.label.as_ref().map_or(record.name.clone(), |label| format!("{} ({label})", record.name))
}

fn row(scope: &Scope, asset: AssetId, indent: usize, note: &str) -> String {
    let record = &scope.catalog[asset];
    let size = if record.size_source == SizeSource::Unknown { "?".to_owned() } else { words::file_size(record.bytes) };
    let known = |bytes| if bytes == 0 { String::new() } else { words::file_size(bytes) };
    let (all, alone) = (known(scope.inclusive_bytes(asset)), known(scope.exclusive_bytes(asset)));
    let reason =
        if let Presence::Unreadable(reason) = &record.presence { format!(" ({reason})") } else { String::new() };
    format!("{size:>9}  {all:>9}  {alone:>9}  {:<24} {:indent$}{}{reason}{note}", record.kind, "", full_name(record))
}

fn listing(scope: &Scope) -> Vec<String> {
    let catalog = scope.catalog;
    let line = |&asset: &AssetId| {
        let record = &catalog[asset];
        let hard = record.hard_targets().count();
        let soft = record.references.iter().filter(|reference| reference.is_soft()).count();
        let editor_only = record.references.len() - hard - soft;
        let named_by = catalog.referrers(asset).next().filter(|_| record.presence == Presence::Missing);
        let notes = [
            record.is_root.then(|| "root".to_owned()),
            (hard > 0).then(|| format!("{hard} hard")),
            (soft > 0).then(|| format!("{soft} soft")),
            (editor_only > 0).then(|| format!("{editor_only} editor only")),
            named_by.map(|(referrer, reference)| format!("named by {}", place(&catalog[referrer], reference))),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        row(scope, asset, 0, &if notes.is_empty() { notes } else { format!("  [{notes}]") })
    };
    scope.assets.iter().map(line).collect()
}

/// `/Game/BP_Npc.Hats`, or `scripts/boot.lua:12`.
pub fn place(from: &AssetRecord, reference: &Reference) -> String {
    match &reference.via {
        Via::File | Via::EditorOnly | Via::Parent | Via::External => from.name.clone(),
        Via::Property { name, .. } => format!("{}.{name}", from.name),
        Via::Line(line) => format!("{}.lua:{line}", from.name.trim_end_matches(".lua")),
    }
}

fn one_asset(scope: &Scope, asset: AssetId) -> Vec<(&'static str, Vec<String>)> {
    let catalog = scope.catalog;
    let soft = catalog[asset].references.iter().filter(|reference| reference.is_soft());
    let referrer = |(id, reference): (AssetId, &Reference)| {
        format!("  {:<12} {}", reference.kind(), place(&catalog[id], reference))
    };
    vec![
        ("Loads with it", tree(scope, asset)),
        ("Loads only on request", soft.map(|reference| row(scope, reference.target, 0, "")).collect()),
        ("Referred to by", catalog.referrers(asset).map(referrer).collect()),
        (
            "In memory from the start, through",
            catalog.chain_from_root(asset).into_iter().map(|id| format!("  {}", catalog[id].name)).collect(),
        ),
    ]
}

/// Each asset once, under the first that refers to it. A reference back up the tree is a cycle.
fn tree(scope: &Scope, root: AssetId) -> Vec<String> {
    const DEEPEST_INDENT: usize = 40;
    let catalog = scope.catalog;
    let (mut lines, mut path) = (vec![row(scope, root, 0, "")], vec![(root, catalog[root].hard_targets())]);
    let (mut seen, mut on_path) = (FxHashSet::from_iter([root]), FxHashSet::from_iter([root]));
    while let Some((asset, targets)) = path.last_mut() {
        let Some(target) = targets.next() else {
            on_path.remove(asset);
            path.pop();
            continue;
        };
        let indent = (2 * path.len()).min(DEEPEST_INDENT);
        if on_path.contains(&target) {
            lines.push(row(scope, target, indent, "  [cycle]"));
        } else if seen.insert(target) {
            lines.push(row(scope, target, indent, ""));
            on_path.insert(target);
            path.push((target, catalog[target].hard_targets()));
        }
    }
    lines
}
