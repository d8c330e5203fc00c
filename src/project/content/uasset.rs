//! Reads the header of an editor's `.uasset` or `.umap`: its class, and the packages that it names.
//!
//! The `uasset` crate allocates whatever counts a file claims, so a corrupt one can abort the
//! process. Here every count is met by reading, which stops where the header does.

use std::io::Read;

const MAGIC: u32 = 0x9E2A_83C1;
const LARGEST_HEADER_BYTES: u64 = 256 << 20;
const COOKED: u32 = 0x200;
const NO_EDITOR_DATA: u32 = 0x8000_0000;

// The versions that added what their names say.
const SOFT_REFERENCES: i32 = 384;
const GATHERED_TEXT: i32 = 459;
const NAME_HASHES: i32 = 504;
const EXPORT_TEMPLATES: i32 = 508;
const SEARCHABLE_NAMES: i32 = 510;
const SOFT_REFERENCES_AS_NAMES: i32 = 514;
const LOCALIZATION_ID: i32 = 516;
const IMPORT_PACKAGE_NAMES: i32 = 520;
const NEWEST_UE4: i32 = 522;
const UE5_OPTIONAL_IMPORTS: i32 = 1003;
const UE5_SOFT_OBJECT_PATHS: i32 = 1008;
const NEWEST_UE5: i32 = 1013;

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

/// The error says why the file cannot be read.
type Result<T> = std::result::Result<T, String>;

/// Reads a file only as far as it is asked about.
struct Cursor<R> {
    file: R,
    bytes: Vec<u8>,
    at: usize,
}

impl<R: Read> Cursor<R> {
    fn take(&mut self, count: usize) -> Result<&[u8]> {
        let end = self.at + count;
        if end > self.bytes.len() && end as u64 <= LARGEST_HEADER_BYTES {
            let more = (end - self.bytes.len()).max(16 << 10);
            self.bytes.reserve(16 << 10);
            self.file.by_ref().take(more as u64).read_to_end(&mut self.bytes).map_err(|error| error.to_string())?;
        }
        let taken =
            self.bytes.get(self.at..end).ok_or_else(|| format!("corrupt or cut short: its header needs byte {end}"))?;
        self.at = end;
        Ok(taken)
    }

    fn int(&mut self) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4)?.try_into().unwrap_or_default()))
    }

    fn size(&mut self) -> Result<usize> {
        usize::try_from(self.int()?).map_err(|_| format!("corrupt: a negative count or offset at byte {}", self.at - 4))
    }

    /// A count and an offset.
    fn table(&mut self) -> Result<(usize, usize)> {
        Ok((self.size()?, self.size()?))
    }

    fn skip_if(&mut self, is_there: bool, count: usize) {
        self.at += if is_there { count } else { 0 };
    }

    /// A negative length counts UTF-16 units.
    fn string(&mut self) -> Result<String> {
        let length = self.int()?;
        let (encoding, width) = if length < 0 { (encoding_rs::UTF_16LE, 2) } else { (encoding_rs::WINDOWS_1252, 1) };
        let text = encoding.decode_without_bom_handling(self.take(length.unsigned_abs() as usize * width)?).0;
        Ok(text.trim_end_matches('\0').to_owned())
    }

    /// An index, then a number: n above 0 adds the suffix `_` and n - 1.
    fn name(&mut self, names: &[String]) -> Result<String> {
        let (index, number) = self.table()?;
        let name = names
            .get(index)
            .ok_or_else(|| format!("corrupt: name {index} of {} at byte {}", names.len(), self.at - 8))?;
        Ok(if number == 0 { name.clone() } else { format!("{name}_{}", number - 1) })
    }

    fn each<T>(
        &mut self,
        (count, offset): (usize, usize),
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.at = offset;
        (0..count).map(|_| read(self)).collect()
    }

    /// Gives the object versions of Unreal 4 and 5.
    fn versions(&mut self) -> Result<(i32, i32)> {
        if self.int()? as u32 != MAGIC {
            let is_pointer = self.bytes.starts_with(b"version https://git-lfs");
            return Err(if is_pointer {
                "a Git LFS pointer: pull its content"
            } else {
                "not an Unreal package, or one cooked for the I/O store"
            }
            .to_owned());
        }
        let (layout, _, ue4) = (self.int()?, self.int()?, self.int()?);
        let ue5 = if layout == -8 { self.int()? } else { 0 };
        match (layout, ue4) {
            (..-8, _) => return Err(format!("too new: file layout {layout}, and -8 (Unreal 5.5) is the newest known")),
            (-4.., _) => return Err(format!("too old or corrupt: file layout {layout}")),
            (_, 0) => return Err("cooked without versions: open the editor's own files".to_owned()),
            _ if ue4 > NEWEST_UE4 || ue5 > NEWEST_UE5 => {
                return Err(format!(
                    "too new: object version {}, and {NEWEST_UE5} (Unreal 5.5) is the newest known",
                    ue4.max(ue5)
                ));
            }
            _ => self.int()?,
        };
        for _ in 0..self.size()? {
            self.take(20)?;
            if layout == -5 {
                self.string()?;
            }
        }
        Ok((ue4, ue5))
    }
}

/// `asset_name` is the file's name without its extension.
pub fn read(file: impl Read, asset_name: &str) -> Result<Header> {
    let mut cursor = Cursor { file, bytes: Vec::new(), at: 0 };
    let (ue4, ue5) = cursor.versions()?;
    let (bytes, _folder, flags) = (cursor.int()?.max(0) as usize, cursor.string()?, cursor.int()? as u32);
    if flags & (COOKED | NO_EDITOR_DATA) != 0 {
        return Err("cooked: open the editor's own files".to_owned());
    }
    let names = cursor.table()?;
    cursor.skip_if(ue5 >= UE5_SOFT_OBJECT_PATHS, 8);
    if ue4 >= LOCALIZATION_ID {
        cursor.string()?;
    }
    cursor.skip_if(ue4 >= GATHERED_TEXT, 8);
    let (exports, imports, exports_end) = (cursor.table()?, cursor.table()?, cursor.size()?);
    let soft = if ue4 >= SOFT_REFERENCES { cursor.table()? } else { (0, 0) };
    cursor.skip_if(ue4 >= SEARCHABLE_NAMES, 4);
    let thumbnails_at = cursor.size()?;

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
