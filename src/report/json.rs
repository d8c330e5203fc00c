//! The JSON report. Users' programs read it, so fields are added but never renamed or removed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::coverage;
use super::entry::Entry;
use super::hooks::{Json, json};
use super::place::{Place, place};
use super::whole::Report;
use crate::capture::{self, Capture, End, Moment, Sources};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    frames_run: u32,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    truncated: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seeds_tried: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<usize>,
    output: Output<'a>,
    findings: Vec<Finding<'a>>,
    allowed: usize,
    coverage: coverage::Json<'a>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unreadable: BTreeMap<&'static str, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mods: Option<Json<'a>>,
}

/// It may be larger than the memory.
struct Output<'a>(&'a Capture);

impl Serialize for Output<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut lines = out.serialize_seq(None)?;
        if let Some(note) = self.0.forgotten_output() {
            lines.serialize_element(&note)?;
        }
        self.0.output.visit(|line| lines.serialize_element(&line.text), S::Error::custom)?;
        lines.end()
    }
}

#[derive(Serialize)]
struct Locals<'a> {
    #[serde(flatten)]
    place: Option<Place<'a>>,
    variables: Vec<Variable<'a>>,
}

#[derive(Serialize)]
struct Variable<'a> {
    name: &'a str,
    value: &'a str,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    count: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    caught: bool,
    message: &'a str,
    at: At<'a>,
    related: Vec<Related<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<&'a str>,
    held_by: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locals: Vec<Locals<'a>>,
    help: &'a str,
    fingerprint: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    in_baseline: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
}

#[derive(Serialize)]
struct At<'a> {
    #[serde(flatten)]
    place: Option<Place<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    frame: u32,
    phase: &'a str,
    stack: Vec<StackEntry<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    role: &'a str,
    #[serde(flatten)]
    place: Option<Place<'a>>,
    frame: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stack: Vec<StackEntry<'a>>,
}

#[derive(Serialize)]
struct StackEntry<'a> {
    #[serde(flatten)]
    place: Option<Place<'a>>,
    function: &'a str,
}

/// JSON leaves DEL and the C1 controls as they are, and a terminal would obey them. A CI runner would obey `##[`.
pub(super) struct Inert<W>(pub W);

impl<W: Write> Write for Inert<W> {
    /// It is always given whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut rest = bytes;
        let is_obeyed =
            |text: &[u8]| matches!(text, [0x7f, ..] | [0xc2, 0x80..=0x9f, ..] | [b'#', b'#', b'[' | b'v', ..]);
        while let Some(at) = (0..rest.len()).find(|at| is_obeyed(&rest[*at..])) {
            let last = at + usize::from(rest[at] == 0xc2);
            self.0.write_all(&rest[..at])?;
            write!(self.0, "\\u{:04x}", rest[last])?;
            rest = &rest[last + 1..];
        }
        self.0.write_all(rest).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn write_document(document: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Inert(&mut out), document)?;
    writeln!(out)
}

pub fn write(report: &Report, out: impl Write) -> io::Result<()> {
    let (capture, end) = (report.capture, &report.ending.end);
    let document = Document {
        version: 1,
        frames_run: capture.frames_run(),
        complete: *end == End::Complete && !report.is_interrupted,
        truncated: if let End::Truncated(cause) = end { Some(cause) } else { None },
        output: Output(capture),
        seeds_tried: capture.coverage.inventory.stress_seed.map(|_| report.runs),
        runs: report.search.map(|search| search.runs),
        findings: report.entries.iter().map(finding).collect(),
        allowed: report.allowed(),
        coverage: coverage::json(&report.tested),
        unreadable: super::unreadable::counts(&capture.assets.catalog.records),
        mods: json(report),
    };
    write_document(&document, out)
}

fn finding<'a>(entry: &'a Entry) -> Finding<'a> {
    let (sources, finding) = (&entry.capture.sources, entry.finding);
    let (diagnosis, at) = (&finding.diagnosis, finding.at);
    let related = diagnosis.related.iter().map(|capture::Related { role, moment, .. }| Related {
        role: role.name(),
        place: place(sources, moment.site),
        frame: moment.frame.0,
        stack: stack(sources, *moment),
    });
    let locals = finding.locals.iter().filter(|call| !call.variables.is_empty()).map(|call| Locals {
        place: place(sources, call.site),
        variables: call.variables.iter().map(|(name, value)| Variable { name, value }).collect(),
    });
    Finding {
        rule: diagnosis.rule,
        severity: diagnosis.severity.name(),
        count: finding.repeats.count,
        caught: finding.caught(),
        message: &diagnosis.message,
        at: At {
            place: place(sources, at.site),
            column: diagnosis.column,
            frame: at.frame.0,
            phase: finding.phase.name(),
            stack: stack(sources, at),
        },
        related: related.collect(),
        step: finding.step.as_deref(),
        held_by: finding.held_by.paths.iter().map(ToString::to_string).collect(),
        locals: locals.collect(),
        help: &diagnosis.help,
        fingerprint: &entry.fingerprint,
        in_baseline: entry.is_known,
        seed: entry.stress_seed(),
        replay: entry.tape.map(ToString::to_string),
        steps: entry.tape.map(|_| entry.steps()),
    }
}

fn stack(sources: &Sources, moment: Moment) -> Vec<StackEntry<'_>> {
    let entries = sources.stack(moment).iter();
    entries.map(|entry| StackEntry { place: place(sources, entry.site), function: &entry.function }).collect()
}
