//! The file of findings that a project has accepted for now. Users commit it, so every later Tenure must read it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use crate::rules::{nothing_ran, policy};
use crate::text::replace;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Baseline {
    tenure_baseline: u32,
    findings: Vec<Known>,
}

/// All but the fingerprint is for people who read the file.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Known {
    #[serde(default)]
    file: String,
    #[serde(default)]
    rule: String,
    #[serde(default)]
    code: String,
    fingerprint: String,
}

impl Baseline {
    pub fn of(entries: &[Entry]) -> Self {
        let known = |Entry { capture, finding, fingerprint, .. }: &Entry| Known {
            file: capture.sources.locate(finding.at.site).map(|(file, _)| file.path.clone()).unwrap_or_default(),
            rule: finding.diagnosis.rule.to_owned(),
            code: capture.sources.code(finding.at.site).trim().to_owned(),
            fingerprint: fingerprint.clone(),
        };
        let is_acceptable = |rule| !policy::is_fixed(rule) && rule != nothing_ran::RULE.id;
        let acceptable = entries.iter().filter(|entry| is_acceptable(entry.finding.diagnosis.rule));
        let mut findings: Vec<Known> = acceptable.map(known).collect();
        findings.sort();
        Self { tenure_baseline: VERSION, findings }
    }

    pub fn count(&self) -> usize {
        self.findings.len()
    }

    /// Fails with what is wrong with it, and where.
    pub fn parse(text: &str) -> Result<Self, String> {
        match serde_json::from_str::<Self>(text) {
            Ok(Self { tenure_baseline: newer, .. }) if newer > VERSION => {
                Err(format!("is a baseline of version {newer}, and this Tenure reads up to version {VERSION}"))
            }
            result => result.map_err(|error| format!("is not a Tenure baseline: {error}")),
        }
    }

    /// Whoever calls this has read any earlier file as a baseline.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut file = replace::beside(path, |_| Ok(()))?;
        file.write_all((serde_json::to_string_pretty(self)? + "\n").as_bytes())?;
        file.persist(path)?;
        Ok(())
    }

    /// Marks the entries that it has, and gives how many of its own no longer occur.
    pub(super) fn mark(&self, entries: &mut [Entry]) -> usize {
        let mut unseen: BTreeSet<&str> = self.findings.iter().map(|known| &*known.fingerprint).collect();
        for entry in entries {
            entry.is_known = unseen.remove(&*entry.fingerprint) && !policy::is_fixed(entry.finding.diagnosis.rule);
        }
        unseen.len()
    }
}
