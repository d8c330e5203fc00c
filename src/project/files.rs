//! Finds and reads files under the root, however they were spelled or saved.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::listings::Listings;
use super::readings::Readings;
use super::spelling::normalize;
use crate::capture::GAME_FOLDER;

pub const DEFAULT_LARGEST_MIB: u32 = 64;

#[derive(Clone)]
pub struct Files {
    root: PathBuf,
    /// Whether links may lead out of the root.
    pub is_trusted: bool,
    /// A file outside the root that the user named.
    pub(super) outsider: Option<String>,
    pub(super) largest_mib: u32,
    /// For mods: a name that starts with the first is also looked for in the second.
    pub(super) search_paths: Vec<(String, String)>,
    /// For mods: a checkout of the game's scripts.
    pub(super) game: Option<Box<Files>>,
    /// Present in a run that may be played again, and in its replays.
    pub readings: Option<Readings>,
    listings: Listings,
}

impl Files {
    pub fn new(root: PathBuf) -> Self {
        let largest_mib = DEFAULT_LARGEST_MIB;
        Self {
            root,
            is_trusted: false,
            outsider: None,
            largest_mib,
            search_paths: Vec::new(),
            game: None,
            readings: None,
            listings: Listings::default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The path as the disk spells it, given one in any letter case and with either slash.
    /// Nothing above the root is found.
    pub fn find(&self, path: &str) -> Option<String> {
        let mut found: Vec<String> = Vec::new();
        for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            if part == ".." {
                found.pop()?;
            } else {
                found.push(self.listings.entry_named(&self.root.join(found.join("/")), part)?);
            }
        }
        let found = found.join("/");
        self.root.join(&found).is_file().then_some(found)
    }

    /// As `find`, for a name that a script gives.
    pub fn find_named(&self, name: &str) -> Option<String> {
        self.find(name).or_else(|| {
            // Darktide runs in a folder beside `mods`.
            let name = normalize(name);
            let name = name.trim_start_matches("./");
            let name = name.strip_prefix("../mods/").unwrap_or(name);
            let mut paths = self.search_paths.iter();
            paths.find_map(|(start, folder)| self.find(&format!("{folder}{}", name.strip_prefix(start)?)))
        })
    }

    /// The script for a name given to `require` or `dofile`.
    pub fn find_script(&self, name: &str) -> Option<String> {
        let with_extension = name.to_lowercase().ends_with(".lua").then(|| self.find_named(name)).flatten();
        with_extension
            .or_else(|| self.find_named(&format!("{name}.lua")))
            .or_else(|| self.find_named(&format!("{}.lua", name.replace('.', "/"))))
            .or_else(|| Some(format!("{GAME_FOLDER}{}", self.game.as_ref()?.find_script(name)?)))
    }

    pub fn game(&self) -> Option<&Self> {
        self.game.as_deref()
    }

    /// Whether the sandbox lets it be read, wherever its links lead.
    pub(super) fn allows(&self, path: &Path) -> io::Result<bool> {
        Ok(self.is_trusted || std::fs::canonicalize(path)?.starts_with(std::fs::canonicalize(&self.root)?))
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let (Some(game), Some(path)) = (&self.game, path.strip_prefix(GAME_FOLDER)) {
            return game.read(path);
        }
        let (full, largest) = (self.root.join(path), self.largest_mib);
        if self.outsider.as_deref() != Some(path) && !self.allows(&full)? {
            Err(io::Error::other("it is a link that leads out of the project (--trust follows those)"))
        } else if full.metadata()?.len() > u64::from(largest) << 20 {
            Err(io::Error::other(format!("it is larger than {largest} MiB (limits.file_mib)")))
        } else {
            std::fs::read(full)
        }
    }

    /// As `read`, when a script asks.
    pub fn read_for_script(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let Some(mut readings) = self.readings.take() else { return self.read(path) };
        let bytes = readings.read(path, || self.read(path));
        self.readings = Some(readings);
        bytes
    }

    /// Its lines end in a line feed, however they were saved.
    pub fn read_text(&self, path: &str) -> Result<String, FileError> {
        let unreadable = |cause| FileError::new(path, "", 0, format!("cannot be read: {cause}"));
        self.read(path).map(|bytes| decode(&bytes).replace("\r\n", "\n").replace('\r', "\n")).map_err(unreadable)
    }
}

/// UTF-8, unless a byte order mark says UTF-16.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
}

/// What Lua should compile. Its strings are bytes, so only UTF-16 is converted.
pub fn script_bytes(bytes: &[u8]) -> Vec<u8> {
    if is_utf16(bytes) { decode(bytes).into_owned().into_bytes() } else { bytes.to_vec() }
}
