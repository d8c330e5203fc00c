//! The names in each folder, kept for as long as the folder stays as it is.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::spelling::normalize;

struct Listing {
    modified: Option<SystemTime>,
    /// The spellings of each normalized name.
    names: FxHashMap<String, Vec<String>>,
}

impl Listing {
    fn of(folder: &Path, modified: Option<SystemTime>) -> Self {
        let (entries, mut names) = (std::fs::read_dir(folder).into_iter().flatten(), FxHashMap::<_, Vec<_>>::default());
        for name in entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()) {
            names.entry(normalize(&name)).or_default().push(name);
        }
        Self { modified, names }
    }

    fn find(&self, name: &str) -> Option<String> {
        self.names.get(&normalize(name))?.iter().min_by_key(|entry| (*entry != name, *entry)).cloned()
    }
}

#[derive(Clone, Default)]
pub struct Listings(Arc<Mutex<FxHashMap<PathBuf, Listing>>>);

impl Listings {
    /// It goes by the listing even when the name would open as it is, so that Windows reports real spellings.
    pub fn entry_named(&self, folder: &Path, name: &str) -> Option<String> {
        let modified = folder.metadata().ok()?.modified().ok();
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            listings.get(folder).filter(|listing| listing.modified == modified).map(|listing| listing.find(name));
        match known {
            // A folder's time is too coarse to show every change.
            Some(found) if found.is_some() == folder.join(found.as_deref().unwrap_or(name)).exists() => found,
            _ => listings.entry(folder.to_owned()).insert_entry(Listing::of(folder, modified)).get().find(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_as_soon_as_it_is_made_and_not_once_it_is_gone() {
        let (folder, listings) = (tempfile::tempdir().unwrap(), Listings::default());
        let find = |name| listings.entry_named(folder.path(), name);
        assert_eq!(find("Hat.lua"), None);
        std::fs::write(folder.path().join("Hat.lua"), "").unwrap();
        assert_eq!([find("Hat.lua"), find("hat.LUA")], [Some("Hat.lua".to_owned()), Some("Hat.lua".to_owned())]);
        std::fs::remove_file(folder.path().join("Hat.lua")).unwrap();
        assert_eq!(find("hat.lua"), None);
    }
}
