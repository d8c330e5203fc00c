//! Which statements each line has a part of.
//!
//! Lua tells only the line that is running. Asking about its statements, and not about its text, gives the same
//! answer however those are spread over lines.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};

use super::nodes::{kind, own_tokens};
use super::tree::Tree;

/// Its place among the file's statements, in the order in which they begin. An `elseif` is one too.
pub type Statement = u32;

pub struct Statements {
    /// Sorted, and so by line.
    parts: Vec<(u32, Statement)>,
}

impl Tree {
    /// Each node, with the innermost statement that it is in.
    pub(super) fn nodes_by_statement(&self) -> impl Iterator<Item = (Statement, Node)> + use<> {
        let (mut open, mut begun) = (Vec::new(), 0);
        self.root().descendants().map(move |node| {
            let range = node.text_range();
            while open.pop_if(|(_, end)| *end <= range.start()).is_some() {}
            let is_in_a_body = node.parent().is_some_and(|parent| kind(&parent) == Kind::Block);
            if is_in_a_body && kind(&node) != Kind::EmptyStat || kind(&node) == Kind::ElseIfClauseStat {
                begun += 1;
                open.push((begun, range.end()));
            }
            (open.last().map_or(0, |(statement, _)| *statement), node)
        })
    }
}

impl Statements {
    pub fn of(tree: &Tree) -> Self {
        let mut parts = Vec::new();
        for (statement, node) in tree.nodes_by_statement() {
            for token in own_tokens(&node) {
                use LuaTokenKind::{TkElse, TkEnd, TkSemicolon};
                if !matches!(token.kind().to_token(), TkEnd | TkElse | TkSemicolon) {
                    parts.extend([(tree.first_line(&token), statement), (tree.last_line(&token), statement)]);
                }
            }
        }
        parts.sort_unstable();
        parts.dedup();
        Self { parts }
    }

    /// In their order.
    pub fn on_line(&self, line: u32) -> impl Iterator<Item = Statement> {
        let from_here = &self.parts[self.parts.partition_point(|(other, _)| *other < line)..];
        from_here.iter().take_while(move |(other, _)| *other == line).map(|(_, statement)| *statement)
    }

    /// Whether a statement of the later line is one of the earlier line's, or among the `most` after it.
    pub fn follows_within(&self, earlier: u32, later: u32, most: u32) -> bool {
        self.on_line(earlier).any(|first| self.on_line(later).any(|then| (first..=first + most).contains(&then)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    #[test]
    fn distance_is_counted_in_statements() {
        let statements = Statements::of(&parsed("a(\n1)\n\n-- note\n\n\nb()\nc() d()\ne()"));
        assert!(statements.follows_within(2, 1, 0) && statements.follows_within(1, 7, 1));
        assert!(!statements.follows_within(1, 9, 3) && !statements.follows_within(7, 1, 3));
    }
}
