//! Reads a saved capture, and hands it over as a worker would.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::messages::{Launch, Outbox, ProjectInfo, Status, Update};
use crate::capture::End;
use crate::capture::format::{self, Entry, Reader, Refusal};
use crate::project::{OpenError, Progress, Settings};

/// By its name, or by how it begins.
pub fn is_capture(path: &Path) -> bool {
    let mut start = [0; 8];
    path.is_file()
        && (path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format::EXTENSION))
            || (File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && format::has_magic(&start)))
}

pub fn play(launch: &Launch, outbox: &Outbox, progress: &Progress) -> Result<(), OpenError> {
    let refuse = |refusal: Refusal| OpenError::Capture(launch.path.clone(), refusal);
    let settings = Settings::read(None, &launch.overrides)?;
    if let Some(late) = launch.overrides.iter().find(|set| set.starts_with("rules") || set.starts_with("budgets")) {
        return Err(OpenError::Override(
            late.clone(),
            "a capture keeps the findings that it was recorded with".to_owned(),
        ));
    }
    let file = File::open(&launch.path).map_err(|error| refuse(error.into()))?;
    let mut reader = Reader::new(BufReader::new(file)).map_err(refuse)?;
    let mut next = || reader.next().map_err(|cause| refuse(Refusal::Empty(cause)));
    let (Some(Entry::Project(mut heading)), Some(Entry::Batch(boot))) = (next()?, next()?) else {
        return Err(refuse(Refusal::Empty("it ends before the first".to_owned())));
    };
    outbox.send(Update::Opened(ProjectInfo {
        catalog: Arc::new(heading.take_catalog()),
        has_script: heading.has_script,
        name: heading.name,
        path: dunce::canonicalize(&launch.path).unwrap_or_else(|_| launch.path.clone()),
        root: None,
        history_budget_bytes: settings.history.bytes(),
        history_disk_bytes: None,
        stress_seeds: 1,
        follows_tapes: false,
    }));
    outbox.send(Update::Progress(Some(boot), Status::Starting));

    let mut end = End::Truncated("its run was killed, or is still going".to_owned());
    while !progress.is_cancelled() {
        match reader.next() {
            Ok(Some(Entry::Batch(batch))) => outbox.send(Update::Progress(Some(batch), Status::Starting)),
            Ok(Some(Entry::End(recorded))) => end = recorded,
            Ok(Some(other)) => outbox.send(Update::Saved(other)),
            Ok(None) => break,
            Err(cause) => {
                end = End::Truncated(cause);
                break;
            }
        }
    }
    outbox.send(Update::Progress(None, Status::Ended(end)));
    Ok(())
}
