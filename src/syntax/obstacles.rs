//! Says what must have stood in the way of a line that did not run, when the code before it did.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node};
use rustc_hash::FxHashMap;

use super::nodes::kind;
use super::tree::Tree;

impl Tree {
    fn line_of(&self, node: &Node) -> u32 {
        self.line_at(node.text_range().start().into())
    }

    fn way_into(&self, owner: &Node) -> Option<String> {
        let line = self.line_of(owner);
        match kind(owner) {
            Kind::ClosureExpr => Some("nothing called this function".to_owned()),
            Kind::IfStat | Kind::ElseIfClauseStat => Some(format!("the condition on line {line} was never true")),
            Kind::WhileStat | Kind::ForStat | Kind::ForRangeStat => {
                Some(format!("the loop on line {line} never went round"))
            }
            _ => None,
        }
    }

    fn obstacle(&self, node: &Node) -> Option<String> {
        let parent = node.parent()?;
        match kind(node) {
            Kind::ElseClauseStat | Kind::ElseIfClauseStat => Some("a condition above was always true".to_owned()),
            _ if kind(&parent) != Kind::Block => None,
            _ => match std::iter::successors(node.prev_sibling(), Node::prev_sibling)
                .find(|it| kind(it) != Kind::Comment)
            {
                Some(before) => Some(format!("nothing got past the statement on line {}", self.line_of(&before))),
                None => self.way_into(&parent.parent()?),
            },
        }
    }

    /// By the line on which a statement or a clause starts.
    pub fn obstacles(&self) -> FxHashMap<u32, String> {
        let mut by_line = FxHashMap::default();
        for node in self.root().descendants().filter(|node| kind(node) != Kind::Comment) {
            if let Some(obstacle) = self.obstacle(&node) {
                by_line.entry(self.line_of(&node)).or_insert(obstacle);
            }
        }
        by_line
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::tree::parsed;

    #[test]
    fn each_way_into_a_line_has_its_obstacle() {
        let source = "function f()\n-- note\nif a then\nreturn\nelse\nb()\nend\nwhile c do\nd()\nend\nend";
        let obstacles = parsed(source).obstacles();
        assert_eq!(
            [3, 4, 5, 8, 9].map(|line| &*obstacles[&line]),
            [
                "nothing called this function",
                "the condition on line 3 was never true",
                "a condition above was always true",
                "nothing got past the statement on line 3",
                "the loop on line 8 never went round",
            ]
        );
    }
}
