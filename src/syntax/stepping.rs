//! Where a debugger stands in a script, and what each statement may store.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};
use rustc_hash::FxHashMap;

use super::nodes::{kind, own_tokens, sides};
use super::tree::Tree;

/// The functions of Lua that put an argument in a table.
const INSERTERS: [&str; 2] = ["insert", "rawset"];

/// Where the statements that begin on one line may put a value.
#[derive(Debug, Default, PartialEq)]
pub struct Stores {
    pub variables: Vec<String>,
    pub in_a_table: bool,
    pub in_a_closure: bool,
    pub in_script_data: bool,
}

/// A statement goes by the line on which it begins.
#[derive(Default)]
pub struct Stepping {
    /// By each line that has a part of one.
    statements: FxHashMap<u32, u32>,
    stores: FxHashMap<u32, Stores>,
}

impl Stepping {
    pub fn of(tree: &Tree) -> Self {
        let (mut stepping, mut first_lines) = (Self::default(), FxHashMap::default());
        for (statement, node) in tree.nodes_by_statement() {
            for token in own_tokens(&node) {
                let (first, line) = (first_lines.entry(statement), tree.first_line(&token));
                let first = first.or_insert(line);
                *first = line.min(*first);
            }
        }
        for (statement, node) in tree.nodes_by_statement() {
            let Some(&first) = first_lines.get(&statement) else { continue };
            for token in own_tokens(&node) {
                use LuaTokenKind::{TkElse, TkEnd, TkSemicolon, TkUntil};
                let line = tree.first_line(&token);
                match token.kind().to_token() {
                    TkEnd | TkElse | TkSemicolon if kind(&node) != Kind::ClosureExpr => {}
                    TkUntil => drop(stepping.statements.insert(line, line)),
                    _ if line == first => drop(stepping.statements.insert(line, line)),
                    _ => drop(stepping.statements.entry(line).or_insert(first)),
                }
            }
            note_stores(tree, &node, stepping.stores.entry(first).or_default());
        }
        stepping.stores.retain(|_, stores| *stores != Stores::default());
        stepping
    }

    /// Gives nothing for a line that only closes a block, or has no code.
    pub fn statement_on(&self, line: u32) -> Option<u32> {
        self.statements.get(&line).copied()
    }

    pub fn stores(&self, statement: u32) -> Option<&Stores> {
        self.stores.get(&statement)
    }
}

fn note_stores(tree: &Tree, node: &Node, stores: &mut Stores) {
    match kind(node) {
        Kind::LocalStat | Kind::AssignStat => {
            for target in sides(node).0 {
                match kind(&target) {
                    Kind::IndexExpr => stores.in_a_table = true,
                    _ => stores.variables.extend(tree.name_of(&target)),
                }
            }
        }
        Kind::TableFieldAssign | Kind::TableFieldValue => stores.in_a_table = true,
        Kind::ClosureExpr => stores.in_a_closure = true,
        Kind::CallExpr => {
            let callee = node.first_child().and_then(|callee| tree.name_of(&callee)).unwrap_or_default();
            stores.in_a_table |= INSERTERS.contains(&&*callee);
            stores.in_script_data |= callee == "set_data";
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    #[test]
    fn each_line_leads_to_the_first_line_of_its_statement() {
        let source = "if a then\nf(1,\n2)\nelse\n\ng(function()\nh()\nend)\nend\nrepeat\nuntil b";
        let stepping = Stepping::of(&parsed(source));
        let statements: Vec<u32> = (1..=11).map(|line| stepping.statement_on(line).unwrap_or(0)).collect();
        assert_eq!(statements, [1, 2, 2, 0, 0, 6, 7, 6, 0, 10, 11]);
    }

    #[test]
    fn a_statement_says_where_it_may_store() {
        let stepping = Stepping::of(&parsed("local a, b = 1\nt.x = a\nf(a)\ntable.insert(t,\na)\nc = { a }"));
        assert_eq!(stepping.stores(1).unwrap().variables, ["a", "b"]);
        assert!(stepping.stores(3).is_none() && !stepping.stores(1).unwrap().in_a_table);
        assert!([2, 4, 6].iter().all(|line| stepping.stores(*line).unwrap().in_a_table));
    }
}
