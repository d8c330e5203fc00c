//! A frame or an asset that needs more than the project's settings allow it.

use super::rule::{Fault, Rule};
use crate::capture::{AssetId, Catalog, Saving, Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "over-budget",
    severity: Severity::Error,
    verb: "Passed",
    explanation: "Memory creeps up a commit at a time. A budget in tenure.toml makes the commit that goes too far \
                  the one that fails.",
};

fn passed(title: &str, what: String, key: &str, budget: String) -> Fault {
    RULE.diagnose(
        title,
        format!("{what}, over the budget of {budget} (budgets.{key})"),
        format!("use less, or raise budgets.{key}"),
    )
}

pub fn temp_bytes(bytes: u64, budget: u64) -> Fault {
    let what = format!("the temp buffer peaked at {} bytes", words::count(bytes));
    passed("Temp buffer over budget", what, "temp_bytes", words::count(budget)).about(Subject::TempBuffer)
}

pub fn resident_bytes(bytes: u64, budget: u64) -> Fault {
    let what = format!("{} bytes of assets were resident", words::count(bytes));
    passed("Assets over budget", what, "resident_bytes", words::count(budget))
}

pub fn live_handles(count: u64, budget: u64) -> Fault {
    passed(
        "Handles over budget",
        format!("{} handles were alive", words::count(count)),
        "live_handles",
        words::count(budget),
    )
}

pub struct HeavyLoad {
    /// From the asset to the heaviest thing under it, each with the bytes that it loads.
    pub chain: Vec<(AssetId, u64)>,
    /// The best reference to make soft.
    pub best: Option<Saving>,
    /// How many more assets are over their budgets than get a finding.
    pub untold: usize,
}

pub fn load(catalog: &Catalog, asset: AssetId, load: &HeavyLoad, key: &str, budget: u64) -> Fault {
    let bytes = load.chain.first().map_or(0, |(_, bytes)| *bytes);
    let what = format!("{} loads {} bytes", catalog[asset].name, words::count(bytes));
    let mut fault = passed("Load over budget", what, key, words::count(budget)).about(Subject::Asset(asset));
    if load.chain.len() > 1 {
        let link =
            |(asset, bytes): &(AssetId, u64)| format!("{} ({})", catalog[*asset].leaf(), words::file_size(*bytes));
        fault.message += &format!(": {}", Vec::from_iter(load.chain.iter().map(link)).join(" -> "));
    }
    if let Some(Saving { edge: (from, to), bytes, .. }) = load.best {
        let (from, to, size) = (&catalog[from].name, &catalog[to].name, words::file_size(bytes));
        fault.help = format!("make the reference from {from} to {to} soft, which saves {size}, or raise budgets.{key}");
    }
    if load.untold > 0 {
        fault.help += &format!("; lighter assets that are over too: {}", words::count(load.untold as u64));
    }
    fault
}

pub fn no_such_asset(name: &str, nearest: Option<&str>) -> Fault {
    let help =
        nearest.map_or("correct the path, or take its budget away".to_owned(), |it| format!("did you mean {it}?"));
    RULE.diagnose("Budget for no asset", format!("budgets.loads names {name}, and the project has no such asset"), help)
}
