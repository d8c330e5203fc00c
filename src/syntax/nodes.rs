//! Small questions about single nodes, which the larger ones share.

use std::ops::Range;

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaSyntaxToken, LuaTokenKind};

use super::tokens::Token;
use super::tree::{Tree, class_of};

/// The parser has more kinds of calls, indexes and tables than matter here.
pub fn kind(node: &Node) -> Kind {
    match node.kind().to_syntax() {
        Kind::RequireCallExpr
        | Kind::ErrorCallExpr
        | Kind::AssertCallExpr
        | Kind::TypeCallExpr
        | Kind::SetmetatableCallExpr => Kind::CallExpr,
        Kind::SafeIndexExpr => Kind::IndexExpr,
        Kind::ConstStat => Kind::LocalStat,
        other => other,
    }
}

pub fn parent_of_kind(node: &Node, wanted: Kind) -> Option<Node> {
    node.parent().filter(|parent| kind(parent) == wanted)
}

pub fn child_of_kind(node: &Node, wanted: Kind) -> Option<Node> {
    node.children().find(|child| kind(child) == wanted)
}

/// Its own, and not those of its children.
pub fn own_tokens(node: &Node) -> impl Iterator<Item = LuaSyntaxToken> + use<> {
    let tokens = node.children_with_tokens().filter_map(|element| element.into_token());
    tokens.filter(|token| class_of(token).is_code())
}

pub fn own_token(node: &Node, wanted: LuaTokenKind) -> Option<LuaSyntaxToken> {
    own_tokens(node).find(|token| token.kind().to_token() == wanted)
}

/// A node's own range takes in the comments that follow it.
pub fn code_range(node: &Node) -> Range<usize> {
    let tokens = node.descendants_with_tokens().filter_map(|element| element.into_token());
    let code = tokens.filter(|token| class_of(token).is_code()).map(|token| token.text_range());
    code.reduce(|all, next| all.cover(next)).unwrap_or(node.text_range()).into()
}

pub fn is_first_child(node: &Node) -> bool {
    node.prev_sibling().is_none()
}

/// The operation, if the node is an operand of one of these operators.
pub fn operation(operand: &Node, operators: &[&str]) -> Option<Node> {
    let parent = operand.parent().filter(|parent| matches!(kind(parent), Kind::BinaryExpr | Kind::UnaryExpr))?;
    operators.contains(&own_tokens(&parent).next()?.text()).then_some(parent)
}

/// The call, if the node is what it calls.
pub fn call_of(node: &Node) -> Option<Node> {
    parent_of_kind(node, Kind::CallExpr).filter(|_| is_first_child(node))
}

pub fn arguments(call: &Node) -> impl Iterator<Item = Node> + use<> {
    child_of_kind(call, Kind::CallArgList).into_iter().flat_map(|list| list.children())
}

/// The targets and the values of an assignment or a `local`.
pub fn sides(statement: &Node) -> (Vec<Node>, Vec<Node>) {
    let is_operator = |token: &LuaSyntaxToken| token.text().ends_with('=');
    let operator = own_tokens(statement).find(is_operator).map(|token| token.text_range().start());
    statement.children().partition(|child| operator.is_none_or(|operator| child.text_range().start() < operator))
}

impl Tree {
    /// What is between a literal's quotes, with any escapes as they are written.
    pub(super) fn string_in(&self, node: &Node) -> Option<String> {
        let token = own_token(node, LuaTokenKind::TkString).filter(|_| kind(node) == Kind::LiteralExpr)?;
        Some(self.text(&token).trim_matches(['"', '\'']).to_owned())
    }

    /// A variable's name, the last field of `a.b` or `a["b"]`, or the key of a field in a table.
    pub(super) fn name_of(&self, node: &Node) -> Option<String> {
        let written = || Some(self.text(&own_tokens(node).find(|token| class_of(token) == Token::Name)?).into_owned());
        match kind(node) {
            Kind::NameExpr | Kind::LocalName | Kind::ParamName => written(),
            Kind::IndexExpr => written().or_else(|| self.string_in(&node.children().nth(1)?)),
            Kind::TableFieldAssign => written().or_else(|| self.string_in(&node.first_child()?)),
            _ => None,
        }
    }

    /// Those that are tokens of its own, as the variables of a loop are.
    pub(super) fn own_names(&self, node: &Node) -> Vec<String> {
        let names = own_tokens(node).filter(|token| class_of(token) == Token::Name);
        names.map(|token| self.text(&token).into_owned()).collect()
    }

    /// Its code, without space or comments.
    pub(super) fn spelling(&self, node: &Node) -> String {
        let tokens = node.descendants_with_tokens().filter_map(|element| element.into_token());
        tokens.filter(|token| class_of(token).is_code()).map(|token| self.text(&token)).collect()
    }
}
