//! Writes a capture file as a run goes, on a thread of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use tempfile::TempPath;

use crate::capture::format::{self, Entry};
use crate::text::replace;

/// A block is written when it is this large or this old, so a killed run loses no more.
const BLOCK_BYTES: usize = 1 << 20;
const BLOCK_AGE: Duration = Duration::from_millis(500);

type Done = Box<dyn FnOnce(Result<(), String>) + Send>;

enum Job {
    Append(Vec<u8>),
    /// A copy, with more entries at its end.
    Save(PathBuf, Vec<u8>, Done),
}

pub struct Recording {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
    failure: Arc<OnceLock<String>>,
    written_bytes: Arc<AtomicU64>,
}

impl Recording {
    /// Without a path it goes to a temporary file, from which it can be saved.
    pub fn start(path: Option<&Path>) -> Result<Self, String> {
        let name = path.map_or("a temporary file".to_owned(), |path| path.display().to_string());
        let explain = move |error: io::Error| format!("{name} cannot be written: {error}");
        let mut writer = Writer::create(path).map_err(&explain)?;
        let written_bytes = writer.written_bytes.clone();
        let ((jobs, inbox), failure) = (bounded(32), Arc::<OnceLock<String>>::default());
        let (shared, explain_later) = (failure.clone(), explain.clone());
        let work = move || {
            let Err(error) = writer.work(&inbox) else { return };
            let cause = shared.get_or_init(|| explain_later(error));
            for job in inbox {
                if let Job::Save(.., done) = job {
                    done(Err(cause.clone()));
                }
            }
        };
        let thread = std::thread::Builder::new().name("recording".to_owned()).spawn(work).map_err(explain)?;
        Ok(Self { jobs, thread, failure, written_bytes })
    }

    pub fn append(&self, entry: &Entry) {
        // The thread outlives this.
        let _ = self.jobs.send(Job::Append(format::encode(entry)));
    }

    pub fn save(&self, path: PathBuf, ending: &[Entry], done: impl FnOnce(Result<(), String>) + Send + 'static) {
        let _ = self.jobs.send(Job::Save(path, ending.iter().flat_map(format::encode).collect(), Box::new(done)));
    }

    pub fn written_bytes(&self) -> u64 {
        self.written_bytes.load(Ordering::Relaxed)
    }

    pub fn failure(&self) -> Option<&String> {
        self.failure.get()
    }

    /// Waits until all of it is written.
    pub fn finish(self) -> Result<(), String> {
        drop(self.jobs);
        self.thread.join().map_err(|_| "the capture's writer failed")?;
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}

struct Writer {
    file: File,
    /// Until it holds a frame, it has another name, and the earlier file of its own name stays.
    rename: Option<(TempPath, PathBuf)>,
    entries: usize,
    block: Vec<u8>,
    written_bytes: Arc<AtomicU64>,
}

impl Writer {
    fn create(path: Option<&Path>) -> io::Result<Self> {
        let (mut file, rename) = match path {
            Some(path) => {
                let (file, temporary) = replace::beside(path, is_a_capture)?.into_parts();
                (file, Some((temporary, path.to_owned())))
            }
            None => (tempfile::tempfile()?, None),
        };
        file.write_all(&format::header())?;
        Ok(Self { file, rename, entries: 0, block: Vec::new(), written_bytes: Arc::default() })
    }

    fn work(&mut self, jobs: &Receiver<Job>) -> io::Result<()> {
        let mut due = None;
        loop {
            match due.map_or_else(|| Ok(jobs.recv()?), |due| jobs.recv_deadline(due)) {
                Ok(Job::Append(entry)) => {
                    self.block.extend(entry);
                    self.entries += 1;
                    due.get_or_insert(Instant::now() + BLOCK_AGE);
                }
                Ok(Job::Save(path, ending, done)) => {
                    done(
                        self.copy_to(&path, &ending)
                            .map_err(|error| format!("{} cannot be written: {error}", path.display())),
                    );
                }
                Err(error) if error.is_disconnected() => return self.flush(),
                Err(_) => {}
            }
            if self.block.len() >= BLOCK_BYTES || due.is_some_and(|due| due <= Instant::now()) {
                self.flush()?;
                due = None;
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.block.is_empty() {
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(&format::block(&std::mem::take(&mut self.block))?)?;
            self.written_bytes.store(self.file.stream_position()?, Ordering::Relaxed);
        }
        // The first entry is the heading.
        self.rename.take_if(|_| self.entries > 1).map_or(Ok(()), |(temporary, path)| Ok(temporary.persist(path)?))
    }

    fn copy_to(&mut self, path: &Path, ending: &[u8]) -> io::Result<()> {
        let mut copy = replace::beside(path, is_a_capture)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy)?;
        copy.write_all(&format::block(&[&self.block, ending].concat())?)?;
        copy.as_file().sync_all()?;
        copy.persist(path)?;
        Ok(())
    }
}

fn is_a_capture(earlier: File) -> io::Result<()> {
    let mut start = Vec::new();
    earlier.take(8).read_to_end(&mut start)?;
    match start.is_empty() || format::has_magic(&start) {
        true => Ok(()),
        false => Err(io::Error::other("it is not a capture, and would be lost")),
    }
}
