//! A resource that exists, asked for while no flushed package holds it.

use super::rule::{Fault, Rule};
use crate::capture::{AssetId, Moment, Role, Severity, Subject};

pub const RULE: Rule = Rule {
    id: "not-loaded",
    severity: Severity::Error,
    verb: "Spawned",
    explanation: "A resource can be used only after a package that holds it was loaded and flushed. With \
        autoload on, or on a fast disk, the mistake stays hidden until the game ships.",
};

/// How far the most promising package that holds the resource has come.
pub enum Holder {
    None,
    NeverLoaded(String),
    Loading(String, AssetId, Moment),
    NotFlushed(String, AssetId, Moment),
    Unloaded(String, AssetId, Moment),
}

pub fn spawned(kind: &str, name: &str, holder: Holder) -> Fault {
    let diagnose = |cause: String, help: &str| {
        RULE.diagnose(format!("{name} not loaded"), format!("{kind} \"{name}\" is not loaded: {cause}"), help)
    };
    let wait = "if ResourcePackage.has_loaded(pack) then\n  ResourcePackage.flush(pack)\n  -- spawn here\nend";
    match holder {
        Holder::None => diagnose("no package holds it".to_owned(), "list it in a .package file, and load that package"),
        Holder::NeverLoaded(package) => {
            diagnose(format!("\"{package}\" holds it, but was never loaded"), "load and flush that package first")
                .example(format!(
                    "local pack = Application.resource_package({package:?})\nResourcePackage.load(pack)\n{wait}"
                ))
        }
        Holder::Loading(package, asset, requested) => {
            diagnose(format!("\"{package}\" is still loading"), "wait for has_loaded, then flush the package")
                .example(wait)
                .step(Role::Requested, requested, "")
                .about(Subject::Asset(asset))
        }
        Holder::NotFlushed(package, asset, requested) => {
            diagnose(format!("\"{package}\" has loaded, but was not flushed"), "flush the package before using it")
                .example(wait)
                .step(Role::Requested, requested, "")
                .about(Subject::Asset(asset))
        }
        Holder::Unloaded(package, asset, unloaded) => diagnose(
            format!("\"{package}\" was unloaded in frame {}", unloaded.frame),
            "keep the package loaded, or load it again",
        )
        .step(Role::Ended, unloaded, "the package was unloaded")
        .about(Subject::Asset(asset)),
    }
}
