//! What a package file tells the asset registry (`ReadPackageDataMain`, `ReadPackageDataDependencies`).

use std::io::Read;

use super::cursor::{Cursor, Result};
use super::summary::Summary;
use super::versions::DEPENDENCY_FLAGS;

/// An actor or an object that belongs to a map, and has a file of its own.
#[derive(Debug)]
pub struct External {
    /// As in `/Game/Cave.Cave:PersistentLevel.Torch_3`.
    pub path: String,
    pub class: String,
    pub label: String,
}

/// For each import, whether the game uses it. Files from before Unreal 4.26 do not say.
pub fn used_in_game(cursor: &mut Cursor<impl Read>, summary: &Summary) -> Result<Vec<bool>> {
    if summary.ue4 < DEPENDENCY_FLAGS {
        return Ok(Vec::new());
    }
    cursor.at = summary.registry_at(cursor)?;
    cursor.at = cursor.size()?;
    let count = cursor.size()?;
    if count != summary.imports.0 {
        return Ok(Vec::new());
    }
    let bits = cursor.take(count.div_ceil(8))?;
    Ok((0..count).map(|place| bits[place / 8] >> (place % 8) & 1 == 1).collect())
}

/// Any other asset goes by its bare name here.
pub fn external(cursor: &mut Cursor<impl Read>, summary: &Summary) -> Result<Option<External>> {
    cursor.at = summary.registry_at(cursor)?;
    cursor.skip_if(summary.ue4 >= DEPENDENCY_FLAGS, 8);
    let (objects, path, class) = (cursor.size()?, cursor.string()?, cursor.string()?);
    if objects == 0 || !path.starts_with('/') {
        return Ok(None);
    }
    let last_part = |path: &str| path.rsplit(['.', ':']).next().unwrap_or_default().to_owned();
    let mut label = last_part(&path);
    for _ in 0..cursor.size()? {
        match cursor.string()?.as_str() {
            "ActorLabel" | "FolderLabel" => label = Some(cursor.string()?).filter(|it| !it.is_empty()).unwrap_or(label),
            _ => cursor.skip_string()?,
        }
    }
    Ok(Some(External { class: last_part(&class), path, label }))
}
