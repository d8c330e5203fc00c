//! The report as SARIF 2.1.0, which code hosts and editors show beside the lines.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::entry::Entry;
use super::json::write_document;
use super::origin::Origin;
use super::text::step_label;
use super::whole::Report;
use crate::capture::{End, Finding, Moment, SourceFile};
use crate::rules::{self, Rule};
use crate::text::home;

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Braces would be taken for placeholders, and brackets before a parenthesis for a link.
fn escaped(text: &str, has_links: bool) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if has_links || text.contains("](") {
        text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
    } else {
        text
    }
}

fn message(text: &str) -> Value {
    json!({ "text": escaped(text, false) })
}

fn rule(rule: &&Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": message(rules::manual::page(rule).summary()),
        "fullDescription": message(rule.explanation),
        "help": message(&format!("{} `tenure explain {}` has an example.", rule.explanation, rule.id)),
        "defaultConfiguration": { "level": rule.severity.name() },
    })
}

fn location(path: &str, region: Value) -> Value {
    let uri = utf8_percent_encode(path, IN_A_PATH).to_string();
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" }, "region": region } })
}

fn line_of((file, line): (&SourceFile, u32), origin: &Origin) -> Value {
    let mut region = json!({ "startLine": line.max(1) });
    if let Some(code) = file.line(line) {
        region["snippet"] = json!({ "text": code });
    }
    location(&origin.path(&file.path), region)
}

/// GitHub shows a related location only if the message links it.
fn story(entry: &Entry) -> Value {
    let (finding, sources) = (entry.finding, &entry.capture.sources);
    let links = finding.diagnosis.related.iter().zip(1..).filter_map(|(step, id)| {
        sources.locate(step.moment.site)?;
        Some(format!("[{} in frame {}]({id})", step.role.name(), step.moment.frame))
    });
    let links = Vec::from_iter(links).join(", ");
    let mut lines = vec![finding.diagnosis.message.clone()];
    lines.extend(finding.held_by.paths.iter().map(|path| format!("Held by {path}")));
    lines.extend(finding.step.iter().map(|step| format!("Step: {step}")));
    lines.extend(entry.ways_to_reproduce());
    lines.push(format!("Help: {}", finding.diagnosis.help));
    let mut lines = Vec::from_iter(lines.iter().map(|line| escaped(line, !links.is_empty())));
    lines.splice(1..1, (!links.is_empty()).then(|| format!("It was {links}.")));
    json!({ "text": lines.join("\n") })
}

fn result(entry: &Entry, has_baseline: bool, origin: &Origin) -> Value {
    let (Finding { diagnosis, at, .. }, sources) = (entry.finding, &entry.capture.sources);
    let step = |verb: &str, moment: Moment, note: &str| {
        let mut place = line_of(sources.locate(moment.site)?, origin);
        place["message"] = message(&step_label(verb, moment, note));
        Some(place)
    };
    let earlier = || diagnosis.related.iter().map(|it| step(it.role.name(), it.moment, &it.note));
    let related = earlier().zip(1..).filter_map(|(place, id)| {
        let mut place = place?;
        place["id"] = id.into();
        Some(place)
    });
    // Code hosts refuse a result that has no place.
    let whole = || location(&origin.path(&origin.marker), json!({ "startLine": 1 }));
    let mut result = json!({
        "ruleId": diagnosis.rule,
        "level": diagnosis.severity.name(),
        "message": story(entry),
        "locations": [entry.nearest_line().map_or_else(whole, |line| line_of(line, origin))],
        "relatedLocations": related.collect::<Vec<_>>(),
        "partialFingerprints": { "tenure/v1": entry.fingerprint },
        "occurrenceCount": entry.finding.repeats.count.clamp(1, i32::MAX as u64),
    });
    let verb = rules::find(diagnosis.rule).map_or("found", |rule| rule.verb).to_lowercase();
    let flow =
        Vec::from_iter(earlier().chain([step(&verb, *at, "")]).flatten().map(|place| json!({ "location": place })));
    if flow.len() > 1 {
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": flow }] }]);
    }
    if has_baseline {
        result["baselineState"] = if entry.is_known { "unchanged" } else { "new" }.into();
    }
    result
}

/// A build that does not know its repository says what it is in the address itself.
fn information_uri() -> String {
    let description = utf8_percent_encode(env!("CARGO_PKG_DESCRIPTION"), NON_ALPHANUMERIC);
    home::REPOSITORY.map_or(format!("data:,{description}"), str::to_owned)
}

pub fn write(report: &Report, origin: &Origin, out: impl std::io::Write) -> std::io::Result<()> {
    let results: Vec<_> = report.entries.iter().map(|entry| result(entry, report.gone.is_some(), origin)).collect();
    let rules: Vec<_> = rules::ALL.iter().map(rule).collect();
    let document = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Tenure", "version": env!("CARGO_PKG_VERSION"), "informationUri": information_uri(), "rules": rules } },
            "invocations": [{ "executionSuccessful": !matches!(report.ending.end, End::Crashed(_)) }],
            "results": results,
        }],
    });
    write_document(&document, out)
}
