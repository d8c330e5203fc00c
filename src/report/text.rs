//! The report for a terminal: each finding as one story, with its source lines.

use std::collections::BTreeMap;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::entry::Entry;
use super::whole::Report;
use super::{coverage, verdict};
use crate::capture::{Capture, Finding, Moment, Severity, SlotStory, SourceFile, Sources};
use crate::rules;
use crate::text::words;

/// The last to be declared. The JSON and the window have them all.
const MOST_LOCALS: usize = 8;

pub fn write(report: &Report, mut out: impl std::io::Write) -> std::io::Result<()> {
    let capture = report.capture;
    if let Some(note) = capture.forgotten_output() {
        writeln!(out, "{note}")?;
    }
    capture.output.visit(|line| writeln!(out, "{}", words::printable(&line.text)), |error| error)?;
    if !capture.output.is_empty() {
        writeln!(out)?;
    }
    // The list of hooks tells of the stand-ins that stopped them.
    let stops: Vec<_> = capture.mods.hooks.iter().filter_map(|hook| Some(hook.stopped?.1)).collect();
    let is_told = |entry: &Entry| {
        std::ptr::eq(entry.capture, capture)
            && entry.finding.diagnosis.severity == Severity::Note
            && stops.contains(&entry.id)
    };
    let entries = report.entries.iter().filter(|entry| !entry.is_known && !is_told(entry));
    let is_plain_note = |finding: &Finding| finding.diagnosis.severity == Severity::Note;
    let (unmodelled, others): (Vec<_>, Vec<_>) = entries.partition(|entry| {
        rules::unmodelled_call::function_of(entry.finding).is_some() && is_plain_note(entry.finding)
    });
    for entry in others {
        write_entry(entry, &mut out)?;
    }
    let lists = [unmodelled_list(&unmodelled), coverage::unrun_list(&report.tested.unrun())];
    for list in lists.into_iter().chain(super::hooks::lists(report)) {
        if list.len() > 1 {
            writeln!(out, "{}\n", words::printable(&list.join("\n  ")))?;
        }
    }
    for remark in coverage::remarks(&report.tested) {
        writeln!(out, "{}", words::printable(&remark))?;
    }
    if let Some(sentence) = super::unreadable::sentence(&capture.assets.catalog.records) {
        writeln!(out, "{sentence}.")?;
    }
    if let Some(mods) = super::hooks::summary(report) {
        writeln!(out, "{}", words::printable(&mods))?;
    }
    if let Some(tape) = report.search.and_then(|search| search.cut_short.as_ref()) {
        writeln!(out, "The search ended early, since one run did not reach its end: --replay {tape}")?;
    }
    let known = report.entries.iter().filter(|entry| entry.is_known).count();
    let asides = [
        (report.allowed(), "allowed"),
        (known, "in the baseline"),
        (report.gone.unwrap_or(0), "in the baseline but gone"),
    ];
    let asides: Vec<_> =
        asides.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("{count} {why}")).collect();
    if !asides.is_empty() {
        writeln!(out, "Findings not shown: {}.", asides.join(", "))?;
    }
    write_verdict(report, &mut out)
}

pub fn write_entry(entry: &Entry, out: &mut dyn std::io::Write) -> std::io::Result<()> {
    writeln!(out, "{}\n", render(&Renderer::styled(), entry.capture, entry.finding, story(entry)))
}

pub fn write_verdict(report: &Report, out: &mut dyn std::io::Write) -> std::io::Result<()> {
    for (severity, caution) in verdict::cautions(report) {
        let title = level_of(severity).primary_title(words::printable(&caution));
        writeln!(out, "{}", Renderer::styled().render(&[Group::with_title(title)]))?;
    }
    writeln!(out, "{}", verdict::summary(report))
}

/// A real game has dozens, so each function gets one line.
fn unmodelled_list(entries: &[&Entry]) -> Vec<String> {
    let mut by_function = BTreeMap::<&str, Vec<String>>::new();
    for Entry { capture, finding, .. } in entries {
        let function = rules::unmodelled_call::function_of(finding).unwrap_or_default();
        by_function.entry(function).or_default().push(capture.sources.label(finding.at.site));
    }
    let line = |(function, sites): (&str, Vec<String>)| {
        let more = (sites.len() > 1).then(|| format!(" and {}", words::plural(sites.len() as u64 - 1, "more line")));
        format!("{function} at {}{}", sites[0], more.unwrap_or_default())
    };
    let title = "note[unmodelled-call]: these are not simulated; only their arguments were checked".to_owned();
    [title].into_iter().chain(by_function.into_iter().map(line)).collect()
}

/// One finding without colours, for pasting.
pub fn plain(capture: &Capture, finding: &Finding) -> String {
    render(&Renderer::plain(), capture, finding, None)
}

/// A fault in a file that kept the project from opening.
pub fn file_error(file: &SourceFile, line: u32, column: u32, cause: &str) -> String {
    let excerpt = excerpt(file, line, Some(column), AnnotationKind::Primary, String::new());
    Renderer::styled().render(&[Level::ERROR.primary_title(words::printable(cause)).element(excerpt)])
}

