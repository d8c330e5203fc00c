//! What each line does with the parameters of the functions around it, by their own names or by a local's.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};
use rustc_hash::FxHashMap;

use super::nodes::{call_of, child_of_kind, code_range, is_first_child, kind, own_token, parent_of_kind, sides};
use super::tree::Tree;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ParameterUse {
    Reads(String),
    Writes(String),
    /// As this argument of a call, from 0. What a method is called on is the first.
    Passes(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParameterId {
    /// The line on which its function ends.
    pub last_line: u32,
    /// From 0.
    pub place: usize,
}

pub type ParameterUses = FxHashMap<(u32, ParameterUse), ParameterId>;

fn has_colon(index: &Node) -> bool {
    kind(index) == Kind::IndexExpr && own_token(index, LuaTokenKind::TkColon).is_some()
}

impl Tree {
    pub fn parameter_uses(&self) -> ParameterUses {
        let names = self.root().descendants().filter(|node| kind(node) == Kind::NameExpr);
        let entry = |name: Node| {
            Some(((self.line_at(code_range(&name).start), self.use_of(&name)?), self.parameter_behind(&name)?))
        };
        names.filter_map(entry).collect()
    }

    fn use_of(&self, name: &Node) -> Option<ParameterUse> {
        if let Some(list) = parent_of_kind(name, Kind::CallArgList) {
            let is_a_method = list.prev_sibling().is_some_and(|callee| has_colon(&callee));
            return Some(ParameterUse::Passes(list.children().position(|it| it == *name)? + usize::from(is_a_method)));
        }
        let index = parent_of_kind(name, Kind::IndexExpr).filter(|_| is_first_child(name))?;
        if has_colon(&index) && call_of(&index).is_some() {
            return Some(ParameterUse::Passes(0));
        }
        let is_written = parent_of_kind(&index, Kind::AssignStat).is_some_and(|it| sides(&it).0.contains(&index));
        self.name_of(&index).map(if is_written { ParameterUse::Writes } else { ParameterUse::Reads })
    }

    /// Gives nothing for a variable that is ever given another value.
    fn parameter_behind(&self, variable: &Node) -> Option<ParameterId> {
        let name = self.name_of(variable)?;
        let has_the_name = |node: &Node| kind(node) != Kind::IndexExpr && self.name_of(node).as_ref() == Some(&name);
        let is_assigned_in = |scope: &Node| {
            scope.descendants().any(|it| kind(&it) == Kind::AssignStat && sides(&it).0.iter().any(has_the_name))
        };
        for inner in variable.ancestors() {
            for earlier in std::iter::successors(inner.prev_sibling(), Node::prev_sibling) {
                let (names, values) = if kind(&earlier) == Kind::LocalStat { sides(&earlier) } else { continue };
                if let Some(place) = names.iter().position(has_the_name) {
                    let value = values.get(place).filter(|value| kind(value) == Kind::NameExpr)?;
                    return self
                        .parameter_behind(value)
                        .filter(|_| !inner.parent().is_some_and(|it| is_assigned_in(&it)));
                }
            }
            if matches!(kind(&inner), Kind::ForStat | Kind::ForRangeStat) && self.own_names(&inner).contains(&name) {
                return None;
            }
            let Some(list) = child_of_kind(&inner, Kind::ParamList) else { continue };
            let has_self = inner.prev_sibling().is_some_and(|it| has_colon(&it));
            let place = list.children().position(|it| has_the_name(&it)).map(|place| place + usize::from(has_self));
            if let Some(place) = place.or((has_self && name == "self").then_some(0)) {
                return (!is_assigned_in(&inner))
                    .then_some(ParameterId { last_line: self.function(&inner)?.last_line, place });
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::ParameterUse::{Passes, Reads, Writes};
    use crate::syntax::tree::parsed;

    #[test]
    fn a_parameter_is_followed_through_locals_and_closures() {
        let writes = || Writes("X".to_owned());
        for (body, wanted, place) in [
            ("b.X = 1", writes(), Some(2)),
            ("self.X = 1", writes(), Some(0)),
            ("other.X = b.X", writes(), None),
            ("other.X = b.X", Reads("X".to_owned()), Some(2)),
            ("local c, d = 1, a local e = d e.X = 1", writes(), Some(1)),
            ("f(function() a.X = 1 end)", writes(), Some(1)),
            ("t:f(1, a)", Passes(2), Some(1)),
            ("a:f()", Passes(0), Some(1)),
            ("local a = other a.X = 1", writes(), None),
            ("for _, a in f() do a.X = 1 end", writes(), None),
            ("a = a or other a.X = 1", writes(), None),
            ("local c = a c = other c.X = 1", writes(), None),
        ] {
            let uses = parsed(format!("function t:m(a, b)\n{body}\nend")).parameter_uses();
            let found = uses.get(&(2, wanted)).map(|found| (found.last_line, found.place));
            assert_eq!(found, place.map(|place| (3, place)), "{body}");
        }
    }
}
