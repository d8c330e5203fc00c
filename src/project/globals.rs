//! Which of a game's scripts defines each global.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Files;
use crate::syntax::Script;
use crate::text::words;

/// Larger files are levels' data, of which Vermintide 2 has most of a gigabyte.
const LARGEST_MODULE_BYTES: u64 = 1 << 20;

/// A game has too many scripts to parse them all, so an index of words says which are worth it.
#[derive(Debug)]
pub struct GameGlobals {
    /// As names for `require`.
    modules: Vec<String>,
    /// The places of the modules that have each word.
    candidates: FxHashMap<String, Vec<usize>>,
    /// What each module that has been parsed defines.
    exported: FxHashMap<usize, FxHashSet<String>>,
}

/// The runs of a search share one index, which the first to need it makes.
#[derive(Clone, Debug, Default)]
pub struct SharedGlobals(Arc<Mutex<Option<GameGlobals>>>);

impl SharedGlobals {
    pub fn ask<T>(&self, checkout: &Files, question: impl FnOnce(&mut GameGlobals) -> T) -> T {
        let mut index = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        question(index.get_or_insert_with(|| GameGlobals::index(checkout)))
    }
}

fn modules_in(checkout: &Files) -> Vec<String> {
    let walk = walkdir::WalkDir::new(checkout.root()).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|file| file.depth() == 0 || !file.file_name().to_string_lossy().starts_with('.'));
    let module = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(checkout.root()).ok().filter(|_| file.file_type().is_file())?;
        let name = path.to_str()?.strip_suffix(".lua")?.replace('\\', "/");
        (file.metadata().ok()?.len() <= LARGEST_MODULE_BYTES).then_some(name)
    };
    visible.flatten().filter_map(module).collect()
}

/// Both games' published scripts come from a decompiler, which indents all but the outermost statements. A line that
/// imports a module defines no global.
fn outermost_words(text: &str) -> FxHashSet<String> {
    let is_import = |line: &str| line.starts_with("local") && line.contains("require(");
    let lines = text.lines().filter(|line| !line.starts_with('\t') && !is_import(line));
    let words = lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    FxHashSet::from_iter(words).into_iter().map(str::to_owned).collect()
}

impl GameGlobals {
    fn index(checkout: &Files) -> Self {
        let modules = modules_in(checkout);
        let words_of = |module| outermost_words(&checkout.read_text(&format!("{module}.lua")).unwrap_or_default());
        let words: Vec<_> = modules.par_iter().map(words_of).collect();
        let mut candidates = FxHashMap::<String, Vec<usize>>::default();
        for (place, words) in words.into_iter().enumerate() {
            for word in words {
                candidates.entry(word).or_default().push(place);
            }
        }
        Self { modules, candidates, exported: FxHashMap::default() }
    }

    /// Whether any module has all these words among its outermost statements, as one that defines them would.
    pub fn has_together(&self, words: &[&str]) -> bool {
        let places = |word: &&str| self.candidates.get(*word).map_or(&[][..], Vec::as_slice);
        let is_in_all = |place: &usize| words.iter().all(|word| places(word).binary_search(place).is_ok());
        words.first().is_some_and(|first| places(first).iter().any(is_in_all))
    }

    pub fn nearest_module(&self, name: &str) -> Option<&str> {
        words::nearest(name, self.modules.iter().map(String::as_str))
    }

    pub fn nearest_class(&self, name: &str) -> Option<&str> {
        // A view is renamed to another view, and a manager to a manager.
        let last_word = &name[name.rfind(char::is_uppercase).unwrap_or(0)..];
        let is_a_class = |word: &&str| word.starts_with(char::is_uppercase) && word.ends_with(last_word);
        words::nearest(name, BTreeSet::from_iter(self.candidates.keys().map(String::as_str).filter(is_a_class)))
    }

    /// Many files add to one table. The one that is named after it wins, and else the last.
    pub fn module_of(&mut self, global: &str, checkout: &Files) -> Option<&str> {
        let mut places = self.candidates.get(global)?.clone();
        let ending = format!("/{}", global.to_lowercase());
        places.sort_by_cached_key(|place| self.modules[*place].replace('_', "").ends_with(&ending));
        let read = |module: &str| {
            let source = checkout.read(&format!("{module}.lua")).unwrap_or_default();
            Script::parse(source.into()).definitions().exported.clone()
        };
        let defines_it =
            |place: &usize| self.exported.entry(*place).or_insert_with(|| read(&self.modules[*place])).contains(global);
        let place = places.into_iter().rfind(defines_it)?;
        Some(&self.modules[place])
    }
}
