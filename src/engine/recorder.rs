//! Interns places, and writes output and findings to the journal.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::capture::*;
use crate::project::FileError;
use crate::rules::{self, Fault};

/// A frame's output past this is dropped, so that a printing loop cannot fill the memory.
const MOST_OUTPUT_LINES_PER_FRAME: usize = 100_000;
const MOST_OUTPUT_BYTES_PER_FRAME: usize = 16 << 20;

/// Shared with the watchdog, which takes what is there if the worker gets stuck.
#[derive(Clone, Default)]
pub struct SharedJournal(Arc<Mutex<Journal>>);

impl SharedJournal {
    fn lock(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Journal {
        std::mem::take(&mut self.lock())
    }
}

/// What makes two occurrences one finding: the rule, the line, and the line that made the thing.
type FindingKey = (&'static str, Site, Option<Site>);

#[derive(Default)]
pub struct Recorder {
    pub frame: Frame,
    pub phase: Phase,
    /// Inside a callback: the call that asked for it.
    pub requested: Option<Moment>,
    pub sources: Sources,
    pub journal: SharedJournal,
    files: FxHashMap<String, FileId>,
    sites: FxHashMap<Line, Site>,
    stacks: FxHashMap<Arc<[StackEntry]>, StackId>,
    findings: FxHashMap<FindingKey, FindingId>,
    /// Lines and bytes printed in this frame.
    printed: (usize, usize),
}

impl Recorder {
    pub fn new(journal: SharedJournal) -> Self {
        Self { journal, ..Self::default() }
    }

    pub fn begin_frame(&mut self) {
        self.frame = self.frame.next();
        self.printed = (0, 0);
    }

    pub fn file_named(&self, path: &str) -> Option<FileId> {
        self.files.get(path).copied()
    }

    pub fn add_file(&mut self, file: Arc<SourceFile>) -> FileId {
        *self.files.entry(file.path.clone()).or_insert_with(|| {
            self.journal.lock().files.push(file.clone());
            self.sources.files.push(file);
            FileId(self.sources.files.len() as u32 - 1)
        })
    }

    pub fn site(&mut self, line: Line) -> Site {
        *self.sites.entry(line).or_insert_with(|| {
            self.journal.lock().lines.push(line);
            self.sources.lines.push(line);
            Site::of_line(self.sources.lines.len() - 1)
        })
    }

    pub fn stack(&mut self, entries: Vec<StackEntry>) -> StackId {
        *self.stacks.entry(entries.into()).or_insert_with_key(|entries| {
            self.journal.lock().stacks.push(entries.clone());
            self.sources.stacks.push(entries.clone());
            StackId(self.sources.stacks.len() as u32 - 1)
        })
    }

    pub fn print(&mut self, site: Site, text: &str) {
        let fits = |(lines, bytes)| lines <= MOST_OUTPUT_LINES_PER_FRAME && bytes <= MOST_OUTPUT_BYTES_PER_FRAME;
        for line in text.split('\n') {
            if !fits(self.printed) {
                return;
            }
            self.printed = (self.printed.0 + 1, self.printed.1 + line.len());
            let text = match fits(self.printed) {
                true => line.trim_end_matches('\r'),
                false => "[Tenure dropped the rest of this frame's output: over 100,000 lines or 16 MiB]",
            };
            self.journal.lock().output.push(OutputLine { frame: self.frame, site, text: text.to_owned() });
        }
    }

    pub fn report(&mut self, fault: Fault, at: Moment) -> FindingId {
        self.report_times(fault, at, 1)
    }

    pub fn report_times(&mut self, mut fault: Fault, at: Moment, count: u64) -> FindingId {
        let at = fault.at.map_or(at, |elsewhere| Moment { stack: elsewhere.stack.or(at.stack), ..elsewhere });
        let made = fault.related(Role::Made).map(|made| made.moment.site.line());
        let next_id = FindingId(self.findings.len() as u32);
        let id = *self.findings.entry((fault.rule, at.site.line(), made)).or_insert(next_id);
        let mut journal = self.journal.lock();
        if id == next_id {
            if let Some(moment) = self.requested.filter(|_| fault.related(Role::Requested).is_none()) {
                fault.related.push(Related {
                    role: Role::Requested,
                    moment,
                    note: "this call asked for the callback".to_owned(),
                });
                fault.related.sort_by_key(|step| step.role);
            }
            journal.findings.push(Finding { diagnosis: *fault, at, phase: self.phase, repeats: Repeats::default() });
        }
        journal.repeats.entry(id).or_default().count += count;
        id
    }

    pub fn note_raised(&self, id: FindingId) {
        self.journal.lock().repeats.entry(id).or_default().raised += 1;
    }

    pub fn note_uncaught(&self, id: FindingId) {
        self.journal.lock().repeats.entry(id).or_default().uncaught += 1;
    }

    pub fn broken_file(&mut self, error: &FileError) -> Fault {
        let file = self.add_file(error.file.clone());
        let at = Moment::new(self.frame, self.site(Line { file, number: error.line }));
        rules::bad_resource::unreadable(&error.file.path, error.line, error.column, at, &error.cause)
    }
}
