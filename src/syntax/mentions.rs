//! What is done with a variable or a field at one place where a script names it.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaTokenKind};

use super::clues::Clue;
use super::nodes::{arguments, call_of, is_first_child, kind, operation, own_token, parent_of_kind, sides};
use super::statements::Statement;
use super::tree::Tree;

/// What a value must be, going by what is done with it. The earlier ones weigh more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Box,
    Object,
    List,
    Number,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Object => "object",
            Self::List => "list",
            Self::Number => "number",
        }
    }
}

/// What is done with the value of an expression.
#[derive(Default)]
pub struct Treatment {
    pub shape: Option<Shape>,
    pub method: Option<String>,
    /// The variables or fields that take it. A call may have several.
    pub receivers: Vec<String>,
    pub clue: Option<Clue>,
}

pub struct Mention {
    pub statement: Statement,
    pub is_variable: bool,
    /// For a field: the last name of what it is in.
    pub owner: Option<String>,
    pub value: Treatment,
    /// Present if it is called.
    pub result: Option<Treatment>,
    /// If it is called: the name of each argument that is a variable, without a leading `self`.
    pub arguments: Vec<Option<String>>,
    /// Whether nil would be an error here.
    pub must_be_there: bool,
}

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "%", "^"];
const ORDER: [&str; 4] = ["<", ">", "<=", ">="];

/// The `value.field`, `value:method` or `value[key]` that it is the start of.
fn indexing(value: &Node) -> Option<Node> {
    parent_of_kind(value, Kind::IndexExpr).filter(|_| is_first_child(value))
}

/// Whether it goes into a comparison or into the bounds of a loop, by itself or through arithmetic.
fn is_number(value: &Node) -> bool {
    let outer = |part: &Node| operation(part, &ARITHMETIC).or_else(|| parent_of_kind(part, Kind::ParenExpr));
    let mut sums = std::iter::successors(Some(value.clone()), outer);
    sums.any(|sum| operation(&sum, &ORDER).is_some() || parent_of_kind(&sum, Kind::ForStat).is_some())
}

/// The largest expression that may give this same value, or one of its type.
fn carrier(value: &Node) -> Node {
    let outer = |part: &Node| {
        let on_the_right = || operation(part, &["and", "+", "-"]).filter(|_| part.next_sibling().is_none());
        parent_of_kind(part, Kind::ParenExpr).or_else(|| operation(part, &["or"])).or_else(on_the_right)
    };
    std::iter::successors(Some(value.clone()), outer).last().unwrap_or_else(|| value.clone())
}

impl Tree {
    /// The node is a variable or a field.
    pub(super) fn mention(&self, node: &Node, statement: Statement) -> Mention {
        let variable = |argument: Node| self.name_of(&argument).filter(|_| kind(&argument) == Kind::NameExpr);
        let given = call_of(node).into_iter().flat_map(|call| arguments(&call)).map(variable);
        Mention {
            arguments: given.skip_while(|name| name.as_deref() == Some("self")).collect(),
            statement,
            is_variable: kind(node) == Kind::NameExpr,
            owner: node.first_child().and_then(|owner| self.name_of(&owner)),
            value: self.treatment(node),
            result: call_of(node).map(|call| self.treatment(&call)),
            must_be_there: indexing(node).is_some()
                || self.is_taken_for_a_table(node)
                || [&ARITHMETIC[..], &ORDER, &["#", ".."]].iter().any(|operators| operation(node, operators).is_some()),
        }
    }

    /// As the first argument of `pairs`, of `table.clone`, or of a local such as `table_clone`.
    fn is_taken_for_a_table(&self, value: &Node) -> bool {
        let list = parent_of_kind(value, Kind::CallArgList).filter(|_| is_first_child(value));
        list.and_then(|list| list.prev_sibling()).is_some_and(|callee| {
            let (name, owner) = (self.name_of(&callee), callee.first_child().and_then(|owner| self.name_of(&owner)));
            let is_a_walk = |name: &str| ["pairs", "ipairs", "unpack"].contains(&name) || name.starts_with("table_");
            owner.as_deref() == Some("table") || name.as_deref().is_some_and(is_a_walk)
        })
    }

    fn treatment(&self, value: &Node) -> Treatment {
        let method = indexing(value).filter(|index| own_token(index, LuaTokenKind::TkColon).is_some());
        let method = method.and_then(|index| self.name_of(&index));
        Treatment {
            shape: self.shape(value, method.as_deref()),
            method,
            receivers: self.receivers(value),
            clue: self.clue(value),
        }
    }

    fn shape(&self, value: &Node, method: Option<&str>) -> Option<Shape> {
        if let Some(index) = indexing(value) {
            return match self.name_of(&index).as_deref() {
                _ if matches!(method, Some("unbox" | "store")) => Some(Shape::Box),
                _ if own_token(&index, LuaTokenKind::TkLeftBracket).is_some() => Some(Shape::List),
                // A vector has these, and so has many a table.
                Some("x" | "y" | "z") if method.is_none() => None,
                _ => Some(Shape::Object),
            };
        }
        let list = parent_of_kind(value, Kind::CallArgList).filter(|_| is_first_child(value));
        let callee = list.and_then(|list| list.prev_sibling());
        let owner = || self.name_of(&callee.as_ref()?.first_child()?);
        match callee.as_ref().and_then(|callee| self.name_of(callee)).as_deref() {
            Some("unbox") if owner().is_some_and(|owner| owner.ends_with("Box")) => Some(Shape::Box),
            // Mods often keep such functions in locals, as `vector3_unbox`.
            Some(name) if name.ends_with("_unbox") => Some(Shape::Box),
            _ if self.is_taken_for_a_table(value) => Some(Shape::List),
            _ if operation(value, &["#"]).is_some() => Some(Shape::List),
            _ => is_number(value).then_some(Shape::Number),
        }
    }

    pub(super) fn receivers(&self, value: &Node) -> Vec<String> {
        let carrier = carrier(value);
        let Some(parent) = carrier.parent() else { return Vec::new() };
        let targets = match kind(&parent) {
            Kind::TableFieldAssign if carrier.next_sibling().is_none() => vec![parent],
            Kind::LocalStat | Kind::AssignStat => {
                let (targets, values) = sides(&parent);
                let Some(place) = values.iter().position(|other| *other == carrier) else { return Vec::new() };
                let gives_the_rest = place + 1 == values.len() && kind(&carrier) == Kind::CallExpr;
                targets.into_iter().skip(place).take(if gives_the_rest { usize::MAX } else { 1 }).collect()
            }
            _ => Vec::new(),
        };
        targets.iter().map_while(|target| self.name_of(target)).collect()
    }
}
