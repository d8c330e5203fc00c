//! The asset graph as JSON. Users' programs read it, so fields are added but never renamed or removed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::scope::Scope;
use crate::capture::{AssetId, Catalog, Footprint, Presence, Reference, Saving, SizeSource, Via};
use crate::report::json::write_document;
use crate::report::unreadable;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    assets: Vec<Asset<'a>>,
    missing: Vec<&'a str>,
    unreadable: BTreeMap<&'static str, usize>,
    totals: Totals,
    savings: Vec<Cut<'a>>,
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
    inclusive_bytes: u64,
    exclusive_bytes: u64,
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
struct Cut<'a> {
    from: &'a str,
    to: &'a str,
    bytes: u64,
    assets: u64,
    can_be_soft: bool,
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

/// Each name once, in order.
fn names(catalog: &Catalog, assets: impl IntoIterator<Item = AssetId>) -> Vec<&str> {
    let mut seen = FxHashSet::default();
    assets.into_iter().filter(|id| seen.insert(*id)).map(|id| catalog[id].name.as_str()).collect()
}

pub fn write_json(scope: &Scope, out: &mut dyn Write) -> io::Result<()> {
    let catalog = scope.catalog;
    let (missing, present): (Vec<AssetId>, Vec<AssetId>) =
        scope.assets.iter().partition(|asset| catalog[**asset].presence == Presence::Missing);
    let Footprint { assets, disk_bytes: bytes, memory_bytes, gpu_bytes } = scope.records().collect();
    let cut = |&Saving { edge: (from, to), bytes, assets, can_be_soft }| Cut {
        from: &catalog[from].name,
        to: &catalog[to].name,
        bytes,
        assets,
        can_be_soft,
    };
    let selected = scope.root.map(|asset| {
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
        unreadable: unreadable::counts(scope.records()),
        assets: present.into_iter().map(|asset| describe(scope, asset)).collect(),
        missing: names(catalog, missing),
        totals: Totals { assets, bytes, memory_bytes, gpu_bytes },
        savings: scope.weights.savings.iter().map(cut).collect(),
        selected,
    };
    write_document(&document, out)
}

fn describe<'a>(scope: &Scope<'a>, asset: AssetId) -> Asset<'a> {
    let (catalog, record) = (scope.catalog, &scope.catalog[asset]);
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
        inclusive_bytes: scope.inclusive_bytes(asset),
        exclusive_bytes: scope.exclusive_bytes(asset),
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
