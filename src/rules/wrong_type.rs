//! An argument that the function cannot take.

use super::rule::{Fault, Rule};
use crate::capture::{HandleId, HandleKind, Moment, Role, Severity, Subject};
use crate::text::words;

pub const RULE: Rule = Rule {
    id: "wrong-type",
    severity: Severity::Error,
    verb: "Called",
    explanation: "To Lua every handle and temporary is just \"userdata\". A development build checks some of \
        them; a release build reads the memory as if it were the right type.",
};

/// `place` is "argument 2 of Unit.set_local_position"; `got` is the name of a type.
pub fn argument(place: &str, expected: &str, got: &str) -> Fault {
    let help = if got.strip_suffix("Box").is_some_and(|inner| expected.contains(inner)) {
        format!("take the value out of the {got} with :unbox()")
    } else if (expected, got) == ("Actor", "Unit") {
        "get one of the unit's actors with Unit.actor(unit, index)".to_owned()
    } else if (expected, got) == ("Unit", "Actor") {
        "get the actor's unit with Actor.unit(actor)".to_owned()
    } else if (expected, got) == ("PhysicsWorld", "World") {
        "get it with World.physics_world(world)".to_owned()
    } else if expected.starts_with('F') && got == "table" {
        format!("make one with UE.{expected}(), and set its fields")
    } else if got == "nil" {
        "check for a missing argument, a misspelt name, or a dot where a colon belongs".to_owned()
    } else {
        format!("pass {}", words::with_article(expected))
    };
    let got_text = if got == "nil" { got.to_owned() } else { words::with_article(got) };
    let message = format!("{place} must be {}, but is {got_text}", words::with_article(expected));
    RULE.diagnose(format!("{got} for {expected}"), message, help)
}

/// An argument of the right type that makes no sense here.
pub fn value(title: &str, message: String, help: impl Into<String>) -> Fault {
    RULE.diagnose(title, message, help)
}

pub fn soft_target(pointer: &str, path: &str, class: &str) -> Fault {
    RULE.diagnose(
        "Soft pointer to another class",
        format!("this {pointer} gives nil, since {path} is {}", words::with_article(class)),
        "give it the path of an asset of its class, or declare it with a class that they share",
    )
}

pub fn other_world(id: HandleId, kind: HandleKind, made: Moment) -> Fault {
    let name = kind.name();
    RULE.diagnose(
        format!("{name} of another world"),
        format!("the {name} belongs to another world"),
        format!("pass the world it was made in: {name}.world gives it"),
    )
    .step(Role::Made, made, "in another world")
    .about(Subject::Handle(id))
}

pub fn rewind(bytes: f64, used_bytes: u32) -> Fault {
    let cause = match bytes > f64::from(used_bytes) {
        true => format!("only {used_bytes} bytes are in use"),
        false => "no temporary starts there".to_owned(),
    };
    RULE.diagnose(
        "Bad rewind",
        format!("the temp buffer cannot be rewound to byte {bytes}: {cause}"),
        "pass a mark taken earlier in this frame, from the matching function, and restore inner marks before outer ones",
    )
    .example("local mark = Script.temp_byte_count()\n-- make temporaries\nScript.set_temp_byte_count(mark)")
    .about(Subject::TempBuffer)
}

/// `column` counts the characters of `text` from 1.
pub fn declaration(subject: &str, text: &str, column: usize, cause: &str, help: String) -> Fault {
    let shown = &text[..text.floor_char_boundary(300)];
    RULE.diagnose("Bad declaration", format!("in {subject} {shown:?}, at column {column}: {cause}"), help)
}

/// `known` are the fields and methods that the type has.
pub fn member<'a>(type_name: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Fault {
    let help = match words::nearest(name, known.clone()) {
        Some(nearest) => format!("did you mean {nearest}?"),
        None => format!("it has {}", known.take(40).collect::<Vec<_>>().join(", ")),
    };
    RULE.diagnose(format!("No such field on {type_name}"), format!("{type_name} has no field or method {name}"), help)
}
