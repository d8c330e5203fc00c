//! The engine's functions as data: `assets/api/engine.api`, and a project's own files of that format.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::ops::Deref;
use std::sync::{Arc, LazyLock, OnceLock};

use super::error::FileError;
use crate::syntax::is_name;
use crate::text::Name;

const BUILT_IN: &str = include_str!("../../assets/api/engine.api");

/// A slice of a file that is kept for good, so that reading one copies nothing.
type Text = &'static str;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Bool(bool),
    Number(f64),
    Text(Text),
}

#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub name: Text,
    pub of: Text,
}

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub of: Text,
    /// Given in place of the type's harmless value.
    pub value: Option<Constant>,
    /// Whether it is a handle that must be destroyed.
    pub is_new: bool,
    /// The argument, from 1, whose end is the new handle's too.
    pub owner: Option<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub results: Vec<Outcome>,
    /// The argument, from 1.
    pub destroys: Option<usize>,
}

impl Function {
    /// Making or destroying a handle is all that such a function means to lifetimes.
    pub fn is_modelled(&self) -> bool {
        self.destroys.is_some() || self.results.iter().any(|result| result.is_new)
    }
}

/// A run calls few of the thousands that are built in, so each is read when it is first asked for.
pub struct Declared {
    /// From after its opening bracket.
    text: Text,
    function: OnceLock<Function>,
}

impl Deref for Declared {
    type Target = Function;

    /// A project's own have been checked, and a test checks ours.
    fn deref(&self) -> &Function {
        self.function.get_or_init(|| function(self.text).unwrap_or_default())
    }
}

#[derive(Default)]
pub struct Declarations {
    /// By `Table.name`, or by `Table` for a constructor.
    pub functions: IndexMap<Text, Declared, FxBuildHasher>,
    pub constants: IndexMap<Text, Constant, FxBuildHasher>,
    /// Globals that accept any call or field.
    pub stand_ins: Vec<Text>,
    /// The types that refuse colon calls.
    pub light: FxHashSet<Text>,
}

/// What is wrong, and the text from there on.
type Parsed<T> = Result<T, (Text, &'static str)>;

impl Declarations {
    /// A search opens its project hundreds of times.
    pub fn shared() -> Result<Arc<Self>, FileError> {
        static SHARED: LazyLock<Result<Arc<Declarations>, FileError>> =
            LazyLock::new(|| Declarations::built_in().map(Arc::new));
        SHARED.clone()
    }

    pub fn built_in() -> Result<Self, FileError> {
        let mut declarations = Self::default();
        declarations.read_kept("engine.api", BUILT_IN, false)?;
        Ok(declarations)
    }

    /// A later declaration replaces an earlier one.
    pub fn read(&mut self, path: &str, text: &str) -> Result<(), FileError> {
        self.read_kept(path, Name::new(text).as_str(), true)
    }

    fn read_kept(&mut self, path: &str, text: Text, checks_functions: bool) -> Result<(), FileError> {
        let mut lines =
            text.lines().flat_map(|line| line.split('\r')).map(without_comment).filter(|line| !line.is_empty());
        let offset = |rest: Text| rest.as_ptr() as usize - text.as_ptr() as usize;
        lines
            .try_for_each(|line| self.read_line(line, checks_functions))
            .map_err(|(rest, cause)| FileError::new(path, text, offset(rest), cause))
    }

    fn read_line(&mut self, line: Text, checks_functions: bool) -> Parsed<()> {
        let (name, rest) = line.split_at(line.find(['(', '=']).unwrap_or(line.len()));
        let name = name.trim_end();
        if !name.splitn(2, '.').all(is_name) || rest.is_empty() {
            return Err((line, "expected a function such as Table.name(...), or Table.NAME = value"));
        }
        match (rest.strip_prefix('=').map(str::trim), name.contains('.')) {
            (None, _) => {
                let function = if checks_functions { function(&rest[1..])?.into() } else { OnceLock::new() };
                self.functions.insert(name, Declared { text: &rest[1..], function });
            }
            (Some(value), true) => drop(self.constants.insert(name, constant(value)?)),
            (Some("stand-in"), false) => self.stand_ins.push(name),
            (Some("light userdata"), false) => drop(self.light.insert(name)),
            (Some(other), false) => return Err((other, "expected `stand-in` or `light userdata`")),
        }
        Ok(())
    }
}

/// Splits at a mark that is outside quotes.
fn split(text: Text, mark: u8) -> impl Iterator<Item = Text> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (text, mut is_quoted) = (rest?, false);
        let end = text.bytes().position(|byte| {
            is_quoted ^= byte == b'"';
            byte == mark && !is_quoted
        });
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim())
    })
}

