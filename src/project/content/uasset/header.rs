//! Reads the header of an editor's `.uasset` or `.umap`: its class, and the packages that it names.

use std::io::Read;

use super::cursor::{Cursor, Result};
use super::summary::Summary;
use super::versions::{
    EXPORT_TEMPLATES, IMPORT_PACKAGE_NAMES, NAME_HASHES, SOFT_REFERENCES_AS_NAMES, UE5_OPTIONAL_IMPORTS,
};

#[derive(Debug, Default)]
pub struct Header {
    pub class: Option<String>,
    /// A Blueprint's parent class, without the letter that C++ puts before it.
    pub parent: Option<String>,
    /// Every name that the file uses.
    pub names: Vec<String>,
    pub bytes: usize,
    pub hard: Vec<String>,
    pub soft: Vec<String>,
    pub thumbnail_bytes: u64,
}

/// `asset_name` is the file's name without its extension.
pub fn read(file: impl Read, asset_name: &str) -> Result<Header> {
    let mut cursor = Cursor::new(file);
    let Summary { ue4, ue5, header_bytes: bytes, names, exports, exports_end, imports, soft, thumbnails_at, .. } =
        Summary::read(&mut cursor)?;
    let names = cursor.each(names, |cursor| cursor.string().inspect(|_| cursor.skip_if(ue4 >= NAME_HASHES, 4)))?;
    // Each import as its class and its name.
    let imports = cursor.each(imports, |cursor| {
        let (_, class, _outer, name) =
            (cursor.name(&names)?, cursor.name(&names)?, cursor.int()?, cursor.name(&names)?);
        cursor.skip_if(ue4 >= IMPORT_PACKAGE_NAMES, 8);
        cursor.skip_if(ue5 >= UE5_OPTIONAL_IMPORTS, 4);
        Ok((class, name))
    })?;
    // Exports are all of one size, which varies by version. Only their first fields matter here.
    let export_bytes = (exports_end.saturating_sub(exports.1) / exports.0.max(1)).max(24);
    let (generated, mut parent) = (format!("{asset_name}_C"), None);
    let classes = cursor.each(exports, |cursor| {
        let (start, class, inherited) = (cursor.at, cursor.int()?, cursor.int()?);
        cursor.skip_if(ue4 >= EXPORT_TEMPLATES, 4);
        let (is_outermost, name) = (cursor.int()? == 0, cursor.name(&names)?);
        let is_main = is_outermost && name.eq_ignore_ascii_case(asset_name);
        if is_outermost && name.eq_ignore_ascii_case(&generated) {
            parent = imports.get(!inherited as usize).map(|(_, name)| name.clone());
        }
        cursor.at = start + export_bytes;
        Ok(imports.get(!class as usize).filter(|_| is_main).map(|(_, name)| name.clone()))
    })?;
    let soft = cursor
        .each(soft, |cursor| if ue4 >= SOFT_REFERENCES_AS_NAMES { cursor.name(&names) } else { cursor.string() })?;

    // The pictures lie just before their table.
    let mut first_picture = thumbnails_at;
    if thumbnails_at > 0 {
        cursor.at = thumbnails_at;
        for _ in 0..cursor.size()? {
            let (_class, _object, picture_at) = (cursor.string()?, cursor.string()?, cursor.size()?);
            first_picture = first_picture.min(picture_at);
        }
    }
    Ok(Header {
        class: classes.into_iter().flatten().next(),
        parent,
        names,
        bytes,
        hard: imports.into_iter().filter(|(class, _)| class == "Package").map(|(_, name)| name).collect(),
        soft,
        thumbnail_bytes: (thumbnails_at - first_picture) as u64,
    })
}
