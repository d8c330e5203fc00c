//! Tells the worker when a script that it has read is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crossbeam_channel::Sender;
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer_opt,
};

use super::messages::Command;

/// Editors save in several steps, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(100);

pub struct Watcher {
    debouncer: Debouncer<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    /// Each script's path in the project, by its path on disk.
    scripts: Arc<Mutex<BTreeMap<PathBuf, String>>>,
}

impl Watcher {
    pub fn start(commands: Sender<Command>) -> Result<Self, String> {
        let scripts = Arc::<Mutex<BTreeMap<PathBuf, String>>>::default();
        let known = scripts.clone();
        let on_quiet = move |batch: DebounceEventResult| {
            // Where the system lost events, no script is known to have changed, and a reload runs code.
            let Ok(DebouncedEventBatch::Events(events)) = batch else { return };
            for event in events.iter().filter(|event| event.kind == DebouncedEventKind::Any) {
                let script = known.lock().unwrap_or_else(PoisonError::into_inner).get(&event.path).cloned();
                if let Some(script) = script {
                    // The worker is gone if this fails.
                    let _ = commands.send(Command::Reload(script));
                }
            }
        };
        // The worker answers by reading the file, which must not be an event too.
        let changes_only = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(QUIET).with_notify_config(changes_only);
        let debouncer = new_debouncer_opt(config, on_quiet).map_err(|error| error.to_string())?;
        Ok(Self { debouncer, folders: BTreeSet::new(), scripts })
    }

    /// It watches the folder, since many editors save by replacing the file.
    pub fn watch(&mut self, root: &Path, script: &str) -> Result<(), String> {
        let on_disk = dunce::canonicalize(root.join(script)).map_err(|error| error.to_string())?;
        let folder = on_disk.parent().unwrap_or(root).to_owned();
        self.scripts.lock().unwrap_or_else(PoisonError::into_inner).insert(on_disk, script.to_owned());
        if self.folders.insert(folder.clone()) {
            self.debouncer.watcher().watch(&folder, RecursiveMode::NonRecursive).map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_a_reload_and_a_read_is_none() {
        let (folder, (commands, sent)) = (tempfile::tempdir().unwrap(), crossbeam_channel::bounded(64));
        let mut watcher = Watcher::start(commands).unwrap();
        for script in ["read.lua", "saved.lua", "later.lua"] {
            std::fs::write(folder.path().join(script), "").unwrap();
        }
        for script in ["read.lua", "saved.lua", "later.lua"] {
            watcher.watch(folder.path(), script).unwrap();
        }
        std::fs::read(folder.path().join("read.lua")).unwrap();
        for script in ["saved.lua", "later.lua"] {
            std::fs::write(folder.path().join("new"), "print(1)").unwrap();
            std::fs::rename(folder.path().join("new"), folder.path().join(script)).unwrap();
            assert!(matches!(sent.recv_timeout(Duration::from_secs(60)), Ok(Command::Reload(path)) if path == script));
        }
    }
}
