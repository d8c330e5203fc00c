//! Interns places, and writes output and findings to the journal.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::alerts::Alerts;
use super::exercise::Exercise;
use super::searches::{Searches, Unexplained};
use crate::capture::{
    AssetId, FileId, Finding, FindingId, Frame, GAME_FOLDER, Holders, Hook, Inventory, Journal, Line, Locals, Moment,
    OutputLine, Phase, Related, Reload, Role, Severity, Site, SourceFile, Sources, StackEntry, StackId,
};
use crate::project::{FileError, Project};
use crate::rules::{self, Fault};
use crate::syntax::{BasicBlock, Outline, Script, Shelf};

/// A frame's output past this is dropped, so that a printing loop cannot fill the memory.
const MOST_OUTPUT_LINES_PER_FRAME: usize = 100_000;
const MOST_OUTPUT_BYTES_PER_FRAME: usize = 16 << 20;

/// Shared with the watchdog, which takes what is there if the worker gets stuck.
#[derive(Clone, Default)]
pub struct SharedJournal(Arc<Mutex<Journal>>);

impl SharedJournal {
    pub fn lock(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lines(&self) -> Vec<Line> {
        self.lock().lines.clone()
    }

    pub fn take(&self) -> Journal {
        std::mem::take(&mut self.lock())
    }
}

/// What makes two occurrences one finding: the rule, the line, and the line that made the thing. Some
/// findings are told apart by their asset too.
type FindingKey = (&'static str, Site, Option<Site>, Option<AssetId>);

#[derive(Default)]
pub struct Recorder {
    pub frame: Frame,
    pub phase: Phase,
    /// Inside a callback: the call that asked for it.
    pub requested: Option<Moment>,
    pub sources: Sources,
    pub journal: SharedJournal,
    pub exercise: Exercise,
    /// Its path.
    pub scenario: Option<String>,
    /// How many things that the user typed were wrong in themselves.
    pub slips: u32,
    /// The findings that have yet to be given their holders and locals.
    pub unexplained: Vec<Unexplained>,
    pub searches: Searches,
    /// How many of this frame's calls have asked for their [`Moment`].
    pub calls: u32,
    pub alerts: Alerts,
    /// How many lines the run has printed.
    pub lines_printed: usize,
    /// By the name of their chunk.
    files: FxHashMap<String, FileId>,
    /// Each path's versions, oldest first.
    versions: FxHashMap<String, Vec<FileId>>,
    /// The files that are Lua.
    scripts: BTreeMap<FileId, Arc<Script>>,
    /// Present in a run that is one of many.
    pub shelf: Option<Arc<Shelf>>,
    outlines: FxHashMap<FileId, Outline>,
    ran: FxHashSet<(FileId, BasicBlock)>,
    sites: FxHashMap<Line, Site>,
    stacks: FxHashMap<Arc<[StackEntry]>, StackId>,
    findings: FxHashMap<FindingKey, FindingId>,
    findings_made: u32,
    most_findings: Option<u32>,
    policy: rules::policy::Policy,
    /// Lines and bytes printed in this frame.
    printed: (usize, usize),
}

impl Recorder {
    pub fn new(journal: SharedJournal, project: &Project) -> Self {
        let (scenario, policy) = (project.scenario.clone(), rules::policy::Policy::new(project.settings.rules.clone()));
        Self { journal, scenario, policy, most_findings: Some(project.settings.limits.findings), ..Self::default() }
    }

    /// Whether there were too many findings, so that the run must end.
    pub fn is_overrun(&self) -> bool {
        self.most_findings.is_some_and(|most| self.findings_made > most)
    }

    pub fn begin_frame(&mut self) {
        self.frame = self.frame.next();
        (self.printed, self.calls) = ((0, 0), 0);
        self.searches.begin_frame();
    }

    pub fn take_journal(&mut self) -> Journal {
        self.unexplained.clear();
        self.journal.take()
    }

    pub fn file_named(&self, chunk: &str) -> Option<FileId> {
        self.files.get(chunk).copied()
    }

    pub fn versions(&self, path: &str) -> &[FileId] {
        self.versions.get(path).map_or(&[], Vec::as_slice)
    }

    /// The path, with a number from the second version on, so that old functions keep their own lines.
    pub fn chunk_name(&self, file: FileId) -> String {
        let path = &self.sources[file].path;
        match self.versions(path).partition_point(|version| *version < file) {
            0 => path.clone(),
            earlier => format!("{path}#{}", earlier + 1),
        }
    }

    /// Gives the latest version if the text is the same.
    pub fn add_file(&mut self, file: Arc<SourceFile>) -> FileId {
        let versions = self.versions.entry(file.path.clone()).or_default();
        if let Some(same) = versions.last().filter(|latest| self.sources[**latest] == *file) {
            return *same;
        }
        let id = FileId(self.sources.files.len() as u32);
        versions.push(id);
        self.journal.lock().files.push(file.clone());
        self.sources.files.push(file);
        self.files.insert(self.chunk_name(id), id);
        id
    }

    /// As `add_file`. `source` is what Lua compiles.
    pub fn add_script(&mut self, file: Arc<SourceFile>, source: Arc<[u8]>) -> FileId {
        let id = self.add_file(file);
        self.scripts.entry(id).or_insert_with(|| match &self.shelf {
            Some(shelf) => shelf.script(source),
            None => Arc::new(Script::parse(source)),
        });
        id
    }

    pub fn script(&self, file: FileId) -> Option<&Script> {
        self.scripts.get(&file).map(Arc::as_ref)
    }

    /// All that have been read so far.
    pub fn scripts(&self) -> impl Iterator<Item = (&SourceFile, &Script)> {
        self.scripts.iter().map(|(file, script)| (&self.sources[*file], &**script))
    }

    /// With the number of the site's line.
    pub fn script_at(&self, site: Site) -> Option<(&Script, u32)> {
        let line = self.sources.line(site)?;
        Some((self.script(line.file)?, line.number))
    }

    pub fn add_outline(&mut self, file: FileId, outline: Outline) {
        self.journal.lock().outlines.push((file, outline.clone()));
        self.outlines.insert(file, outline);
    }

    /// Only a file that runs with probes has one.
    pub fn outline(&self, file: FileId) -> Option<&Outline> {
        self.outlines.get(&file)
    }

    pub fn note_unmeasured(&self, file: FileId, reason: String) {
        self.journal.lock().unmeasured.push((file, reason));
    }

    /// Gives whether that was its first run.
    pub fn note_ran(&mut self, file: FileId, block: BasicBlock) -> bool {
        let is_first = self.ran.insert((file, block));
        if is_first {
            self.journal.lock().ran.push((file, block));
        }
        is_first
    }

    /// Whether the site is in the code under inspection: not the engine's, the scenario's, or a modded game's.
    pub fn is_inspected(&self, site: Site) -> bool {
        self.sources
            .locate(site)
            .is_some_and(|(file, _)| Some(&file.path) != self.scenario.as_ref() && !file.path.starts_with(GAME_FOLDER))
    }

    pub fn note_inventory(&self, inventory: Inventory) {
        self.journal.lock().inventory = Some(inventory);
    }

    pub fn note_mark(&self, name: String) {
        self.journal.lock().marks.push((self.frame, name));
    }

    /// `lua` would do the same in a scenario.
    pub fn note_user_action(&self, lua: String) {
        self.journal.lock().user_actions.push((self.frame, lua));
    }

    pub fn note_reload(&self, reload: Reload) {
        self.journal.lock().reloads.push(reload);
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
            StackId::at(self.sources.stacks.len() - 1)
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
                false => "[Tenure dropped the rest of this frame's output: over the limit of 100,000 lines or 16 MiB]",
            };
            self.lines_printed += 1;
            self.journal.lock().output.push(OutputLine { frame: self.frame, site, text: text.to_owned() });
        }
    }

