//! What a project makes of the rules: severities in its settings, and `-- tenure: allow(rule)` in its scripts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{find, unknown};
use crate::capture::tokens::{self, Token};
use crate::capture::{FileId, Finding, Line, Severity, SourceFile, Sources};
use crate::rules;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[serde(alias = "off")]
    Allow,
    Note,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "deny")]
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct RuleId(&'static str);

impl<'de> Deserialize<'de> for RuleId {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let id = String::deserialize(input)?;
        match find(&id) {
            Some(rule) if is_fixed(rule.id) => {
                Err(D::Error::custom(format!("`{id}` ends the run, so it is always an error")))
            }
            Some(rule) => Ok(Self(rule.id)),
            None => Err(D::Error::custom(unknown(&id))),
        }
    }
}

/// A run that a limit cut short must never pass.
pub fn is_fixed(rule: &str) -> bool {
    rule == rules::over_limit::RULE.id
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Levels(BTreeMap<RuleId, Level>);

/// The rules in the line's comment, if that is `tenure: VERB(rule, rule)`.
fn named_in<'a>(line: &'a str, verb: &'a str) -> impl Iterator<Item = &'a str> {
    let comments = tokens::all(line.as_bytes()).filter(|(token, _)| *token == Token::Comment);
    let lists = comments.filter_map(move |(_, range)| {
        let after_verb = line.get(range)?.split_once("tenure:")?.1.trim_start().strip_prefix(verb)?;
        Some(after_verb.trim_start().strip_prefix('(')?.split_once(')')?.0)
    });
    lists.flat_map(|list| list.split(',')).map(str::trim)
}

/// On the line, or in the comments just above it.
fn allowed_near(file: &SourceFile, number: u32) -> impl Iterator<Item = &str> {
    let above =
        (1..number).rev().map_while(|above| file.line(above).filter(|line| line.trim_start().starts_with("--")));
    file.line(number).into_iter().chain(above).flat_map(|line| named_in(line, "allow"))
}

fn allowed_throughout(file: &SourceFile) -> Vec<String> {
    let lines = file.lines().filter(|line| line.contains("allow-file"));
    lines.flat_map(|line| named_in(line, "allow-file")).map(str::to_owned).collect()
}

#[derive(Default)]
pub struct Policy {
    levels: Levels,
    allowed_in_files: FxHashMap<FileId, Vec<String>>,
}

impl Policy {
    pub fn new(levels: Levels) -> Self {
        Self { levels, ..Self::default() }
    }

    pub fn apply(&mut self, finding: &mut Finding, sources: &Sources) {
        let diagnosis = &mut finding.diagnosis;
        match self.levels.0.get(&RuleId(diagnosis.rule)) {
            Some(Level::Allow) => finding.is_allowed = true,
            Some(Level::Note) => diagnosis.severity = Severity::Note,
            Some(Level::Warning) => diagnosis.severity = Severity::Warning,
            Some(Level::Error) => diagnosis.severity = Severity::Error,
            None => {}
        }
        let Some(Line { file, number }) = sources.line(finding.at.site) else { return };
        let throughout = self.allowed_in_files.entry(file).or_insert_with(|| allowed_throughout(&sources[file]));
        for id in allowed_near(&sources[file], number).chain(throughout.iter().map(String::as_str)) {
            finding.is_allowed |= id == diagnosis.rule && !is_fixed(id);
            if find(id).is_none() {
                diagnosis.help += &format!(". An allow comment has an {}", unknown(id));
            }
        }
    }
}
