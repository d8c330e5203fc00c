//! The folders that the figures of coverage leave out.

use std::collections::BTreeSet;

use super::model::Project;
use super::spelling::normalize;

/// Where busted, LuaUnit and their like are usually pointed.
const TEST_FOLDERS: [&str; 4] = ["test", "tests", "spec", "specs"];

/// A bare name is a folder at any depth. One with a slash is a path from the root.
fn is_named(folder: &str, name: &str) -> bool {
    let (folder, name) = (normalize(folder), normalize(name));
    let (folder, name) = (folder.trim_end_matches('/'), name.trim_end_matches('/'));
    match name.contains('/') {
        true => folder == name.trim_start_matches("./").trim_start_matches('/'),
        false => folder.rsplit('/').next() == Some(name),
    }
}

impl Project {
    /// Those that have scripts, as the disk spells them, and each with its slash. A host leaves out some files too.
    pub fn folders_left_out(&self) -> Vec<String> {
        let is_left_out = |folder: &&str| match &self.settings.coverage.exclude {
            Some(names) => names.iter().any(|name| is_named(folder, name)),
            None => TEST_FOLDERS.iter().any(|name| is_named(folder, name)) && !self.starts_in(folder),
        };
        let mut folders = BTreeSet::new();
        for (_, entry) in self.index.of_kind("lua") {
            let mut outer = entry.path.match_indices('/').map(|(slash, _)| &entry.path[..=slash]);
            if let Some(folder) =
                self.host.as_ref().and_then(|host| host.left_out(&entry.path)).or(outer.find(is_left_out))
            {
                folders.insert(folder.to_owned());
            }
        }
        folders.into_iter().collect()
    }

    /// A game may boot from a folder called `test`, and a mod may be called that.
    fn starts_in(&self, folder: &str) -> bool {
        let mut mods = self.mods.iter().flat_map(|mods| &mods.list);
        self.boot_script.as_ref().is_some_and(|script| script.starts_with(folder))
            || mods.any(|file| file.0.starts_with(folder) || is_named(folder, file.name()))
    }
}
