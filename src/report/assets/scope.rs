//! The assets that a report covers.

use crate::capture::{AssetId, AssetRecord, Catalog};

/// By name: everything, or what loads with the asset.
pub fn shown(catalog: &Catalog, asset: Option<AssetId>) -> Vec<&AssetRecord> {
    let mut records: Vec<_> = match asset {
        Some(asset) => catalog.loads_with(asset).into_iter().map(|id| &catalog[id]).collect(),
        None => catalog.records.iter().collect(),
    };
    records.sort_by_key(|record| &record.name);
    records
}
