//! How a script uses each name, which says more about a value than the name does.

use std::collections::BTreeSet;

use emmylua_parser::LuaSyntaxKind as Kind;
use rustc_hash::FxHashMap;

use super::clues::Clue;
use super::mentions::{Mention, Shape, Treatment};
use super::nodes::{kind, sides};
use super::statements::{Statement, Statements};
use super::tree::Tree;

/// A name, with what the script's use of it shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Described {
    pub name: String,
    pub shape: Option<Shape>,
    /// One that is called on it.
    pub method: Option<String>,
    /// Each once, in the order of the source.
    pub clues: Vec<Clue>,
    /// Whether the first thing that is done with it, from the line in question on, is to ask its truth.
    pub is_guarded: bool,
}

/// What a line does with a field that it reads, or with the results of a function that it calls.
#[derive(Debug, Default, PartialEq)]
pub struct Use {
    pub value: Described,
    pub receivers: Vec<Described>,
    /// Whether the line names it at all. It may come from a variable.
    pub is_spelled: bool,
    /// At once, or later through the variable that takes it.
    pub is_called: bool,
    pub must_be_there: bool,
    /// Whether the line has the head of a `for ... in`.
    pub is_in_loop_head: bool,
}

pub struct Usage {
    pub statements: Statements,
    /// By name, in the order of the source.
    mentions: FxHashMap<String, Vec<Mention>>,
    loop_variables: FxHashMap<Statement, Vec<String>>,
    /// The variables and fields that each statement sets.
    targets: FxHashMap<Statement, Vec<String>>,
    /// The keys of each table that is written out, by the name that takes it.
    keys: FxHashMap<String, Vec<String>>,
    /// By the line on which their function starts, without the `self` that a colon gives it.
    parameters: FxHashMap<u32, Vec<String>>,
}

/// More would each be tried too seldom to matter.
const MOST_CLUES: usize = 64;

impl Usage {
    pub fn of(tree: &Tree) -> Self {
        let (mut mentions, mut loop_variables) = (FxHashMap::<String, Vec<Mention>>::default(), FxHashMap::default());
        let (mut targets, mut keys) = (FxHashMap::default(), FxHashMap::<String, Vec<String>>::default());
        let mut parameters = FxHashMap::default();
        for (statement, node) in tree.nodes_by_statement() {
            if kind(&node) == Kind::ParamList {
                let names = node.children().filter_map(|name| tree.name_of(&name)).skip_while(|name| name == "self");
                parameters.insert(tree.line_at(node.text_range().start().into()), names.collect());
            } else if kind(&node) == Kind::ForRangeStat {
                loop_variables.insert(statement, tree.own_names(&node));
            } else if matches!(kind(&node), Kind::LocalStat | Kind::AssignStat) {
                targets.insert(statement, sides(&node).0.iter().filter_map(|target| tree.name_of(target)).collect());
            } else if matches!(kind(&node), Kind::TableObjectExpr)
                && let Some(name) = tree.receivers(&node).pop()
            {
                keys.entry(name).or_default().extend(node.children().filter_map(|field| tree.name_of(&field)));
            } else if matches!(kind(&node), Kind::NameExpr | Kind::IndexExpr)
                && let Some(name) = tree.name_of(&node)
            {
                mentions.entry(name).or_default().push(tree.mention(&node, statement));
            }
        }
        Self { statements: Statements::of(tree), mentions, loop_variables, targets, keys, parameters }
    }

