//! Reads the header of an editor's `.uasset` or `.umap`: its class, and the packages that it names.

use std::io::Read;

use indexmap::IndexMap;

use super::cursor::{Cursor, Result};
use super::registry::{self, External};
use super::summary::Summary;
use super::versions::{
    EXPORT_TEMPLATES, IMPORT_PACKAGE_NAMES, NAME_HASHES, SOFT_REFERENCES_AS_NAMES, UE5_OPTIONAL_IMPORTS,
};

/// Real objects lie a few outers deep, and a damaged file's may run in a circle.
const DEEPEST: usize = 32;

#[derive(Debug, Default)]
pub struct Header {
    pub class: Option<String>,
    /// A Blueprint's parent class, without the letter that C++ puts before it.
    pub parent: Option<String>,
    pub parent_package: Option<String>,
    pub external: Option<External>,
    /// Every name that the file uses.
    pub names: Vec<String>,
    pub bytes: usize,
    /// The packages that it imports, each with whether the game needs it, and not just the editor.
    pub imports: IndexMap<String, bool>,
    pub soft: Vec<String>,
    pub thumbnail_bytes: u64,
}

struct Import {
    class: String,
    outer: i32,
    name: String,
    /// An external object has a package of its own, besides its outer's.
    package: Option<String>,
}

/// Imports count down from -1, and exports up from 1.
fn import_at(imports: &[Import], index: i32) -> Option<&Import> {
    imports.get(usize::try_from(!index).ok()?)
}

fn package_of<'a>(imports: &'a [Import], import: &'a Import) -> Option<&'a String> {
    let mut outward = std::iter::successors(Some(import), |inner| import_at(imports, inner.outer)).take(DEEPEST);
    outward.find_map(|it| it.package.as_ref().or((it.class == "Package").then_some(&it.name)))
}

/// `asset_name` is the file's name without its extension.
pub fn read(file: impl Read, asset_name: &str) -> Result<Header> {
    let cursor = &mut Cursor::new(file);
    let summary = Summary::read(cursor)?;
    let Summary { ue4, ue5, .. } = summary;
    let names =
        cursor.each(summary.names, |cursor| cursor.string().inspect(|_| cursor.skip_if(ue4 >= NAME_HASHES, 4)))?;
    let imports = cursor.each(summary.imports, |cursor| {
        cursor.at += 8;
        let (class, outer, name) = (cursor.name(&names)?, cursor.int()?, cursor.name(&names)?);
        // Only Unreal 5 has external objects.
        let package = if ue5 > 0 { Some(cursor.name(&names)?) } else { None };
        cursor.skip_if(ue5 == 0 && ue4 >= IMPORT_PACKAGE_NAMES, 8);
        cursor.skip_if(ue5 >= UE5_OPTIONAL_IMPORTS, 4);
        Ok(Import { class, outer, name, package: package.filter(|name| name.starts_with('/')) })
    })?;
    let (class, parent) = class_and_parent(cursor, &summary, &names, asset_name)?;
    let (class, parent) = (import_at(&imports, class), import_at(&imports, parent));
    let soft = cursor.each(summary.soft, |cursor| {
        if ue4 >= SOFT_REFERENCES_AS_NAMES { cursor.name(&names) } else { cursor.string() }
    })?;

    // A licensee's engine may add to the summary. Then the registry's part is lost, and the rest still holds.
    let external = if ue5 > 0 { registry::external(cursor, &summary).unwrap_or_default() } else { None };
    let used_in_game = registry::used_in_game(cursor, &summary).unwrap_or_default();
    let mut packages = IndexMap::<String, bool>::new();
    for import in imports.iter().filter(|import| import.class == "Package") {
        packages.insert(import.name.clone(), false);
    }
    for (place, import) in imports.iter().enumerate() {
        if let Some(is_used) = package_of(&imports, import).and_then(|package| packages.get_mut(package)) {
            *is_used |= used_in_game.get(place) != Some(&false);
        }
    }
    Ok(Header {
        class: external.as_ref().map(|it| &it.class).or(class.map(|it| &it.name)).cloned(),
        parent: parent.map(|parent| parent.name.clone()),
        parent_package: parent.and_then(|parent| package_of(&imports, parent)).cloned(),
        external,
        names,
        bytes: summary.header_bytes,
        imports: packages,
        soft,
        thumbnail_bytes: thumbnail_bytes(cursor, summary.thumbnails_at)?,
    })
}

/// The indices of the asset's own class, and of the one that its generated class derives from. Zero is none.
fn class_and_parent(
    cursor: &mut Cursor<impl Read>,
    summary: &Summary,
    names: &[String],
    asset_name: &str,
) -> Result<(i32, i32)> {
    // Exports are all of one size, which varies by version. Only their first fields matter here.
    let (count, at) = summary.exports;
    let export_bytes = (summary.exports_end.saturating_sub(at) / count.max(1)).max(24);
    let (generated, mut found) = (format!("{asset_name}_C"), (0, 0));
    for place in 0..count {
        cursor.at = at + place * export_bytes;
        let (class, inherited) = (cursor.int()?, cursor.int()?);
        cursor.skip_if(summary.ue4 >= EXPORT_TEMPLATES, 4);
        let (is_outermost, name) = (cursor.int()? == 0, cursor.name(names)?);
        if is_outermost && found.0 == 0 && name.eq_ignore_ascii_case(asset_name) {
            found.0 = class;
        } else if is_outermost && name.eq_ignore_ascii_case(&generated) {
            found.1 = inherited;
        }
    }
    Ok(found)
}

/// The pictures lie just before their table.
fn thumbnail_bytes(cursor: &mut Cursor<impl Read>, table_at: usize) -> Result<u64> {
    let mut first_picture = table_at;
    if table_at > 0 {
        cursor.at = table_at;
        for _ in 0..cursor.size()? {
            let (_class, _object, picture_at) = (cursor.skip_string()?, cursor.skip_string()?, cursor.size()?);
            first_picture = first_picture.min(picture_at);
        }
    }
    Ok((table_at - first_picture) as u64)
}