    pub fn report(&mut self, fault: Fault, at: Moment) -> FindingId {
        self.report_times(fault, at, 1)
    }

    /// As `report`, but it is worded only if the line has no such finding yet. For faults with no maker and no place of their own.
    #[inline]
    pub fn report_lazily(&mut self, rule: &rules::Rule, at: Moment, word: impl FnOnce() -> Fault) {
        match self.findings.get(&(rule.id, at.site.line(), None, None)) {
            Some(known) => self.count(*known, 1),
            None => drop(self.report(word(), at)),
        }
    }

    fn count(&mut self, id: FindingId, times: u64) {
        self.alerts.note(id, times);
        self.journal.lock().repeats.entry(id).or_default().count += times;
    }

    pub fn report_times(&mut self, fault: Fault, at: Moment, count: u64) -> FindingId {
        self.report_as(fault, at, count, None)
    }

    /// As a finding of its own for each asset, since it may have no line.
    pub fn report_of_asset(&mut self, fault: Fault, at: Moment, asset: AssetId) -> FindingId {
        self.report_as(fault, at, 1, Some(asset))
    }

    fn report_as(&mut self, mut fault: Fault, at: Moment, count: u64, asset: Option<AssetId>) -> FindingId {
        let at = fault.at.map_or(at, |elsewhere| Moment { stack: elsewhere.stack.or(at.stack), ..elsewhere });
        let made = fault.related(Role::Made).map(|made| made.moment.site.line());
        let (key, next_id) = ((fault.rule, at.site.line(), made, asset), FindingId(self.findings_made));
        let id = match self.findings.get(&key) {
            Some(known) => *known,
            None if self.is_overrun() => FindingId(next_id.0 - 1),
            None => *self.findings.entry(key).or_insert(next_id),
        };
        if id == next_id {
            if self.most_findings == Some(id.0) {
                fault = rules::over_limit::findings(id.0);
            }
            if let Some(moment) = self.requested.filter(|_| fault.related(Role::Requested).is_none()) {
                fault.related.push(Related {
                    role: Role::Requested,
                    moment,
                    note: "this call asked for the callback".to_owned(),
                });
                fault.related.sort_by_key(|step| step.role);
            }
            self.findings_made += 1;

            let mut finding = Finding::new(*fault, at, self.phase);
            self.exercise.annotate(&mut finding);
            let comments = self.script_at(at.site).into_iter();
            self.policy.apply(&mut finding, comments.flat_map(|(script, line)| script.allow_comments().rules_at(line)));
            // A search keeps none of its trials' notes.
            let is_kept = self.shelf.is_none() || finding.diagnosis.severity > Severity::Note;
            if is_kept && !finding.is_allowed {
                self.unexplained.push(Unexplained { id, subject: finding.diagnosis.subject, at });
            }
            self.alerts.note_new(&finding);
            self.journal.lock().findings.push(finding);
        }
        self.count(id, count);
        id
    }

