//! The asset graph as text and as JSON: all of it, or as seen from one asset.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::json::write_document;
use super::unreadable;
use crate::capture::{AssetId, AssetRecord, Catalog, Footprint, Presence, Reference, SizeSource, Via};
use crate::text::words;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    assets: Vec<Asset<'a>>,
    missing: Vec<&'a str>,
    unreadable: BTreeMap<&'static str, usize>,
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    selected: Option<Selected<'a>>,
}

#[derive(Serialize)]
struct Asset<'a> {
    path: &'a str,
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    bytes: u64,
    memory_bytes: u64,
    size_known: bool,
    gpu: bool,
    root: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreadable: Option<&'a str>,
    hard: Vec<&'a str>,
    soft: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    editor_only: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<ScriptLine<'a>>,
}

#[derive(Serialize)]
struct ScriptLine<'a> {
    line: u32,
    path: &'a str,
}

#[derive(Serialize)]
struct Totals {
    assets: u64,
    bytes: u64,
    memory_bytes: u64,
    gpu_bytes: u64,
}

#[derive(Serialize)]
struct Selected<'a> {
    path: &'a str,
    hard_referrers: Vec<&'a str>,
    soft_referrers: Vec<&'a str>,
    chain_from_root: Vec<&'a str>,
}

/// By name: everything, or what loads with the asset.
fn shown(catalog: &Catalog, asset: Option<AssetId>) -> Vec<&AssetRecord> {
    let mut records: Vec<_> = match asset {
        Some(asset) => catalog.loads_with(asset).into_iter().map(|id| &catalog[id]).collect(),
        None => catalog.records.iter().collect(),
    };
    records.sort_by_key(|record| &record.name);
    records
}

/// Each name once, in order.
fn names(catalog: &Catalog, assets: impl IntoIterator<Item = AssetId>) -> Vec<&str> {
    let mut seen = FxHashSet::default();
    assets.into_iter().filter(|id| seen.insert(*id)).map(|id| catalog[id].name.as_str()).collect()
}

pub fn write_json(catalog: &Catalog, asset: Option<AssetId>, out: &mut dyn Write) -> io::Result<()> {
    let (missing, present): (Vec<_>, Vec<_>) =
        shown(catalog, asset).into_iter().partition(|record| record.presence == Presence::Missing);
    let Footprint { assets, disk_bytes: bytes, memory_bytes, gpu_bytes } = present.iter().copied().collect();
    let selected = asset.map(|asset| {
        let referrers = |is_hard| {
            names(
                catalog,
                catalog
                    .referrers(asset)
                    .filter(|(_, reference)| if is_hard { reference.is_hard } else { reference.is_soft() })
                    .map(|(id, _)| id),
            )
        };
        let chain_from_root = names(catalog, catalog.chain_from_root(asset));
        Selected {
            path: &catalog[asset].name,
            hard_referrers: referrers(true),
            soft_referrers: referrers(false),
            chain_from_root,
        }
    });
    let document = Document {
        version: 1,
        unreadable: unreadable::counts(present.iter().copied()),
        assets: present.into_iter().map(|record| describe(catalog, record)).collect(),
        missing: missing.into_iter().map(|record| record.name.as_str()).collect(),
        totals: Totals { assets, bytes, memory_bytes, gpu_bytes },
        selected,
    };
    write_document(&document, out)
}

fn describe<'a>(catalog: &'a Catalog, record: &'a AssetRecord) -> Asset<'a> {
    let references = || record.references.iter();
    let targets = |is_wanted: fn(&Reference) -> bool| {
        names(catalog, references().filter(|reference| is_wanted(reference)).map(|reference| reference.target))
    };
    let line = |reference: &Reference| {
        if let Via::Line(line) = reference.via {
            Some(ScriptLine { line, path: &catalog[reference.target].name })
        } else {
            None
        }
    };
    Asset {
        path: &record.name,
        kind: &record.kind,
        label: record.label.as_deref(),
        bytes: record.bytes,
        memory_bytes: record.memory_bytes,
        size_known: record.size_source != SizeSource::Unknown,
        gpu: record.is_gpu(),
        root: record.is_root,
        unreadable: if let Presence::Unreadable(reason) = &record.presence { Some(reason) } else { None },
        hard: targets(|it| it.is_hard),
        soft: targets(Reference::is_soft),
        editor_only: targets(|it| it.via == Via::EditorOnly),
        lines: references().filter_map(line).collect(),
    }
}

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
