//! The values that would make a difference at one place where a script uses a variable.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node};

use super::nodes::{is_first_child, kind, operation, parent_of_kind};
use super::tree::Tree;

const COMPARISONS: [&str; 6] = ["==", "~=", "<", ">", "<=", ">="];

#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    /// It is compared with this string.
    Word(String),
    /// It is compared with this number.
    Number(f64),
    /// It is a key into the table of this name.
    KeyOf(String),
    /// It is the first argument of a function in the table of this name.
    PassedTo(String),
    /// Only its truth is asked, or whether it is nil.
    Tested,
}

fn is_tested(value: &Node) -> bool {
    let Some(parent) = value.parent() else { return false };
    match kind(&parent) {
        Kind::IfStat | Kind::ElseIfClauseStat | Kind::WhileStat | Kind::RepeatStat => true,
        Kind::ParenExpr => is_tested(&parent),
        _ if operation(value, &["not"]).is_some() => true,
        _ if operation(value, &["and"]).is_some() && is_first_child(value) => true,
        _ => operation(value, &["and", "or"]).is_some() && is_tested(&parent),
    }
}

impl Tree {
    pub(super) fn clue(&self, value: &Node) -> Option<Clue> {
        if let Some(comparison) = operation(value, &COMPARISONS) {
            let literal = comparison.children().find(|side| kind(side) == Kind::LiteralExpr)?;
            if self.spelling(&literal) == "nil" {
                return Some(Clue::Tested);
            }
            let number = || self.spelling(&literal).parse().ok().map(Clue::Number);
            self.string_in(&literal).map(Clue::Word).or_else(number)
        } else if let Some(index) = parent_of_kind(value, Kind::IndexExpr).filter(|_| !is_first_child(value)) {
            self.name_of(&index.first_child()?).map(Clue::KeyOf)
        } else if let Some(list) = parent_of_kind(value, Kind::CallArgList).filter(|_| is_first_child(value)) {
            self.name_of(&list.prev_sibling()?.first_child()?).map(Clue::PassedTo)
        } else {
            is_tested(value).then_some(Clue::Tested)
        }
    }
}
