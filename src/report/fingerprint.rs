//! Names each finding by what it is, so that the name survives moved lines and changed indents.
//!
//! Users store fingerprints in baselines, so what goes into one must not change.

use std::collections::BTreeMap;

use super::entry::Entry;
use crate::capture::{Capture, Finding, Role, Site, SourceFile, Sources, StackEntry, Subject};
use crate::rules::over_budget;
use crate::syntax::{Token, tokenize};

/// A line as baselines have it. They read a file that is not UTF-8 as Windows-1252.
fn text_of(file: &SourceFile, number: u32) -> String {
    let western =
        file.bytes.as_ref().map(|bytes| SourceFile::new(String::new(), &encoding_rs::WINDOWS_1252.decode(bytes).0));
    western.as_ref().unwrap_or(file).line(number).unwrap_or_default().to_owned()
}

/// The file, and the line's code without spaces or comments.
fn place(sources: &Sources, site: Site) -> String {
    let Some((file, number)) = sources.locate(site) else { return String::new() };
    format!("{}\n{}", file.path.to_lowercase(), words(text_of(file, number).trim()).join(" "))
}

/// The line's code, cut up as baselines have it. A string is one word, and so is `::`. Any other symbol is cut into
/// its characters, and a number takes in the letters and dots after it.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut bare) = (Vec::new(), String::new());
    for (token, text) in tokenize(line).into_iter().chain([(Token::Space, "")]) {
        if !matches!(token, Token::Space | Token::Comment | Token::Text) {
            bare += text;
            continue;
        }
        let mut rest = &*bare;
        while !rest.is_empty() {
            let (word, after) = rest.split_at(first_word_bytes(rest.as_bytes()));
            words.push(word.to_owned());
            rest = after;
        }
        bare.clear();
        if token == Token::Text {
            words.push(text.to_owned());
        }
    }
    words
}

fn first_word_bytes(code: &[u8]) -> usize {
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || !byte.is_ascii();
    match code {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            code.iter().take_while(|byte| is_letter(byte) || **byte == b'.').count()
        }
        [b':', b':', ..] => 2,
        _ => code.iter().take_while(is_letter).count().max(1),
    }
}

/// As baselines have it: the word after the first `function` in the text of its first line, or the one before an `=`
/// just ahead of that. An old capture has the name that was read so.
fn function_name(sources: &Sources, call: &StackEntry) -> String {
    match (sources.locate(call.site), call.defined_at) {
        (Some((file, _)), Some(number)) => name_in(&text_of(file, number)).unwrap_or("anonymous function").to_owned(),
        _ => call.function.clone(),
    }
}

fn name_in(header: &str) -> Option<&str> {
    let is_name = |letter: char| letter.is_alphanumeric() || "_.:".contains(letter);
    let mut halves = header.match_indices("function").map(|(at, word)| (&header[..at], &header[at + word.len()..]));
    let (before, after) = halves.find(|(before, after)| !before.ends_with(is_name) && !after.starts_with(is_name))?;
    let declared = after.trim_start().split(|c| !is_name(c)).next();
    let assigned = before.trim_end().strip_suffix('=').and_then(|left| left.trim_end().rsplit(|c| !is_name(c)).next());
    declared.into_iter().chain(assigned).find(|name| !name.is_empty())
}

fn identity(capture: &Capture, finding: &Finding) -> String {
    let (sources, Finding { diagnosis, at, .. }) = (&capture.sources, finding);
    // An asset's budget has no line, and no other finding of that rule is about an asset.
    if let Some(Subject::Asset(asset)) = diagnosis.subject.filter(|_| diagnosis.rule == over_budget::RULE.id) {
        return format!("{}\n{}", diagnosis.rule, capture.assets[asset].name.to_lowercase());
    }
    let function = sources.stack(*at).first().map(|call| function_name(sources, call)).unwrap_or_default();
    let made = diagnosis.related(Role::Made).map(|made| place(sources, made.moment.site)).unwrap_or_default();
    [diagnosis.rule, &place(sources, at.site), &function, &made].join("\n")
}

/// The standing findings, in the order they occurred. Those that look alike are numbered down the file.
pub fn entries(capture: &Capture) -> Vec<Entry<'_>> {
    let line = |site| capture.sources.line(site).map(|line| line.number);
    let mut findings: Vec<_> = capture.standing_findings().collect();
    findings
        .sort_by_key(|(_, it)| (line(it.at.site), it.diagnosis.related(Role::Made).map(|made| line(made.moment.site))));
    let mut alike = BTreeMap::<u64, u32>::new();
    let entry = |(id, finding)| {
        let hash = twox_hash::XxHash64::oneshot(0, identity(capture, finding).as_bytes());
        let number = alike.entry(hash).and_modify(|count| *count += 1).or_insert(1);
        Entry { capture, id, finding, fingerprint: format!("{hash:016x}:{number}"), is_known: false, tape: None }
    };
    let mut entries: Vec<Entry> = findings.into_iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.id);
    entries
}
