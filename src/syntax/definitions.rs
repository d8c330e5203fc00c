//! The names that a script gives values to.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};
use rustc_hash::FxHashSet;

use super::nodes::{arguments, kind, own_token, sides};
use super::tree::Tree;

#[derive(Default)]
pub struct Definitions {
    /// Whatever may get a value other than nil: as a variable, field, parameter, function or key. Any string may
    /// become a key.
    pub may_be_set: FxHashSet<String>,
    /// Those of them that may get a value which the source does not spell out.
    pub computed: FxHashSet<String>,
    pub globals: FxHashSet<String>,
    /// The globals that are set as soon as the file runs, and the classes that it declares by name.
    pub exported: FxHashSet<String>,
    pub fields_of_self: FxHashSet<String>,
}

struct Reader<'a> {
    tree: &'a Tree,
    found: Definitions,
    /// The locals in scope, each with the offset at which that ends.
    locals: Vec<(String, usize)>,
    /// Those whose statement has not ended yet, each with that offset too.
    pending: Vec<(String, usize, usize)>,
}

fn end_of(node: &Node) -> usize {
    node.text_range().end().into()
}

fn is_nil(value: &Node) -> bool {
    kind(value) == Kind::LiteralExpr && own_token(value, LuaTokenKind::TkNil).is_some()
}

fn runs_with_the_file(node: &Node) -> bool {
    node.ancestors().all(|outer| kind(&outer) != Kind::ClosureExpr)
}

impl Reader<'_> {
    fn move_to(&mut self, offset: usize) {
        while let Some((name, _, end)) = self.pending.pop_if(|(_, start, _)| *start <= offset) {
            self.locals.push((name, end));
        }
        self.locals.retain(|(_, end)| *end > offset);
    }

    fn is_local(&self, name: &str) -> bool {
        name == "self" || self.locals.iter().any(|(local, _)| local == name)
    }

    /// `get_mod` gives a table that starts with nothing of the game's in it.
    fn note_source(&mut self, target: &Node, value: &Node) {
        let is_spelled_out = match kind(value) {
            Kind::LiteralExpr => own_token(value, LuaTokenKind::TkDots).is_none(),
            Kind::CallExpr => value.first_child().and_then(|it| self.tree.name_of(&it)).as_deref() == Some("get_mod"),
            other => {
                matches!(other, Kind::TableEmptyExpr | Kind::TableObjectExpr | Kind::TableArrayExpr | Kind::ClosureExpr)
            }
        };
        self.found.computed.extend(self.tree.name_of(target).filter(|_| !is_spelled_out));
    }

    fn declare(&mut self, name: String, scope: &Node) {
        self.found.computed.insert(name.clone());
        self.found.may_be_set.insert(name.clone());
        self.locals.push((name, end_of(scope)));
    }

    fn set_global(&mut self, name: String, at: &Node) {
        if runs_with_the_file(at) {
            self.found.exported.insert(name.clone());
        }
        self.found.globals.insert(name);
    }

    fn set(&mut self, target: &Node, may_get_a_value: bool) -> Option<()> {
        let name = self.tree.name_of(target)?;
        let owner = target.first_child().filter(|owner| kind(owner) == Kind::NameExpr);
        if may_get_a_value {
            self.found.may_be_set.insert(name.clone());
        }
        match (kind(target), owner.and_then(|owner| self.tree.name_of(&owner)).as_deref()) {
            (Kind::NameExpr, _) if !self.is_local(&name) => self.set_global(name, target),
            (Kind::IndexExpr, Some("_G")) => self.set_global(name, target),
            (Kind::IndexExpr, Some("self")) => _ = self.found.fields_of_self.insert(name),
            _ => {}
        }
        Some(())
    }

    fn assignment(&mut self, statement: &Node) -> Option<()> {
        let (targets, values) = sides(statement);
        for (place, target) in targets.iter().enumerate() {
            // Past the values, a call or `...` may give more.
            let value = values.get(place).or(values.last());
            self.set(target, value.is_some_and(|value| !is_nil(value)));
            if let Some(value) = value {
                self.note_source(target, value);
            }
            if kind(target) == Kind::LocalName {
                self.pending.push((self.tree.name_of(target)?, end_of(statement), end_of(&statement.parent()?)));
            }
        }
        Some(())
    }

    fn call(&mut self, call: &Node) -> Option<()> {
        let argument = |place: usize| arguments(call).nth(place);
        match &*self.tree.name_of(&call.first_child()?)? {
            // Darktide's, in `scripts/foundation/utilities/class.lua`, files each class under its name.
            "class" if runs_with_the_file(call) => _ = self.found.exported.insert(self.tree.string_in(&argument(0)?)?),
            "rawset" if self.tree.name_of(&argument(0)?)? == "_G" => {
                self.set_global(self.tree.string_in(&argument(1)?)?, call);
            }
            _ => {}
        }
        Some(())
    }

    /// Gives nothing for a node that lacks a part, or has no name.
    fn visit(&mut self, node: &Node) -> Option<()> {
        let tree = self.tree;
        if node.parent().is_some_and(|parent| kind(&parent) == Kind::Block) {
            self.move_to(node.text_range().start().into());
        }
        match kind(node) {
            Kind::LocalStat | Kind::AssignStat => self.assignment(node)?,
            Kind::FuncStat => self.set(&node.first_child()?, true)?,
            Kind::TableFieldAssign => {
                self.note_source(node, &node.last_child()?);
                self.set(node, !is_nil(&node.last_child()?))?;
            }
            Kind::LocalFuncStat => self.declare(tree.name_of(&node.first_child()?)?, &node.parent()?),
            Kind::ParamName => self.declare(tree.name_of(node)?, &node.parent()?.parent()?),
            Kind::ForStat | Kind::ForRangeStat => {
                for name in tree.own_names(node) {
                    self.declare(name, node);
                }
            }
            Kind::LiteralExpr => _ = self.found.may_be_set.insert(tree.string_in(node)?),
            Kind::CallExpr => self.call(node)?,
            _ => {}
        }
        Some(())
    }
}

