//! The start of a package file: its versions, and where its tables are (`FPackageFileSummary`).

use std::io::Read;

use super::cursor::{Cursor, Result, Table};
use super::versions;

const MAGIC: u32 = 0x9E2A_83C1;
const COOKED: u32 = 0x200;
const NO_EDITOR_DATA: u32 = 0x8000_0000;
/// Layouts count down. These are Unreal 4.5's and 5.8's.
const OLDEST_LAYOUT: i32 = -3;
const NEWEST_LAYOUT: i32 = -9;

#[derive(Default)]
pub struct Summary {
    layout: i32,
    pub ue4: i32,
    pub ue5: i32,
    pub header_bytes: usize,
    pub names: Table,
    pub exports: Table,
    pub exports_end: usize,
    pub imports: Table,
    pub soft: Table,
    pub thumbnails_at: usize,
    /// Where the fields after those begin.
    rest_at: usize,
}

impl Summary {
    pub fn read(cursor: &mut Cursor<impl Read>) -> Result<Self> {
        let mut summary = Self::versions(cursor)?;
        let Self { layout, ue4, ue5, .. } = summary;
        if ue5 >= versions::UE5_SAVED_HASH {
            cursor.at += 20;
            summary.header_bytes = cursor.size()?;
        }
        // The custom versions, which had names at first.
        for _ in 0..cursor.size()? {
            cursor.take(20)?;
            if layout >= -5 {
                cursor.string()?;
            }
        }
        if ue5 < versions::UE5_SAVED_HASH {
            summary.header_bytes = cursor.size()?;
        }
        let (_folder, flags) = (cursor.string()?, cursor.int()? as u32);
        if flags & (COOKED | NO_EDITOR_DATA) != 0 {
            return Err("cooked: open the editor's own files".to_owned());
        }
        summary.names = cursor.table()?;
        cursor.skip_if(ue5 >= versions::UE5_SOFT_OBJECT_PATHS, 8);
        if ue4 >= versions::LOCALIZATION_ID {
            cursor.string()?;
        }
        cursor.skip_if(ue4 >= versions::GATHERED_TEXT, 8);
        (summary.exports, summary.imports) = (cursor.table()?, cursor.table()?);
        // The exports end where the next table begins, which is the cells' if there are any.
        let cells = if ue5 >= versions::UE5_VERSE_CELLS { [cursor.table()?, cursor.table()?] } else { [(0, 0); 2] };
        cursor.skip_if(ue5 >= versions::UE5_METADATA_OFFSET, 4);
        let later_cells = cells.into_iter().filter(|(count, at)| *count > 0 && *at > summary.exports.1);
        summary.exports_end = later_cells.map(|(_, at)| at).fold(cursor.size()?, usize::min);
        if ue4 >= versions::SOFT_REFERENCES {
            summary.soft = cursor.table()?;
        }
        cursor.skip_if(ue4 >= versions::SEARCHABLE_NAMES, 4);
        (summary.thumbnails_at, summary.rest_at) = (cursor.size()?, cursor.at);
        Ok(summary)
    }

    /// Where the asset registry's data is.
    pub fn registry_at(&self, cursor: &mut Cursor<impl Read>) -> Result<usize> {
        let Self { layout, ue4, ue5, .. } = *self;
        cursor.at = self.rest_at;
        cursor.skip_if(ue5 >= versions::UE5_TYPE_HIERARCHIES, 8);
        // The package's GUID, its lasting one, and for two versions its owner's.
        cursor.skip_if(ue5 < versions::UE5_SAVED_HASH, 16);
        cursor.skip_if(ue4 >= versions::PACKAGE_OWNER, 16);
        cursor.skip_if((versions::PACKAGE_OWNER..versions::IMPORT_PACKAGE_NAMES).contains(&ue4), 16);
        let generations = cursor.size()?;
        cursor.at += 8 * generations;
        cursor.skip_if(ue4 < versions::ENGINE_VERSION, 4);
        for _ in [versions::ENGINE_VERSION, versions::COMPATIBLE_VERSION].iter().filter(|since| ue4 >= **since) {
            cursor.at += 10;
            cursor.skip_string()?;
        }
        let (_compression, chunks) = (cursor.int()?, cursor.size()?);
        cursor.at += 16 * chunks + 4;
        for _ in 0..cursor.size()? {
            cursor.skip_string()?;
        }
        // The count of texture allocations, which Unreal 4 leaves at zero.
        cursor.skip_if(layout > -7, 4);
        cursor.size()
    }

    fn versions(cursor: &mut Cursor<impl Read>) -> Result<Self> {
        if cursor.take(23).is_ok_and(|start| start == b"version https://git-lfs") {
            return Err("a Git LFS pointer: pull its content".to_owned());
        }
        cursor.at = 0;
        match cursor.int()? as u32 {
            MAGIC => {}
            // A package of the I/O store begins with a flag, and has no magic.
            0 | 1 if cursor.int()? > 0 => {
                return Err("cooked for the I/O store: open the editor's own files".to_owned());
            }
            _ => return Err("corrupt, or not an Unreal package".to_owned()),
        }
        let layout = cursor.int()?;
        // Unreal 3's version, which one layout left out.
        cursor.skip_if(layout != -4, 4);
        let ue4 = cursor.int()?;
        let ue5 = if layout <= -8 { cursor.int()? } else { 0 };
        let _licensee = cursor.int()?;
        let too_new = |what: String| Err(format!("too new: {what} is later than Unreal 5.8's"));
        match (layout, ue4) {
            (..NEWEST_LAYOUT, _) => too_new(format!("file layout {layout}")),
            _ if layout > OLDEST_LAYOUT => Err(format!("too old: file layout {layout} is earlier than Unreal 4.5's")),
            (_, 0) => Err("cooked without versions: open the editor's own files".to_owned()),
            _ if ue4 > versions::NEWEST_UE4 || ue5 > versions::NEWEST_UE5 => {
                too_new(format!("object version {}", ue4.max(ue5)))
            }
            _ => Ok(Self { layout, ue4, ue5, ..Self::default() }),
        }
    }
}
