//! A script's functions, and what each is called. Lua itself knows only what the caller called it.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};

use super::nodes::{child_of_kind, kind, own_token, own_tokens, parent_of_kind, sides};
use super::tree::Tree;

pub const ANONYMOUS: &str = "anonymous function";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub name: String,
    /// That of the word `function`.
    pub line: u32,
    /// That of its opening bracket. Lua says that it is defined on this line or on the one above.
    pub parameters_line: u32,
    pub last_line: u32,
}

impl Tree {
    /// In the order in which they begin.
    pub fn functions(&self) -> Vec<Function> {
        self.root().descendants().filter_map(|node| self.function(&node)).collect()
    }

    /// Gives nothing for `x -> x + 1`, which has no statements.
    pub(super) fn function(&self, closure: &Node) -> Option<Function> {
        let end = (kind(closure) == Kind::ClosureExpr).then(|| own_token(closure, LuaTokenKind::TkEnd))??;
        let statement = closure.parent().filter(|it| matches!(kind(it), Kind::FuncStat | Kind::LocalFuncStat));
        let keyword = own_token(statement.as_ref().unwrap_or(closure), LuaTokenKind::TkFunction);
        let bracket = child_of_kind(closure, Kind::ParamList).and_then(|list| own_tokens(&list).next());
        let line = self.first_line(&keyword.or_else(|| own_tokens(closure).next())?);
        Some(Function {
            name: self.name_given_to(closure).unwrap_or_else(|| ANONYMOUS.to_owned()),
            line,
            parameters_line: bracket.map_or(line, |bracket| self.first_line(&bracket)),
            last_line: self.first_line(&end),
        })
    }

    fn name_given_to(&self, closure: &Node) -> Option<String> {
        let parent = closure.parent()?;
        let target = match kind(&parent) {
            Kind::FuncStat | Kind::LocalFuncStat => parent.first_child()?,
            Kind::LocalStat | Kind::AssignStat => {
                let (targets, values) = sides(&parent);
                targets.into_iter().zip(values).find(|(_, value)| value == closure)?.0
            }
            _ => return self.name_of(&parent_of_kind(closure, Kind::TableFieldAssign)?),
        };
        match kind(&target) {
            Kind::LocalName => self.name_of(&target),
            _ => Some(self.spelling(&target)),
        }
    }
}

/// The one that Lua says is defined between these lines.
pub fn defined_at(functions: &[Function], first_line: u32, last_line: u32) -> Option<&Function> {
    let begun = &functions[..functions.partition_point(|function| function.line <= first_line)];
    let candidates = begun.iter().rev().take_while(|function| function.parameters_line >= first_line);
    candidates.filter(|function| function.last_line == last_line).last()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    #[test]
    fn a_function_is_named_after_what_it_is_stored_in() {
        for (source, name) in [
            ("function a.b:c() end", "a.b:c"),
            ("local function größe() end", "größe"),
            ("local a, b = 1, function() end", "b"),
            ("a . b = -- function old()\n function\n() end", "a.b"),
            ("rows[1].draw = function() end", "rows[1].draw"),
            ("t = { draw = function() end }", "draw"),
            ("t = { ['draw'] = function() end }", "draw"),
            ("add('the function of', function() end)", ANONYMOUS),
        ] {
            assert_eq!(Vec::from_iter(parsed(source).functions().into_iter().map(|it| it.name)), [name]);
        }
    }

    #[test]
    fn functions_that_begin_on_one_line_are_told_apart_by_their_ends() {
        let functions = parsed("a = function() b = function() end\nend\nc = function\n() end").functions();
        let name = |first, last| defined_at(&functions, first, last).map(|function| &*function.name);
        assert_eq!([name(1, 2), name(1, 1), name(4, 4), name(2, 2)], [Some("a"), Some("b"), Some("c"), None]);
    }
}
