//! Hands the operands of comparisons, and the keys of look-ups, to functions in the table that probes read. So a search
//! sees what its made-up values are held against. Each function gives its first argument back.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};

use super::nodes::{arguments, kind, own_token, own_tokens};
use super::tree::Tree;

/// An expression, the function to give it to, and any further argument.
pub struct Trace {
    pub operand: Node,
    pub function: &'static str,
    pub more: Option<String>,
}

fn trace(operand: Node, function: &'static str) -> Trace {
    Trace { operand, function, more: None }
}

fn last_part(node: &Node) -> Option<Node> {
    node.children().filter(|child| kind(child) != Kind::Comment).last()
}

/// A name, or a field of one. Reading it twice does no more than reading it once.
fn is_plain(node: &Node) -> bool {
    let is_a_field = kind(node) == Kind::IndexExpr && own_token(node, LuaTokenKind::TkDot).is_some();
    kind(node) == Kind::NameExpr || is_a_field && node.first_child().is_some_and(|owner| is_plain(&owner))
}

impl Tree {
    fn comparison(&self, node: &Node) -> Option<Vec<Trace>> {
        let (left, right) = (node.first_child()?, last_part(node)?);
        let is_a_type = kind(&left) == Kind::CallExpr && self.name_of(&left.first_child()?).as_deref() == Some("type");
        match own_tokens(node).next()?.text() {
            "==" | "~=" if own_token(&right, LuaTokenKind::TkNil).is_some() => None,
            "==" | "~=" if is_a_type => Some(vec![trace(arguments(&left).next()?, "left"), trace(right, "type")]),
            "==" | "~=" => Some(vec![trace(left, "left"), trace(right, "equal")]),
            "<" | ">" | "<=" | ">=" => Some(vec![trace(left, "number"), trace(right, "number")]),
            _ => None,
        }
    }

    fn look_up(&self, node: &Node) -> Option<Vec<Trace>> {
        own_token(node, LuaTokenKind::TkLeftBracket)?;
        let (table, key) = (node.first_child().filter(is_plain)?, last_part(node)?);
        let more = Some(self.spelling(&table));
        (kind(&key) != Kind::LiteralExpr).then(|| vec![Trace { operand: key, function: "key", more }])
    }

    /// The outer ones come first.
    pub(super) fn traces(&self) -> Vec<Trace> {
        let of_node = |node: Node| match kind(&node) {
            Kind::BinaryExpr => self.comparison(&node),
            Kind::IndexExpr => self.look_up(&node),
            _ => None,
        };
        self.root().descendants().filter_map(of_node).flatten().collect()
    }
}