fn without_comment(line: Text) -> Text {
    if line.contains('#') { split(line, b'#').next().unwrap_or(line) } else { line.trim() }
}

fn list<T>(text: Text, item: fn(Text) -> Parsed<T>) -> Parsed<Vec<T>> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { split(text, b',').map(item).collect() }
}

/// From after its opening bracket.
fn function(text: Text) -> Parsed<Function> {
    let (parameters, rest) = text.split_once(')').ok_or((&text[text.len()..], "expected `)`"))?;
    let mut function = Function { parameters: list(parameters, parameter)?, ..Function::default() };
    let mut rest = rest.trim_start();
    if let Some((before, place)) = rest.rsplit_once("destroys ").filter(|(_, place)| !place.contains('"')) {
        (function.destroys, rest) = (Some(position(place)?), before.trim_end());
    }
    match rest.strip_prefix("->") {
        Some(results) => function.results = split(results, b',').map(outcome).collect::<Parsed<_>>()?,
        None if rest.is_empty() => {}
        None => return Err((rest, "expected `-> Type` or `destroys 1`")),
    }
    Ok(function)
}

fn parameter(text: Text) -> Parsed<Parameter> {
    let (name, of) = text.split_once(':').map_or((text, "any"), |(name, of)| (name.trim(), of.trim()));
    match name == "..." || is_name(name) {
        true => Ok(Parameter { name, of: type_name(of)? }),
        false => Err((text, "expected a parameter such as `unit: Unit`, or `...`")),
    }
}

fn outcome(text: Text) -> Parsed<Outcome> {
    if let Some(made) = text.strip_prefix("new ") {
        let (of, owner) = made.split_once(" of ").map_or((made, None), |(of, owner)| (of, Some(owner)));
        let of = Some(of.trim()).filter(|of| is_name(of)).ok_or((made, "expected one type, such as `new Gui`"))?;
        return Ok(Outcome { of, value: None, is_new: true, owner: owner.map(position).transpose()? });
    }
    let (of, value) = text.split_once('=').map_or((text, None), |(of, value)| (of, Some(value.trim())));
    Ok(Outcome { of: type_name(of.trim())?, value: value.map(constant).transpose()?, ..Outcome::default() })
}

fn type_name(text: Text) -> Parsed<Text> {
    let is_type = |one: &str| ["function", "nil"].contains(&one) || is_name(one);
    let is_valid = text.trim_end_matches('?').split('|').all(|one| is_type(one.trim().trim_end_matches("[]")));
    if is_valid { Ok(text) } else { Err((text, "expected a type such as `number`, `Unit?` or `Actor[]`")) }
}

fn position(text: Text) -> Parsed<usize> {
    let position = text.trim().parse().ok().filter(|position| (1..=100).contains(position));
    position.ok_or((text, "expected an argument's place, from 1 to 100"))
}

fn constant(text: Text) -> Parsed<Constant> {
    let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).map(Constant::Text);
    let value = quoted.or(text.parse().ok().map(Constant::Bool)).or(text.parse().ok().map(Constant::Number));
    value.ok_or((text, "expected a number, true, false or text in double quotes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        let mut all = Declarations::default();
        let text = "A.f(x, y: Unit?, ...) -> new Gui of 2, string = \"a, #b destroys 3\" destroys 1 # note\rA.N = -2\nplugin = stand-in";
        all.read("a.api", text).unwrap();
        let parameters = [("x", "any"), ("y", "Unit?"), ("...", "any")].map(|(name, of)| Parameter { name, of }).into();
        let results = vec![
            Outcome { of: "Gui", value: None, is_new: true, owner: Some(2) },
            Outcome { of: "string", value: Some(Constant::Text("a, #b destroys 3")), ..Outcome::default() },
        ];
        assert_eq!(*all.functions["A.f"], Function { parameters, results, destroys: Some(1) });
        assert_eq!((all.constants["A.N"], all.stand_ins), (Constant::Number(-2.0), vec!["plugin"]));
    }

    #[test]
    fn the_built_in_functions_are_all_well_formed() {
        Declarations::default().read("engine.api", BUILT_IN).unwrap();
    }

    #[test]
    fn a_fault_has_its_line_and_column() {
        for (line, column) in [
            ("A.b.c()", 1),
            ("A.f(x", 6),
            ("A.f(x:)", 7),
            ("A.f() ->", 9),
            ("A.f() destroys 0", 16),
            ("A.f() x", 7),
            ("A = 1", 5),
            ("A.N = x", 7),
        ] {
            let error = Declarations::default().read("a.api", &format!("# é\r\n{line}")).unwrap_err();
            assert_eq!((error.line, error.column), (2, column), "{line}");
        }
    }
}
