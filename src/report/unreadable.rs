//! Says how many asset files could not be read, and why.

use std::collections::BTreeMap;

use crate::capture::{AssetRecord, Flaw};
use crate::text::words;

pub fn counts<'a>(records: impl IntoIterator<Item = &'a AssetRecord>) -> BTreeMap<&'static str, usize> {
    Flaw::group(records).into_iter().map(|(flaw, records)| (flaw.name(), records.len())).collect()
}

/// `717 asset files could not be read: 700 cooked (open the editor's own files), 17 damaged (restore them)`
pub fn sentence<'a>(records: impl IntoIterator<Item = &'a AssetRecord>) -> Option<String> {
    let groups = Flaw::group(records);
    let part = |(flaw, records): (&Flaw, &Vec<_>)| {
        let (what, remedy) = flaw.words();
        format!("{} {what} ({remedy})", words::count(records.len() as u64))
    };
    let (count, parts) = (groups.values().map(Vec::len).sum::<usize>(), Vec::from_iter(groups.iter().map(part)));
    (count > 0)
        .then(|| format!("{} could not be read: {}", words::plural(count as u64, "asset file"), parts.join(", ")))
}
