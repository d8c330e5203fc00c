//! The lines that do nothing with a value but print it.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node};
use rustc_hash::FxHashSet;

use super::nodes::{code_range, kind};
use super::tree::Tree;

/// Lua's, UnLua's and the engine's, by the last word of their names.
const PRINTERS: [&str; 7] = ["print", "UEPrint", "Log", "LogWarn", "LogError", "PrintString", "PrintText"];

impl Tree {
    pub fn printing_lines(&self) -> FxHashSet<u32> {
        let (mut printing, mut others) = (FxHashSet::default(), FxHashSet::default());
        for name in self.root().descendants().filter(|node| kind(node) == Kind::NameExpr) {
            let statement = name.ancestors().find(|node| node.parent().is_some_and(|it| kind(&it) == Kind::Block));
            let is_printed = statement.is_some_and(|statement| self.prints(&statement));
            if is_printed { &mut printing } else { &mut others }.insert(self.line_at(code_range(&name).start));
        }
        &printing - &others
    }

    fn prints(&self, statement: &Node) -> bool {
        let call = statement.first_child().filter(|_| kind(statement) == Kind::CallExprStat);
        let name = call.and_then(|call| self.name_of(&call.first_child()?));
        name.is_some_and(|name| PRINTERS.contains(&&*name))
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::tree::parsed;

    #[test]
    fn a_line_prints_if_all_that_it_names_is_printed() {
        let source = "print(a.b,\n  c)\nif a.b then print(1) end\nUnLua.Log('' .. a.b)\nx = a.b\nprint(f(function()\nreturn a end))";
        let mut lines = Vec::from_iter(parsed(source).printing_lines());
        lines.sort();
        assert_eq!(lines, [1, 2, 4, 6]);
    }
}
