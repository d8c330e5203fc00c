//! The report as SARIF 2.1.0, which code hosts and editors show beside the lines.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::entry::Entry;
use super::json::write_document;
use super::text::step_label;
use super::whole::Report;
use crate::capture::{End, Finding, Site, Sources};
use crate::rules::{self, Rule};

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Braces would be taken for placeholders, and brackets before a parenthesis for a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({ "text": if text.contains("](") { text.replace('[', "\\[").replace(']', "\\]") } else { text } })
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

fn location(sources: &Sources, site: Site, folder: &Path) -> Option<Value> {
    let (file, line) = sources.locate(site)?;
    let path = folder.join(&file.path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let mut region = json!({ "startLine": line.max(1) });
    if let Some(code) = file.line(line) {
        region["snippet"] = json!({ "text": code });
    }
    let uri = utf8_percent_encode(&path, IN_A_PATH).to_string();
    Some(
        json!({ "physicalLocation": { "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" }, "region": region } }),
    )
}

fn result(entry: &Entry, has_baseline: bool, folder: &Path) -> Value {
    let (Finding { diagnosis, at, held_by, .. }, sources) = (entry.finding, &entry.capture.sources);
    let related = diagnosis.related.iter().zip(1..).filter_map(|(step, id)| {
        let mut place = location(sources, step.moment.site, folder)?;
        (place["id"], place["message"]) = (id.into(), message(&step_label(step.role.name(), step.moment, &step.note)));
        Some(place)
    });
    let mut lines = vec![diagnosis.message.clone()];
    lines.extend(held_by.paths.iter().map(|path| format!("Held by {path}")));
    lines.extend(entry.finding.step.iter().map(|step| format!("Step: {step}")));
    lines.extend(entry.stress_seed().map(|seed| format!("Reproduce it with --stress --seed {seed}")));
    if let Some(tape) = entry.tape.filter(|tape| !tape.is_tour()) {
        lines.push(format!("Steps: {}", entry.steps().join("; ")));
        lines.push(format!("Reproduce it with --replay {tape}"));
    }
    lines.push(format!("Help: {}", diagnosis.help));
    // Code hosts refuse a result that has no place.
    let holders = held_by.paths.iter().flat_map(|path| &path.steps).map(|step| step.site);
    let place =
        [at.site].into_iter().chain(holders).chain([Site::of_line(0)]).find_map(|site| location(sources, site, folder));
    let mut result = json!({
        "ruleId": diagnosis.rule,
        "level": diagnosis.severity.name(),
        "message": message(&lines.join("\n")),
        "locations": Vec::from_iter(place),
        "relatedLocations": related.collect::<Vec<_>>(),
        "partialFingerprints": { "tenure/v1": entry.fingerprint },
        "occurrenceCount": entry.finding.repeats.count.clamp(1, i32::MAX as u64),
    });
    if has_baseline {
        result["baselineState"] = if entry.is_known { "unchanged" } else { "new" }.into();
    }
    result
}

/// `folder` leads from the repository's root to the project's.
pub fn write(report: &Report, folder: &Path, out: impl std::io::Write) -> std::io::Result<()> {
    let results: Vec<_> = report.entries.iter().map(|entry| result(entry, report.gone.is_some(), folder)).collect();
    let rules: Vec<_> = rules::ALL.iter().map(rule).collect();
    let document = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Tenure", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{ "executionSuccessful": !matches!(report.ending.end, End::Crashed(_)) }],
            "results": results,
        }],
    });
    write_document(&document, out)
}
