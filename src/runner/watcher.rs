//! Tells the worker when a script that it has read is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use notify::{Event, RecursiveMode, Watcher as _};

use super::messages::Command;

/// Editors save in several steps, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(100);

pub struct Watcher {
    watcher: notify::RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    /// Each script's path in the project, by its path on disk.
    scripts: Arc<Mutex<BTreeMap<PathBuf, String>>>,
}

impl Watcher {
    pub fn start(commands: Sender<Command>) -> Result<Self, String> {
        let ((sender, saved), scripts) = (bounded(1024), Arc::<Mutex<BTreeMap<PathBuf, String>>>::default());
        let known = scripts.clone();
        let on_event = move |event: notify::Result<Event>| {
            let events = event.into_iter().filter(|event| event.kind.is_modify() || event.kind.is_create());
            for path in events.flat_map(|event| event.paths) {
                let script = known.lock().unwrap_or_else(PoisonError::into_inner).get(&path).cloned();
                if let Some(script) = script {
                    _ = sender.send(script);
                }
            }
        };
        let watcher = notify::recommended_watcher(on_event).map_err(|error| error.to_string())?;
        let thread = std::thread::Builder::new().name("watcher".to_owned()).spawn(move || pass_on(&saved, &commands));
        thread.map(|_| Self { watcher, folders: BTreeSet::new(), scripts }).map_err(|error| error.to_string())
    }

    /// It watches the folder, since many editors save by replacing the file.
    pub fn watch(&mut self, root: &Path, script: &str) -> Result<(), String> {
        let on_disk = dunce::canonicalize(root.join(script)).map_err(|error| error.to_string())?;
        let folder = on_disk.parent().unwrap_or(root).to_owned();
        self.scripts.lock().unwrap_or_else(PoisonError::into_inner).insert(on_disk, script.to_owned());
        match self.folders.insert(folder.clone()) {
            true => self.watcher.watch(&folder, RecursiveMode::NonRecursive).map_err(|error| error.to_string()),
            false => Ok(()),
        }
    }
}

fn pass_on(saved: &Receiver<String>, commands: &Sender<Command>) {
    while let Ok(first) = saved.recv() {
        let scripts: BTreeSet<String> =
            std::iter::successors(Some(first), |_| saved.recv_timeout(QUIET).ok()).collect();
        for script in scripts {
            _ = commands.send(Command::Reload(script));
        }
    }
}
