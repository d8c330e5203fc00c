//! Compares two checkouts: which assets load more than they did, and through what.

use std::cmp::Reverse;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::scope::Scope;
use crate::capture::{AssetId, Catalog};
use crate::report::json::write_document;
use crate::report::unreadable;
use crate::text::words;

/// Each takes a walk of its whole load in both checkouts.
const MOST_EXPLAINED: usize = 100;
const MOST_CAUSES_TOLD: usize = 3;

#[derive(Serialize)]
pub struct Growth<'a> {
    version: u32,
    heavier: Vec<Change<'a>>,
    lighter: Vec<Change<'a>>,
    added: Vec<&'a str>,
    removed: Vec<&'a str>,
    /// What makes the figures of either checkout too low.
    warnings: Vec<String>,
}

/// Of an asset with all that it loads.
#[derive(Serialize)]
struct Change<'a> {
    path: &'a str,
    old_bytes: u64,
    new_bytes: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    through: Vec<Cause<'a>>,
}

/// A new hard reference with what it brings, or an asset that has itself grown.
#[derive(Serialize)]
struct Cause<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
    to: &'a str,
    bytes: u64,
}

impl<'a> Growth<'a> {
    pub fn between(old: &Scope<'a>, new: &Scope<'a>) -> Self {
        let name = |asset: AssetId| new.catalog[asset].name.as_str();
        let earlier: Vec<Option<AssetId>> = new.catalog.records.iter().map(|it| old.catalog.find(&it.name)).collect();
        let change = |asset: AssetId| {
            let (old_bytes, new_bytes) = (old.inclusive_bytes(earlier[asset.index()]?), new.inclusive_bytes(asset));
            (old_bytes != new_bytes)
                .then(|| (asset, Change { path: name(asset), old_bytes, new_bytes, through: Vec::new() }))
        };
        let mut changes: Vec<_> = new.assets.iter().copied().filter_map(change).collect();
        changes.sort_by_key(|(asset, it)| (new.root != Some(*asset), Reverse(it.new_bytes.abs_diff(it.old_bytes))));
        let (mut heavier, lighter): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|(_, it)| it.new_bytes > it.old_bytes);
        for (asset, change) in heavier.iter_mut().take(MOST_EXPLAINED) {
            change.through = causes(old.catalog, new.catalog, &earlier, *asset);
        }
        let only_in = |one: &Scope<'a>, other: &Scope| {
            let is_in_other =
                |name: &str| other.catalog.find(name).is_some_and(|it| other.weights.holding.get(it).is_some());
            one.records().map(|record| record.name.as_str()).filter(|name| !is_in_other(name)).collect()
        };
        let warning = |(which, scope): (&str, &Scope)| {
            Some(format!("In the {which} checkout, {}", unreadable::sentence(scope.records())?))
        };
        Self {
            version: 1,
            heavier: heavier.into_iter().map(|(_, change)| change).collect(),
            lighter: lighter.into_iter().map(|(_, change)| change).collect(),
            added: only_in(new, old),
            removed: only_in(old, new),
            warnings: [("old", old), ("new", new)].into_iter().filter_map(warning).collect(),
        }
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_document(self, out)
    }

    pub fn write_text(&self, top: usize, out: &mut dyn Write) -> io::Result<()> {
        for (title, sign, changes) in [("Heavier", '+', &self.heavier), ("Lighter", '-', &self.lighter)] {
            if changes.is_empty() {
                continue;
            }
            writeln!(out, "{title}, in memory with all that each loads:")?;
            for Change { path, old_bytes, new_bytes, through } in changes.iter().take(top) {
                let [by, old, new] = [new_bytes.abs_diff(*old_bytes), *old_bytes, *new_bytes].map(words::file_size);
                writeln!(out, "{:>10}  {}, from {old} to {new}", format!("{sign}{by}"), words::printable(path))?;
                for Cause { from, to, bytes } in through.iter().take(MOST_CAUSES_TOLD) {
                    let cause = from
                        .map_or(format!("as {to} grew"), |from| format!("through the new reference {from} -> {to}"));
                    writeln!(out, "{:14}{} {}", "", words::file_size(*bytes), words::printable(&cause))?;
                }
            }
            writeln!(out)?;
        }
        let [heavier, lighter, added, removed] =
            [self.heavier.len(), self.lighter.len(), self.added.len(), self.removed.len()]
                .map(|count| words::count(count as u64));
        writeln!(out, "Assets: {heavier} heavier, {lighter} lighter, {added} added, {removed} removed")?;
        self.warnings.iter().try_for_each(|warning| writeln!(out, "{warning}"))
    }
}

/// The most first. What several new references bring is counted for the nearest to the root.
fn causes<'a>(old: &Catalog, new: &'a Catalog, earlier: &[Option<AssetId>], root: AssetId) -> Vec<Cause<'a>> {
    let before = FxHashSet::from_iter(earlier[root.index()].into_iter().flat_map(|root| old.loads_with(root)));
    let was = |asset: AssetId| earlier[asset.index()].filter(|it| before.contains(it));
    let (mut causes, mut counted) = (Vec::new(), FxHashSet::default());
    for (from, former) in new.loads_with(root).into_iter().rev().filter_map(|asset| Some((asset, was(asset)?))) {
        let grown = new[from].memory_bytes.saturating_sub(old[former].memory_bytes);
        causes.push(Cause { from: None, to: &new[from].name, bytes: grown });
        for to in new[from].hard_targets() {
            let (mut pending, mut bytes) = (vec![to], 0);
            while let Some(asset) = pending.pop() {
                if was(asset).is_none() && counted.insert(asset) {
                    bytes += new[asset].memory_bytes;
                    pending.extend(new[asset].hard_targets());
                }
            }
            causes.extend((bytes > 0).then(|| Cause { from: Some(&new[from].name), to: &new[to].name, bytes }));
        }
    }
    causes.retain(|cause| cause.bytes > 0);
    causes.sort_by_key(|cause| Reverse(cause.bytes));
    causes
}