    /// For a finding that is still in the journal.
    pub fn note_locals(&self, id: FindingId, locals: Vec<Locals>) {
        if let Some(finding) = self.journal.lock().findings.iter_mut().nth_back(self.age_of(id)) {
            finding.locals = locals;
        }
    }

    pub fn note_holders(&self, id: FindingId, held_by: Holders) {
        let mut journal = self.journal.lock();
        match journal.findings.iter_mut().nth_back(self.age_of(id)) {
            Some(finding) => finding.held_by = held_by,
            None => journal.holders.push((id, held_by)),
        }
    }

    fn age_of(&self, id: FindingId) -> usize {
        (self.findings_made - id.0 - 1) as usize
    }

    /// If it occurs again, that is a new finding.
    pub fn withdraw(&mut self, id: FindingId) {
        self.findings.retain(|_, other| *other != id);
        self.journal.lock().withdrawn.push(id);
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

    pub fn add_hook(&mut self, hook: Hook) -> usize {
        self.exercise.hooks.push(hook);
        self.change_hook(self.exercise.hooks.len() - 1, |_| true);
        self.exercise.hooks.len() - 1
    }

    /// `change` gives whether it changed anything.
    pub fn change_hook(&mut self, place: usize, change: impl FnOnce(&mut Hook) -> bool) {
        if let Some(hook) = self.exercise.hooks.get_mut(place)
            && change(hook)
        {
            self.journal.lock().mods.hooks.push((place, hook.clone()));
        }
    }

    pub fn note_game(&self, name: &str) {
        self.journal.lock().mods.game = Some(name.to_owned());
    }

    pub fn note_stand_in(&self, name: String) {
        self.journal.lock().mods.stand_ins.push(name);
    }
}
