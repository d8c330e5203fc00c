//! The asset graph as text: all of it, or as seen from one asset.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::scope::shown;
use crate::capture::{AssetId, AssetRecord, Catalog, Footprint, Presence, Reference, SizeSource, Via};
use crate::report::unreadable;
use crate::text::words;

pub fn write_text(catalog: &Catalog, asset: Option<AssetId>, out: &mut dyn Write) -> io::Result<()> {
    let records = shown(catalog, asset);
    let mut lines = match asset {
        Some(asset) => one_asset(catalog, asset),
        None => listing(catalog, &records),
    };
    lines.extend([String::new(), totals(records.iter().copied().collect())]);
    lines.extend(unreadable::sentence(records));
    lines.iter().try_for_each(|line| writeln!(out, "{}", words::printable(line)))
}

pub fn totals(sum: Footprint) -> String {
    let [disk, memory, gpu] = [sum.disk_bytes, sum.memory_bytes, sum.gpu_bytes].map(words::file_size);
    format!("{}: {disk} on disk; about {memory} in memory and {gpu} on the GPU", words::plural(sum.assets, "asset"))
}

fn row(record: &AssetRecord, indent: usize, note: &str) -> String {
    let size = if record.size_source == SizeSource::Unknown { "?".to_owned() } else { words::file_size(record.bytes) };
    let reason =
        if let Presence::Unreadable(reason) = &record.presence { format!(" ({reason})") } else { String::new() };
    let label = record.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
    format!("{size:>9}  {:<24} {:indent$}{}{label}{reason}{note}", record.kind, "", record.name)
}

fn listing(catalog: &Catalog, records: &[&AssetRecord]) -> Vec<String> {
    let line = |record: &&AssetRecord| {
        let hard = record.hard_targets().count();
        let soft = record.references.iter().filter(|reference| reference.is_soft()).count();
        let editor_only = record.references.len() - hard - soft;
        let named_by = catalog
            .find(&record.name)
            .and_then(|id| catalog.referrers(id).next())
            .filter(|_| record.presence == Presence::Missing);
        let notes = [
            record.is_root.then(|| "root".to_owned()),
            (hard > 0).then(|| format!("{hard} hard")),
            (soft > 0).then(|| format!("{soft} soft")),
            (editor_only > 0).then(|| format!("{editor_only} editor only")),
            named_by.map(|(referrer, reference)| format!("named by {}", place(&catalog[referrer], reference))),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        row(record, 0, &if notes.is_empty() { notes } else { format!("  [{notes}]") })
    };
    records.iter().map(line).collect()
}

/// `/Game/BP_Npc.Hats`, or `scripts/boot.lua:12`.
pub fn place(from: &AssetRecord, reference: &Reference) -> String {
    match &reference.via {
        Via::File | Via::EditorOnly | Via::Parent | Via::External => from.name.clone(),
        Via::Property { name, .. } => format!("{}.{name}", from.name),
        Via::Line(line) => format!("{}.lua:{line}", from.name.trim_end_matches(".lua")),
    }
}

fn one_asset(catalog: &Catalog, asset: AssetId) -> Vec<String> {
    let soft = catalog[asset].references.iter().filter(|reference| reference.is_soft());
    let referrer = |(id, reference): (AssetId, &Reference)| {
        format!("  {:<12} {}", reference.kind(), place(&catalog[id], reference))
    };
    let sections = [
        ("Loads with it", tree(catalog, asset)),
        ("Loads only on request", soft.map(|reference| row(&catalog[reference.target], 0, "")).collect()),
        ("Referred to by", catalog.referrers(asset).map(referrer).collect()),
        (
            "In memory from the start, through",
            catalog.chain_from_root(asset).into_iter().map(|id| format!("  {}", catalog[id].name)).collect(),
        ),
    ];
    let filled = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    filled.flat_map(|(title, lines)| [String::new(), format!("{title}:")].into_iter().chain(lines)).skip(1).collect()
}

/// Each asset once, under the first that refers to it. A reference back up the tree is a cycle.
fn tree(catalog: &Catalog, root: AssetId) -> Vec<String> {
    const DEEPEST_INDENT: usize = 40;
    let (mut lines, mut path) = (vec![row(&catalog[root], 0, "")], vec![(root, catalog[root].hard_targets())]);
    let (mut seen, mut on_path) = (FxHashSet::from_iter([root]), FxHashSet::from_iter([root]));
    while let Some((asset, targets)) = path.last_mut() {
        let Some(target) = targets.next() else {
            on_path.remove(asset);
            path.pop();
            continue;
        };
        let indent = (2 * path.len()).min(DEEPEST_INDENT);
        if on_path.contains(&target) {
            lines.push(row(&catalog[target], indent, "  [cycle]"));
        } else if seen.insert(target) {
            lines.push(row(&catalog[target], indent, ""));
            on_path.insert(target);
            path.push((target, catalog[target].hard_targets()));
        }
    }
    lines
}