impl Definitions {
    pub fn of(tree: &Tree) -> Self {
        let mut reader = Reader { tree, found: Self::default(), locals: Vec::new(), pending: Vec::new() };
        for node in tree.root().descendants() {
            reader.visit(&node);
        }
        reader.found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    fn sorted(names: &FxHashSet<String>) -> String {
        std::collections::BTreeSet::from_iter(names).into_iter().cloned().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_name_is_set_by_assignments_parameters_loops_and_keys() {
        let may_set = |source| Definitions::of(&parsed(source)).may_be_set.contains("x");
        let setting =
            ["a.x = 1", "local y, x = f()", "for _, x in f() do end", "function f(x) end", "function t:x() end"];
        for source in setting.into_iter().chain(["f(t['x'])", "t = { x = 1 }", "t.\nx\n= 1"]) {
            assert!(may_set(source), "{source}");
        }
        let reading = ["local x", "local x = nil", "t.x.y = 1", "if x == 1 then end", "f(t.x, 1)", "return t.x"];
        for source in reading.into_iter().chain(["-- x = 1", "--[[\nx = 1\n]]", "xx = 1", "f = function() x() end"]) {
            assert!(!may_set(source), "{source}");
        }
    }

    #[test]
    fn only_a_name_that_is_no_local_is_a_global() {
        let found = Definitions::of(&parsed(
            "local kept = { Field = 1\n} kept = 2
            local own = function(parameter) own, parameter, self.size = 1, 2, 3 end
              Indented=1 function named() end _G.Through = 1 rawset(_G, 'Raw', 1)
            do local inner inner = 1 for i = 1, 2 do i = 3 end end inner = 2
            local Class = class('Declared')",
        ));
        assert_eq!(sorted(&found.globals), "Indented Raw Through inner named own");
        assert_eq!(sorted(&found.exported), "Declared Indented Raw Through inner named");
        assert_eq!(sorted(&found.fields_of_self), "size");
    }
}
