//! `--watch`: does something again whenever one of a project's files is saved.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{Config, DebounceEventResult, DebouncedEventBatch, new_debouncer_opt};

use super::interruption;
use super::output::{PROGRESS_TICK, refuse, refuse_to_open, tell};
use crate::project::Project;

/// The lines around each round. The task that `tenure init` writes waits for them.
pub const BEGINS: &str = "Checking...";
pub const ENDS: &str = "Waiting for a save. Ctrl+C ends.";

/// Editors save in several steps, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(150);

/// What a check may read. Logs and reports are not among them, so that one in the project starts no endless round.
const ENDINGS: &str = ".lua .mod .toml .ini .sjson .api .package .unit .level .physics .material .texture \
    .script_flow_nodes .uasset .umap .uproject .h mod_load_order.txt mods.txt enabled.txt";

fn matters(path: &Path, root: &Path) -> bool {
    let is_hidden =
        path.strip_prefix(root).is_ok_and(|inside| inside.iter().any(|it| it.to_string_lossy().starts_with('.')));
    let name = path.to_string_lossy().to_lowercase();
    !is_hidden && ENDINGS.split_whitespace().any(|end| name.ends_with(end))
}

/// It goes on until Ctrl+C. A save during a round leads to one more.
pub fn at_each_save(path: &Path, mut round: impl FnMut()) -> Result<ExitCode, ExitCode> {
    let root = Project::root_of(path).map_err(|error| refuse_to_open(&error))?;
    let ((sender, saves), watched) = (crossbeam_channel::bounded(1), root.clone());
    let on_quiet = move |batch: DebounceEventResult| {
        // Where the system lost events, anything may have changed.
        if !matches!(batch, Ok(DebouncedEventBatch::Events(events)) if !events.iter().any(|it| matters(&it.path, &watched)))
        {
            let _ = sender.try_send(());
        }
    };
    let changes_only = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    let config = Config::default().with_timeout(QUIET).with_notify_config(changes_only);
    let cannot = |error: notify::Error| refuse(&format!("{} cannot be watched: {error}", root.display()));
    let mut debouncer = new_debouncer_opt::<_, RecommendedWatcher>(config, on_quiet).map_err(cannot)?;
    debouncer.watcher().watch(&root, RecursiveMode::Recursive).map_err(cannot)?;
    while !interruption::is_asked() {
        tell(BEGINS);
        round();
        tell(ENDS);
        while !interruption::is_asked() && saves.recv_timeout(PROGRESS_TICK).is_err() {}
    }
    Ok(interruption::STATUS.into())
}
