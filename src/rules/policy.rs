//! What a project makes of the rules: severities in its settings, and `-- tenure: allow(rule)` in its scripts.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::over_limit;
use super::registry::{find, unknown};
use crate::capture::{Finding, Severity};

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
    rule == over_limit::RULE.id
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Levels(BTreeMap<RuleId, Level>);

#[derive(Default)]
pub struct Policy {
    levels: Levels,
}

impl Policy {
    pub fn new(levels: Levels) -> Self {
        Self { levels }
    }

    /// `allowed` has the rules that the comments for its line name.
    pub fn apply<'a>(&self, finding: &mut Finding, allowed: impl Iterator<Item = &'a str>) {
        let diagnosis = &mut finding.diagnosis;
        match self.levels.0.get(&RuleId(diagnosis.rule)) {
            Some(Level::Allow) => finding.is_allowed = true,
            Some(Level::Note) => diagnosis.severity = Severity::Note,
            Some(Level::Warning) => diagnosis.severity = Severity::Warning,
            Some(Level::Error) => diagnosis.severity = Severity::Error,
            None => {}
        }
        for id in allowed {
            finding.is_allowed |= id == diagnosis.rule && !is_fixed(id);
            if find(id).is_none() {
                diagnosis.help += &format!(". An allow comment has an {}", unknown(id));
            }
        }
    }
}
