//! Ties external actors and objects to their maps. The editor finds them by their folder, so a map does not name them.

use rustc_hash::FxHashMap;

use super::path::{AssetPath, Named};
use crate::capture::{AssetId, AssetRecord, Catalog, Via};

/// `/Game/__ExternalActors__/Maps/Cave/3/VR/FNWX…` is one of `/Game/Maps/Cave` (`ULevel::GetExternalActorsPath`).
fn map_by_folder(package: &str) -> Option<String> {
    let (mount, rest) = package.get(1..)?.split_once('/')?;
    let (folder, rest) = rest.split_once('/')?;
    let is_external = ["__ExternalActors__", "__ExternalObjects__"].iter().any(|it| it.eq_ignore_ascii_case(folder));
    is_external.then(|| Some(format!("/{mount}/{}", rest.rsplitn(4, '/').nth(3)?)))?
}

/// `claims` has the path that each readable one gives itself. That tells for those of a data layer or a content
/// bundle, which lie in other folders.
pub fn tie_to_maps(catalog: &Catalog, claims: &FxHashMap<AssetId, String>, named: &mut Vec<Named>) {
    let map_of = |(asset, record): (AssetId, &AssetRecord)| {
        let claimed = || catalog.find(claims.get(&asset)?.split('.').next()?);
        Some((asset, map_by_folder(&record.name).and_then(|map| catalog.find(&map)).or_else(claimed)?))
    };
    let parts: Vec<(AssetId, AssetId)> = catalog.iter().filter_map(map_of).collect();
    let maps = FxHashMap::from_iter(parts.iter().copied());
    // An actor names its map as its outer, and a map names a few of its actors.
    named.retain(|named| {
        let is_tied = |target| maps.get(&named.from) == Some(&target) || maps.get(&target) == Some(&named.from);
        maps.is_empty() || !catalog.find(&named.target.package).is_some_and(is_tied)
    });
    for (part, from) in parts {
        let target = AssetPath { package: catalog[part].name.clone(), is_class: false };
        named.push(Named { from, target, is_hard: true, via: Via::External });
    }
}
