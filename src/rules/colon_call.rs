//! Colon syntax where there is no `self`.

use super::rule::{Fault, Rule};
use crate::capture::Severity;
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "colon-call",
    severity: Severity::Error,
    verb: "Called",
    explanation: "Only full userdata (worlds, raycasts and boxes) have methods. Light userdata has no table of \
        its own to find them in, and a singleton's functions take no self.",
};

/// `unit:set_name("x")`
pub fn on_light_userdata(type_name: &str, function: &str) -> Fault {
    let variable = match type_name {
        "ResourcePackage" => "pack".to_owned(),
        "Vector3" | "Quaternion" | "Matrix4x4" => type_name[..1].to_lowercase(),
        _ => type_name.to_lowercase(),
    };
    let spelling = format!("{type_name}.{function}({variable}, ...)");
    RULE.diagnose(
        format!("Colon call on {}", words::with_article(type_name)),
        format!("{type_name} is light userdata and has no methods: write {spelling}"),
        format!("call the function in the {type_name} table, and pass the {type_name} first"),
    )
    .example(spelling)
}

/// `Mouse:pressed(0)`
pub fn on_table(table: &str, function: &str) -> Fault {
    let spelling = format!("{table}.{function}(...)");
    RULE.diagnose(
        format!("Colon call on {table}"),
        format!("{table}:{function} passes the {table} table as the first argument: write {spelling}"),
        "call it with a dot",
    )
    .example(spelling)
}