    fn described<'a>(&self, name: &str, treatments: impl Iterator<Item = &'a Treatment> + Clone) -> Described {
        let shape = treatments.clone().filter_map(|treatment| treatment.shape).min();
        let method = treatments.clone().filter_map(|treatment| treatment.method.as_ref()).next().cloned();
        Described { name: name.to_owned(), shape, method, clues: self.clues(treatments), is_guarded: false }
    }

    /// With those of the variables that take the value, and with the keys of the tables that it is looked up in.
    fn clues<'a>(&self, treatments: impl Iterator<Item = &'a Treatment> + Clone) -> Vec<Clue> {
        let own = treatments.clone().filter_map(|treatment| treatment.clue.clone());
        let takers: BTreeSet<&String> = treatments.flat_map(|treatment| &treatment.receivers).collect();
        let later = takers.into_iter().flat_map(|name| self.all(name)).filter_map(|it| it.value.clue.clone());
        let mut clues = Vec::new();
        for clue in own.chain(later) {
            if clues.len() < MOST_CLUES && !clues.contains(&clue) {
                let keys = if let Clue::KeyOf(table) = &clue { self.keys.get(table) } else { None };
                clues.extend(keys.into_iter().flatten().take(MOST_CLUES).cloned().map(Clue::Word));
                clues.push(clue);
            }
        }
        clues
    }

    fn all(&self, name: &str) -> &[Mention] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    /// In the statements that the line has a part of.
    fn near(&self, line: u32, name: &str) -> Vec<&Mention> {
        let statements: Vec<Statement> = self.statements.on_line(line).collect();
        self.all(name).iter().filter(|mention| statements.binary_search(&mention.statement).is_ok()).collect()
    }

    /// Going by every variable and field of that name in the file.
    pub fn describe(&self, line: u32, name: &str) -> Described {
        let (all, from) = (self.all(name), self.statements.on_line(line).next().unwrap_or_default());
        let next = all.iter().find(|mention| mention.statement >= from);
        let is_guarded = next.is_some_and(|mention| mention.value.clue == Some(Clue::Tested));
        Described { is_guarded, ..self.described(name, all.iter().map(|mention| &mention.value)) }
    }

    fn receivers<'a>(&self, line: u32, mut treatments: impl Iterator<Item = &'a Treatment>) -> Vec<Described> {
        let taken = treatments.find(|treatment| !treatment.receivers.is_empty());
        taken.iter().flat_map(|treatment| &treatment.receivers).map(|name| self.describe(line, name)).collect()
    }

    pub fn of_field(&self, line: u32, name: &str) -> Use {
        let near = self.near(line, name);
        let treatments = near.iter().map(|mention| &mention.value);
        let (here, receivers) = (self.described(name, treatments.clone()), self.receivers(line, treatments));
        let is_a_call = |mention: &Mention| mention.result.is_some();
        let is_called_later =
            |variable: &Described| self.all(&variable.name).iter().any(|it| it.is_variable && is_a_call(it));
        // Of several statements on one line, the first may be a check for nil that guards the rest.
        let first = near.iter().map(|mention| mention.statement).min();
        Use {
            value: if here.shape.is_some() { here } else { self.describe(line, name) },
            is_spelled: !near.is_empty(),
            is_called: near.iter().copied().any(is_a_call) || receivers.iter().any(is_called_later),
            must_be_there: near.iter().any(|mention| Some(mention.statement) == first && mention.must_be_there),
            is_in_loop_head: false,
            receivers,
        }
    }

    pub fn of_call(&self, line: u32, name: &str) -> Use {
        let near = self.near(line, name);
        let results = near.iter().filter_map(|mention| mention.result.as_ref());
        let is_guarded = results.clone().next().is_some_and(|result| result.clue == Some(Clue::Tested));
        let is_a_loop = |statement: Statement| self.loop_variables.contains_key(&statement);
        Use {
            value: Described { is_guarded, ..self.described(name, results.clone()) },
            receivers: self.receivers(line, results),
            is_spelled: !near.is_empty(),
            is_in_loop_head: match near.first() {
                Some(mention) => is_a_loop(mention.statement),
                None => self.statements.on_line(line).any(is_a_loop),
            },
            ..Use::default()
        }
    }

    /// Those of the `for ... in` whose head is on the line.
    pub fn loop_variables(&self, line: u32) -> Vec<Described> {
        let names = self.statements.on_line(line).find_map(|statement| self.loop_variables.get(&statement));
        names.into_iter().flatten().map(|name| self.describe(line, name)).collect()
    }

    /// Anywhere in the script, at once or through a variable of the same name.
    pub fn calls(&self, name: &str) -> bool {
        self.all(name).iter().any(|mention| mention.result.is_some())
    }

    pub fn mention_count(&self, name: &str) -> usize {
        self.all(name).len()
    }

    pub fn is_mentioned(&self, line: u32, name: &str) -> bool {
        !self.near(line, name).is_empty()
    }

    /// By its order, or as the bound of a loop.
    pub fn is_compared(&self, line: u32, name: &str) -> bool {
        self.near(line, name).iter().any(|mention| mention.value.shape == Some(Shape::Number))
    }

    /// Whether a value that was got on one line is the operand of another: both are of one statement, or the first
    /// sets a variable that the second names. `operand` is the name of what was nil there, if Lua knows one.
    pub fn flows(&self, from: u32, to: u32, operand: Option<&str>) -> bool {
        self.statements.on_line(from).any(|source| {
            let mut targets = self.targets.get(&source).into_iter().flatten();
            match operand {
                Some(operand) => targets.any(|target| target == operand),
                None if self.statements.on_line(to).any(|statement| statement == source) => true,
                None => targets.any(|target| self.is_mentioned(to, target)),
            }
        })
    }

    pub fn parameters_at(&self, line: u32) -> &[String] {
        self.parameters.get(&line).map_or(&[], Vec::as_slice)
    }

    /// If the line calls that function with an argument at that place, counted from 0: the argument's name, if it is a
    /// variable.
    pub fn argument(&self, line: u32, function: &str, place: usize) -> Option<Option<&str>> {
        self.near(line, function).into_iter().find_map(|mention| mention.arguments.get(place)).map(Option::as_deref)
    }

    /// For `World.spawn` and the field `spawn`, `World`.
    pub fn owner_of(&self, line: u32, field: &str) -> Option<&str> {
        self.near(line, field).into_iter().find_map(|mention| mention.owner.as_deref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    fn field(source: &str) -> Use {
        Usage::of(&parsed(source)).of_field(1, "it")
    }

    fn names(described: &[Described]) -> Vec<&str> {
        described.iter().map(|one| &*one.name).collect()
    }

    #[test]
    fn what_is_done_with_a_value_gives_its_shape() {
        for (source, shape) in [
            ("f(a.it:unbox(), a.it.size)", Some(Shape::Box)),
            ("f(Vector3Box.unbox(a.it))", Some(Shape::Box)),
            ("f(vector3_unbox(a.it))", Some(Shape::Box)),
            ("f(a.it)\nb.it:go()", Some(Shape::Object)),
            ("f(a.it[1])\nb.it:go()", Some(Shape::List)),
            ("table.clone(a.it)", Some(Shape::List)),
            ("f(#a.it > 1)", Some(Shape::List)),
            ("for _ in ipairs(a.it) do end", Some(Shape::List)),
            ("f(2 * (a.it + 1) <= b)", Some(Shape::Number)),
            ("for i = 1,\na.it do end", Some(Shape::Number)),
            ("f(a.it.x, a.it * 2, 'it:unbox()') -- a.it:unbox()", None),
        ] {
            assert_eq!(field(source).value.shape, shape, "{source}");
        }
    }

    #[test]
    fn a_value_goes_to_the_variable_at_its_place() {
        for (source, expected) in [
            ("local a, b = 1, t.it", &["b"][..]),
            ("self.aim =\n(t and t.it) or 0", &["aim"]),
            ("f({ size = t.it, })", &["size"]),
            ("local a = t.it and 1", &[]),
            ("local a = f(t.it)", &[]),
            ("t.it = 1", &[]),
        ] {
            assert_eq!(names(&field(source).receivers), expected, "{source}");
        }
        let usage = Usage::of(&parsed("local a, b, c = 0, t:it(\n1)\nfor k, v in t:it() do end"));
        assert_eq!(names(&usage.of_call(2, "it").receivers), ["b", "c"]);
        assert_eq!((usage.of_call(1, "it").is_in_loop_head, usage.of_call(3, "it").is_in_loop_head), (false, true));
        assert_eq!(names(&usage.loop_variables(3)), ["k", "v"]);
    }

    #[test]
    fn clues_are_what_a_value_is_compared_with_and_used_for() {
        let word = |text: &str| Clue::Word(text.to_owned());
        for (source, expected) in [
            ("f(t.it == 'rat', 'dog' ~= t.it, t.it == 'rat', t.it == x)", vec![word("rat"), word("dog")]),
            ("local n = t.it\nf(n > 2.5)", vec![Clue::Number(2.5)]),
            ("f(S[t.it])\nS = { a = 1, ['b'] = 2 }", vec![word("a"), word("b"), Clue::KeyOf("S".to_owned())]),
            ("kept = t.it\nUnit.alive(kept)\nWorld.f(1, kept)", vec![Clue::PassedTo("Unit".to_owned())]),
            ("if x or (not y and t.it) then end", vec![Clue::Tested]),
            ("f(t.it ~= nil)", vec![Clue::Tested]),
            ("f(x or t.it)", vec![]),
        ] {
            assert_eq!(field(source).value.clues, expected, "{source}");
        }
    }

    #[test]
    fn a_value_is_guarded_if_it_is_tested_first() {
        let usage = Usage::of(&parsed("local a = f()\nif a then a:go() end\nlocal a = f()\na:go()\nif f() then end"));
        assert!(usage.of_call(1, "f").receivers[0].is_guarded && !usage.of_call(3, "f").receivers[0].is_guarded);
        assert!(usage.of_call(5, "f").value.is_guarded && !usage.of_call(1, "f").value.is_guarded);
    }

    #[test]
    fn a_value_flows_within_a_statement_and_through_its_variable() {
        let usage = Usage::of(&parsed("local a = get()\nf(b)\nf(a,\nget())"));
        assert!(usage.flows(1, 3, None) && usage.flows(1, 3, Some("a")) && usage.flows(4, 3, None));
        assert!(!usage.flows(1, 2, None) && !usage.flows(1, 3, Some("b")) && !usage.flows(4, 3, Some("a")));
    }

    #[test]
    fn a_field_is_called_or_needed_only_where_the_code_says_so() {
        assert!(field("t.it\n'text'").is_called && field("local f = t.it\nf()").is_called);
        assert!(!field("f(t.it, 'it()')").is_called && !field("f(t[key]) -- it").is_spelled);
        assert!(["x = #t.it + 1", "x = t.it .. 's'", "pairs(t.it)"].iter().all(|source| field(source).must_be_there));
        assert!(field("f(1 + t.it)").must_be_there && !field("if t.it then f(t.it.x) end").must_be_there);
    }
}
