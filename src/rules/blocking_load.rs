//! A frame that stood still to wait for the disk.

use super::rule::{Fault, Rule};
use crate::capture::{AssetId, Moment, Role, Severity, SizeSource, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "blocking-load",
    severity: Severity::Warning,
    verb: "Waited",
    explanation: "Loading an asset synchronously, or flushing a package that has not loaded yet, stops the game until \
        the disk is done. During boot that is expected; later it is a hitch that players see.",
};

pub fn stalled(package: &str, asset: AssetId, stall_ms: f64, size_source: SizeSource, requested: Moment) -> Fault {
    let stall = words::duration_ms(stall_ms);
    let assumed = if size_source == SizeSource::Unknown { " (assumed: its size is unknown)" } else { "" };
    RULE.diagnose(
        format!("Blocking load, {stall}"),
        format!("flushing \"{package}\" stalled the frame for {stall}{assumed}"),
        "load it earlier, and flush only once has_loaded is true",
    )
    .example("if ResourcePackage.has_loaded(pack) then\n  ResourcePackage.flush(pack)\nend")
    .step(Role::Requested, requested, "")
    .about(Subject::Asset(asset))
}

/// An Unreal asset.
pub fn loaded(path: &str, asset: AssetId, stall_ms: f64) -> Fault {
    let stall = words::duration_ms(stall_ms);
    RULE.diagnose(
        format!("Blocking load, {stall}"),
        format!("loading {path} stalled the frame for {stall}"),
        "request it earlier with LoadAssetList, and use it in the callback",
    )
    .example("manager:LoadAssetList({ soft }, function()\n  body.Mesh = soft:Get()\nend)")
    .about(Subject::Asset(asset))
}
