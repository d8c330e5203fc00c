//! The JSON report. Users' programs read it, so fields are added but never renamed or removed.

use serde::Serialize;

use super::Report;
use crate::capture::{self, Moment, Site, Sources};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    frames_run: u32,
    complete: bool,
    output: Vec<&'a str>,
    findings: Vec<Finding<'a>>,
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
    held_by: Vec<&'a str>,
    help: &'a str,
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
struct Place<'a> {
    file: &'a str,
    line: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    tail_call: bool,
}

#[derive(Serialize)]
struct StackEntry<'a> {
    #[serde(flatten)]
    place: Option<Place<'a>>,
    function: &'a str,
}

pub fn write(report: &Report, mut out: impl std::io::Write) -> std::io::Result<()> {
    let capture = report.capture;
    let document = Document {
        version: 1,
        frames_run: capture.frames_run(),
        complete: report.complete,
        output: capture.output.iter().map(|line| line.text.as_str()).collect(),
        findings: capture.ranked_findings().into_iter().map(|(_, found)| finding(&capture.sources, found)).collect(),
    };
    serde_json::to_writer_pretty(&mut out, &document)?;
    writeln!(out)
}

fn finding<'a>(sources: &'a Sources, finding: &'a capture::Finding) -> Finding<'a> {
    let (diagnosis, at) = (&finding.diagnosis, finding.at);
    let related = diagnosis.related.iter().map(|capture::Related { role, moment, .. }| Related {
        role: role.name(),
        place: place(sources, moment.site),
        frame: moment.frame.0,
        stack: stack(sources, *moment),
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
        held_by: Vec::new(),
        help: &diagnosis.help,
    }
}

fn place(sources: &Sources, site: Site) -> Option<Place<'_>> {
    sources.locate(site).map(|(file, line)| Place { file: &file.path, line, tail_call: site.is_tail_call() })
}

fn stack(sources: &Sources, moment: Moment) -> Vec<StackEntry<'_>> {
    let entries = sources.stack(moment).iter();
    entries.map(|entry| StackEntry { place: place(sources, entry.site), function: &entry.function }).collect()
}
