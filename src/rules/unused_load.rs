//! Assets that hard references loaded, and that nothing then touched.

use super::rule::{Fault, Rule};
use crate::capture::{AssetId, Footprint, Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "unused-load",
    severity: Severity::Note,
    verb: "Requested",
    explanation: "A hard reference loads its target with its owner, and so on all the way down, whether or not it \
        is ever used. A soft one costs nothing until it is asked for.",
};

pub fn loaded(owner: &str, asset: AssetId, unused: Footprint) -> Fault {
    let (count, bytes) =
        (words::plural(unused.assets, "asset"), words::file_size(unused.memory_bytes + unused.gpu_bytes));
    RULE.diagnose(
        format!("{count} never used"),
        format!("the hard references of {owner} loaded {count} that no script touched: soft ones would save {bytes}"),
        "make them soft references, and load the one that is needed when it is needed",
    )
    .example(
        "local hat = npc.Hats[choice] -- soft\nmanager:LoadAssetList({ hat }, function()\n  npc.Worn = hat:Get()\nend)",
    )
    .about(Subject::Asset(asset))
}
