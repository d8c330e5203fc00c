//! Stingray's resources as assets.

use indexmap::IndexSet;

use crate::capture::{AssetId, AssetOrigin, AssetRecord, Catalog, Presence, Reference, SizeSource, Via};
use crate::project::index::ResourceKey;
use crate::project::model::Project;
use crate::project::progress::Progress;

/// Files of several types share a name. The first of these goes by it, and the rest add their extension.
const MAIN_KINDS: [&str; 6] = ["package", "level", "unit", "material", "texture", "lua"];

pub fn add(project: &mut Project, catalog: &mut Catalog, with_graph: bool, progress: &Progress) {
    let keys: Vec<ResourceKey> = project.index.iter().map(|(key, _)| key.clone()).collect();
    for key in &keys {
        let main = MAIN_KINDS.into_iter().find(|kind| project.index.get(&ResourceKey::new(kind, &key.name)).is_some());
        if let Some(entry) = project.index.get_mut(key) {
            let name = if main == Some(&key.kind) { entry.name() } else { &entry.path };
            entry.asset = Some(catalog.add(AssetRecord::new(
                AssetOrigin::Stingray,
                name,
                &key.kind,
                entry.bytes,
                entry.size_source,
            )));
        }
    }
    if !with_graph {
        return;
    }

    let project = &*project;
    let asset_of = |key: &ResourceKey| project.index.get(key)?.asset;
    let boot = project.game.as_ref().and_then(|game| asset_of(&ResourceKey::package(game.boot_package.as_ref()?)));
    if let Some(boot) = boot {
        catalog.records[boot.index()].is_root = true;
    }
    for (key, named) in keys.iter().zip(progress.map(&keys, |key| project.named_by(key))) {
        let Some(from) = asset_of(key) else { continue };
        let named = named.unwrap_or_else(|error| {
            catalog.records[from.index()].presence = Presence::Unreadable(error.to_string());
            Vec::new()
        });
        for (target, is_hard) in IndexSet::<_>::from_iter(named).into_iter().filter(|(target, _)| target != key) {
            let target = asset_of(&target).unwrap_or_else(|| absent(catalog, &target));
            catalog.refer(from, Reference { target, is_hard, is_class: false, via: Via::File });
        }
    }
}

fn absent(catalog: &mut Catalog, key: &ResourceKey) -> AssetId {
    let name = format!("{}.{}", key.name, key.kind);
    let record = if key.is_core() {
        AssetRecord::new(AssetOrigin::Stingray, &name, &key.kind, 0, SizeSource::Unknown)
    } else {
        AssetRecord::missing(AssetOrigin::Stingray, &name)
    };
    catalog.find(&name).unwrap_or_else(|| catalog.add(record))
}
