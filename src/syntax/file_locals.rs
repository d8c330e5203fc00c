//! A file's top-level locals, which a reload carries over to the new version.

use std::ops::RangeInclusive;

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node};

use super::nodes::{child_of_kind, code_range, kind, sides};
use super::tree::Tree;

#[derive(Debug, Default, PartialEq)]
pub struct FileLocal {
    pub name: String,
    /// What other versions of the file know it by: its name, and which of that name it is.
    pub key: String,
    /// The code of its first value. A table's named fields are left out.
    pub declaration: String,
    /// The code of each field that the top level gives it.
    pub fields: Vec<(String, String)>,
    /// Whether a function assigns to it.
    pub is_state: bool,
    line: u32,
    /// Where the call begins that gives its first value, if one does.
    pub(super) call_at: Option<usize>,
    /// The lines in which another variable has its name.
    hidden: Vec<RangeInclusive<u32>>,
}

/// The one that a function which begins on this line means by the name.
pub fn file_local_at<'a>(locals: &'a [FileLocal], name: &str, line: u32) -> Option<&'a FileLocal> {
    let local = locals.iter().rfind(|local| local.name == name && local.line <= line)?;
    local.hidden.iter().all(|lines| !lines.contains(&line)).then_some(local)
}

impl Tree {
    pub fn file_locals(&self) -> Vec<FileLocal> {
        let mut locals = Vec::new();
        for statement in child_of_kind(&self.root(), Kind::Block).iter().flat_map(Node::children) {
            self.declare(&statement, &mut locals);
            for node in statement.descendants() {
                self.note_use(&node, &statement, &mut locals);
            }
        }
        locals
    }

    fn declare(&self, statement: &Node, locals: &mut Vec<FileLocal>) {
        let (names, values) = match kind(statement) {
            Kind::LocalStat => sides(statement),
            Kind::LocalFuncStat => (statement.first_child().into_iter().collect(), Vec::new()),
            _ => return,
        };
        let (line, is_single) = (self.line_at(code_range(statement).start), names.len() == 1);
        for (place, name) in names.iter().filter_map(|name| self.name_of(name)).enumerate() {
            let key = format!("{name} {}", locals.iter().filter(|local| local.name == name).count());
            let mut local = FileLocal { name, key, line, ..FileLocal::default() };
            match values.get(place) {
                Some(table)
                    if matches!(kind(table), Kind::TableArrayExpr | Kind::TableObjectExpr | Kind::TableEmptyExpr) =>
                {
                    for field in table.children() {
                        match self.name_of(&field).zip(field.last_child()) {
                            Some((name, value)) => local.fields.push((name, self.spelling(&value))),
                            None => local.declaration += &self.spelling(&field),
                        }
                    }
                    local.declaration.insert(0, '{');
                }
                Some(value) => {
                    local.declaration = self.spelling(value);
                    local.call_at = (is_single && kind(value) == Kind::CallExpr).then(|| code_range(value).start);
                }
                None => {}
            }
            locals.push(local);
        }
    }

    fn note_use(&self, node: &Node, statement: &Node, locals: &mut [FileLocal]) {
        let find = |locals: &[FileLocal], name: &str| locals.iter().rposition(|local| local.name == name);
        let (names, scope) = match kind(node) {
            Kind::LocalName if node.parent().as_ref() != Some(statement) => {
                (Vec::from_iter(self.name_of(node)), node.ancestors().find(|outer| kind(outer) == Kind::Block))
            }
            Kind::ParamName => (Vec::from_iter(self.name_of(node)), node.ancestors().nth(2)),
            Kind::ForStat | Kind::ForRangeStat => (self.own_names(node), Some(node.clone())),
            _ => (Vec::new(), None),
        };
        for (place, scope) in names.iter().filter_map(|name| find(locals, name).zip(scope.as_ref())).collect::<Vec<_>>()
        {
            locals[place].hidden.push(self.line_at(code_range(node).start)..=self.line_at(code_range(scope).end));
        }
        if kind(node) != Kind::AssignStat {
            return;
        }
        let (is_in_function, (targets, values)) =
            (node.ancestors().any(|it| kind(&it) == Kind::ClosureExpr), sides(node));
        for (index, target) in targets.iter().enumerate() {
            let variable = if kind(target) == Kind::IndexExpr { target.first_child() } else { Some(target.clone()) };
            let name = variable.filter(|it| kind(it) == Kind::NameExpr).and_then(|it| self.name_of(&it));
            let Some(place) = name.and_then(|name| find(locals, &name)) else { continue };
            let code = || values.get(index).map(|value| self.spelling(value)).unwrap_or_default();
            match (kind(target), is_in_function) {
                (Kind::NameExpr, true) => locals[place].is_state = true,
                (Kind::NameExpr, false) => locals[place].declaration += &format!(";{}", code()),
                (_, false) => locals[place].fields.extend(self.name_of(target).map(|field| (field, code()))),
                (_, true) => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    #[test]
    fn a_local_has_its_code_and_knows_where_it_is_hidden() {
        let source =
            "local a, t = 1 + 2, { 7, x = 3 }\nt.y = f()\nfunction g(t)\na = function() end\nend\nlocal a = h()";
        let locals = parsed(source).file_locals();
        let told =
            Vec::from_iter(locals.iter().map(|it| (&*it.key, &*it.declaration, it.is_state, it.call_at.is_some())));
        assert_eq!(told, [("a 0", "1+2", true, false), ("t 0", "{7", false, false), ("a 1", "h()", false, true)]);
        assert_eq!(locals[1].fields, [("x".to_owned(), "3".to_owned()), ("y".to_owned(), "f()".to_owned())]);
        let key = |name, line| file_local_at(&locals, name, line).map(|local| &*local.key);
        assert_eq!([key("a", 4), key("a", 6), key("t", 4), key("t", 6)], [Some("a 0"), Some("a 1"), None, Some("t 0")]);
    }
}
