//! A name that names nothing.

use super::rule::{Fault, Rule};
use crate::capture::{AssetId, Catalog, Presence, Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "missing-asset",
    severity: Severity::Error,
    verb: "Requested",
    explanation: "Names and paths are plain strings that nothing checks until the line runs. Stingray then asserts, \
        and Unreal quietly gives nothing.",
};

/// `placed_by` is the level that names the resource, if a script did not.
pub fn requested(kind: &str, name: &str, nearest: Option<&str>, placed_by: Option<&str>) -> Fault {
    let mut message = match name {
        "" => format!("the name of the {kind} is empty"),
        _ => format!("the project has no {kind} \"{name}\""),
    };
    if let Some(level) = placed_by {
        message += &format!(", which level \"{level}\" places");
    }
    let help = match nearest {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => format!("name a .{kind} file by its path from the project's root, without the extension"),
    };
    RULE.diagnose(format!("Missing {kind}"), message, help)
}

/// An Unreal path.
pub fn path(path: &str, asset: AssetId, nearest: Option<&str>) -> Fault {
    let (message, help) = match (path, nearest) {
        ("", _) => ("the path is empty".to_owned(), "test IsNull before you load a soft reference".to_owned()),
        (_, Some(nearest)) => (format!("there is no asset {path}"), format!("did you mean {nearest}?")),
        (_, None) => (
            format!("there is no asset {path}"),
            "Content/A/B.uasset is /Game/A/B; describe what is not at hand in assets.sjson".to_owned(),
        ),
    };
    RULE.diagnose("Missing asset", message, help).about(Subject::Asset(asset))
}

pub fn unreadable(path: &str, asset: AssetId, reason: &str) -> Fault {
    RULE.diagnose(
        "Unreadable asset",
        format!("{path} cannot be loaded: {reason}"),
        "restore the file, or describe the asset in assets.sjson",
    )
    .about(Subject::Asset(asset))
}

/// What a load refers to hard, and does not get.
pub fn parts(catalog: &Catalog, root: AssetId, absent: &[AssetId]) -> Fault {
    const MOST_NAMED: usize = 12;
    let describe = |asset: &AssetId| {
        let (record, referrer) = (&catalog[*asset], catalog.referrers(*asset).find(|(_, it)| it.is_hard));
        let state = if record.presence == Presence::Missing { "missing" } else { "unreadable" };
        format!("{} ({state}, for {})", record.name, catalog[referrer.map_or(root, |(it, _)| it)].leaf())
    };
    let more = (absent.len() > MOST_NAMED).then(|| format!("and {} more", absent.len() - MOST_NAMED));
    let list = Vec::from_iter(absent.iter().take(MOST_NAMED).map(describe).chain(more)).join(", ");
    let count = words::plural(absent.len() as u64, "asset");
    RULE.diagnose(
        format!("Loaded without {count}"),
        format!("{} loads without {count}: {list}", catalog[root].name),
        "restore the files, or describe them in assets.sjson; until then the sizes are too low",
    )
    .about(Subject::Asset(root))
}