/// The tour's steps are many, and always the same.
fn story(entry: &Entry) -> Option<String> {
    let tape = entry.tape.filter(|tape| !tape.is_tour())?;
    let steps = (1..).zip(entry.steps()).map(|(number, step)| format!("{number}. {step}\n"));
    Some(format!("{}reproduce it with --replay {tape}", steps.collect::<String>()))
}

fn level_of(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    }
}

fn render(renderer: &Renderer, capture: &Capture, finding: &Finding, story: Option<String>) -> String {
    let (diagnosis, sources) = (&finding.diagnosis, &capture.sources);
    let level = level_of(diagnosis.severity);
    let mut group = Group::with_title(level.primary_title(words::printable(&diagnosis.message)).id(diagnosis.rule));
    let mut notes = Vec::new();

    let verb = rules::find(diagnosis.rule).map_or("found", |rule| rule.verb).to_lowercase();
    let earlier = diagnosis
        .related
        .iter()
        .map(|step| (AnnotationKind::Context, step.role.name(), step.moment, step.note.as_str()));
    for (kind, verb, moment, note) in
        [(AnnotationKind::Primary, verb.as_str(), finding.at, "")].into_iter().chain(earlier)
    {
        let label = step_label(verb, moment, note);
        let column = diagnosis.column;
        match sources.locate(moment.site) {
            Some((file, line)) => group = group.element(excerpt(file, line, column, kind, label)),
            None => notes.push(label),
        }
    }

    notes.extend(story.or_else(|| finding.step.as_ref().map(|step| format!("step: {step}"))));
    notes.extend(diagnosis.slot.as_ref().map(|slot| slot_note(sources, slot)));
    let held_by = &finding.held_by;
    let unlisted = held_by.slots.saturating_sub(held_by.paths.len() as u64);
    let more = (unlisted > 0).then(|| format!("and {}", words::plural(unlisted, "more slot")));
    let holders: Vec<_> = held_by.paths.iter().map(|path| format!("held by {path}")).chain(more).collect();
    if !holders.is_empty() {
        notes.push(holders.join("\n"));
    }
    if let Some(call) = finding.locals.first().filter(|call| !call.variables.is_empty()) {
        let nearest = &call.variables[call.variables.len().saturating_sub(MOST_LOCALS)..];
        let variables: Vec<_> = nearest.iter().map(|(name, value)| format!("local {name} = {value}")).collect();
        if diagnosis.severity == Severity::Error {
            notes.push(variables.join("\n"));
        }
    }
    let stack = sources.stack(finding.at);
    if stack.len() > 1 {
        let calls: Vec<_> =
            stack.iter().map(|entry| format!("{} ({})", entry.function, sources.label(entry.site))).collect();
        notes.push(format!("in {}", calls.join("\ncalled from ")));
    }
    if finding.repeats.count > 1 {
        notes.push(format!("{} times in all", words::count(finding.repeats.count)));
    }
    if finding.caught() {
        notes
            .push("the script caught the error (pcall or a coroutine), which hides it but does not cure it".to_owned());
    }
    notes
        .extend(capture.coverage.inventory.stress_seed.map(|seed| format!("reproduce it with --stress --seed {seed}")));
    let notes = notes.iter().map(|note| Level::NOTE.message(words::printable(note)));
    let mut text =
        renderer.render(&[group.elements(notes).element(Level::HELP.message(words::printable(&diagnosis.help)))]);
    for step in &diagnosis.related {
        text = with_arrow(&text, &words::printable(&sources.label(step.moment.site)));
    }
    text
}

/// The renderer heads each place but the first with `:::`, and to a CI runner that starts like a command.
fn with_arrow(text: &str, place: &str) -> String {
    let heading = format!("::: {place}:");
    let is_heading = |line: &str| anstream::adapter::strip_str(line).to_string().trim_start().starts_with(&heading);
    text.split_inclusive('\n').map(|line| line.replacen(":::", "-->", usize::from(is_heading(line)))).collect()
}

pub(super) fn step_label(verb: &str, moment: Moment, note: &str) -> String {
    let place = if moment.site.is_tail_call() { ", in a function called from here" } else { "" };
    let separator = if note.is_empty() { "" } else { ": " };
    format!("{verb} in frame {}{place}{separator}{note}", moment.frame)
}

fn slot_note(sources: &Sources, story: &SlotStory) -> String {
    let held = story.held.map(|held| format!(" held {held}, and")).unwrap_or_default();
    match story.overwritten_by {
        Some(site) => {
            format!("slot {}{held} now reads as {}, from {}", story.slot, story.would_read, sources.label(site))
        }
        None => format!("slot {}{held} has not been reused yet: the engine would get it right by luck", story.slot),
    }
}

/// Marks one column of the line, or else all its code.
fn excerpt(
    file: &SourceFile,
    line: u32,
    column: Option<u32>,
    kind: AnnotationKind,
    label: String,
) -> Snippet<'static, Annotation<'static>> {
    let text = words::printable(file.line(line).unwrap_or_default());
    let span = match column {
        Some(column) => {
            let found = text.char_indices().nth(column as usize - 1);
            found.map_or(text.len()..text.len(), |(start, letter)| start..start + letter.len_utf8())
        }
        None => text.len() - text.trim_start().len()..text.trim_end().len().max(text.len() - text.trim_start().len()),
    };
    let snippet = Snippet::source(text).path(words::printable(&file.path)).line_start(line as usize);
    snippet.annotation(kind.span(span).label(label))
}
