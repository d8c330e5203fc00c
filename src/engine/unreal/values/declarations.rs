//! Reads declarations such as `int Size, TArray<FVector> Points` and `const FHat& Hat -> int`.

use super::types::{ClassId, Field, Shape, Strength, Type, Types};
use crate::engine::core::Result;
use crate::rules::{self, Fault};
use crate::text::words;

const ARROW: &str = "->";
const MOST_DEPTH: u32 = 32;
const MOST_PARTS: u64 = 100_000;
const TEMPLATES: [&str; 9] = [
    "TArray",
    "TMap",
    "TSet",
    "TOptional",
    "TObjectPtr",
    "TWeakObjectPtr",
    "TSubclassOf",
    "TSoftObjectPtr",
    "TSoftClassPtr",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// Numbers, booleans and classes.
    AsItIs,
    Handle {
        is_const: bool,
    },
    Copy {
        is_const: bool,
    },
    Reference {
        is_const: bool,
    },
}

pub struct Parameter {
    pub field: Field,
    pub passing: Passing,
}

pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Option<Parameter>,
}

struct Parser<'a> {
    types: &'a mut Types,
    /// What is being declared, for messages.
    subject: &'a str,
    text: &'a str,
    rest: &'a str,
}

fn is_word_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> Parser<'a> {
    fn new(types: &'a mut Types, subject: &'a str, text: &'a str) -> Self {
        Self { types, subject, text, rest: text.trim_start() }
    }

    /// `at` is the rest of the text from the place of the fault.
    fn fault(&self, at: &str, cause: &str, help: impl Into<String>) -> Fault {
        let column = self.text[..self.text.len() - at.len()].chars().count() + 1;
        rules::wrong_type::declaration(self.subject, self.text, column, cause, help.into())
    }

    fn expected(&self, what: &str, help: &str) -> Fault {
        let found = self.rest.split_whitespace().next().map_or("the end".to_owned(), |next| format!("`{next}`"));
        self.fault(self.rest, &format!("expected {what}, found {found}"), help)
    }

    fn eat(&mut self, symbols: &[char]) -> bool {
        self.rest.strip_prefix(symbols).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.rest.split_at(self.rest.find(|c| !is_word_letter(c)).unwrap_or(self.rest.len()));
        let word = Some(word).filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))?;
        self.rest = rest.trim_start();
        Some(word)
    }

    fn eat_const(&mut self) -> bool {
        let before = self.rest;
        let is_const = self.word() == Some("const");
        self.rest = if is_const { self.rest } else { before };
        is_const
    }

    fn read_type(&mut self, depth: u32) -> Result<Type> {
        let start = self.rest;
        let name =
            self.word().ok_or_else(|| self.expected("a type", "write a type and then a name, as in `int Count`"))?;
        if !TEMPLATES.contains(&name) {
            let named = self.types.named(name).cloned().ok_or_else(|| self.unknown(start, name))?;
            // C++ and Angelscript have their own marks for a handle.
            if matches!(named.shape, Shape::Object(_)) {
                self.eat(&['*', '@']);
            }
            return Ok(named);
        }
        if depth == MOST_DEPTH || !self.eat(&['<']) {
            return Err(self.expected("<", &format!("give {name} its type, as in {name}<...>")));
        }
        let mut arguments = vec![self.read_type(depth + 1)?];
        while self.eat(&[',']) {
            arguments.push(self.read_type(depth + 1)?);
        }
        if !self.eat(&['>']) {
            return Err(self.expected(">", &format!("close {name}< before the name")));
        }
        self.apply(name, &arguments).map_err(|(cause, help)| self.fault(start, &cause, help))
    }

    fn apply(&mut self, template: &str, arguments: &[Type]) -> std::result::Result<Type, (String, &'static str)> {
        let class = match arguments.iter().map(|argument| &argument.shape).collect::<Vec<_>>()[..] {
            [Shape::Object(class)] => Ok(*class),
            _ => Err((format!("{template} takes one class"), "name a class, such as UObject")),
        };
        match template {
            "TObjectPtr" => Ok(self.types.object(class?)),
            "TSubclassOf" => Ok(self.types.subclass(class?)),
            "TWeakObjectPtr" => Ok(self.types.pointer(Strength::Weak, class?)),
            "TSoftObjectPtr" | "TSoftClassPtr" => Ok(self.types.soft(template == "TSoftClassPtr", class?)),
            _ => self.types.container(template, arguments),
        }
    }

    fn unknown(&self, at: &str, name: &str) -> Fault {
        let from_lua = [("string", "FString"), ("number", "float"), ("boolean", "bool"), ("integer", "int")];
        let from_lua = from_lua.into_iter().find(|(lua, _)| lua.eq_ignore_ascii_case(name)).map(|(_, ours)| ours);
        let help = match from_lua.or_else(|| words::nearest(name, self.types.names().into_iter().chain(TEMPLATES))) {
            Some(nearest) => format!("did you mean {nearest}?"),
            None => "declare it first with UE.Struct or UE.Class; UObject stands for any object".to_owned(),
        };
        self.fault(at, &format!("there is no type {name}"), help)
    }

    /// A type, with any `const` and `&`.
    fn passed_type(&mut self, is_passed: bool) -> Result<(Type, Passing)> {
        let start = self.rest;
        let is_const = self.eat_const();
        let of = self.read_type(0)?;
        let (is_const, is_reference) = (self.eat_const() || is_const, self.eat(&['&']));
        if !is_passed && (is_const || is_reference) {
            let help = "leave out const and &: a field owns its value";
            return Err(self.fault(start, "a field cannot be const or a reference", help));
        }
        let passing = passing(&of, is_const, is_reference).ok_or_else(|| {
            let cause = format!("{}& cannot be passed: Lua cannot alias it", of.name);
            self.fault(start, &cause, "return the new value, or put it in a struct")
        })?;
        Ok((of, passing))
    }

    /// Unlike a parameter, a struct or string without `&` is a copy.
    fn result(&mut self) -> Result<Parameter> {
        let is_reference = self.rest.trim_end().ends_with('&');
        let (of, passing) = self.passed_type(true)?;
        if !self.rest.is_empty() {
            return Err(self.expected("the end", "a function has one result, which has no name"));
        }
        let passing = if is_reference { passing } else { Passing::Copy { is_const: false } };
        Ok(Parameter { field: Field { name: "result".into(), of }, passing })
    }

    fn list(&mut self, are_parameters: bool, mut taken: Vec<String>) -> Result<Vec<Parameter>> {
        let mut list = Vec::new();
        let is_at_end = |rest: &str| rest.is_empty() || are_parameters && rest.starts_with(ARROW);
        while !is_at_end(self.rest) {
            let (of, passing) = self.passed_type(are_parameters)?;
            let at_name = self.rest;
            let name =
                self.word().ok_or_else(|| self.expected("a name", &format!("name it, as in `{} Value`", of.name)))?;
            if taken.iter().any(|earlier| earlier == name) {
                return Err(self.fault(at_name, &format!("{name} is declared twice"), "give each its own name"));
            }
            taken.push(name.to_owned());
            list.push(Parameter { field: Field { name: name.into(), of }, passing });
            if !is_at_end(self.rest) && !self.eat(&[',', ';']) {
                return Err(self.expected("a comma", "put a comma between declarations"));
            }
        }
        Ok(list)
    }
}

/// As in Angelscript, a struct or string without `&` is a const reference. The rest follow C++.
fn passing(of: &Type, is_const: bool, is_reference: bool) -> Option<Passing> {
    Some(match of.shape {
        Shape::Int(..) | Shape::Float | Shape::Bool if is_reference && !is_const => return None,
        Shape::Int(..) | Shape::Float | Shape::Bool | Shape::Subclass(_) => Passing::AsItIs,
        Shape::Object(_) => Passing::Handle { is_const },
        _ if is_reference => Passing::Reference { is_const },
        Shape::Struct(_) | Shape::Text(_) => Passing::Reference { is_const: true },
        _ => Passing::Copy { is_const },
    })
}

impl Types {
    pub fn parse_type(&mut self, text: &str) -> Result<Type> {
        let mut parser = Parser::new(self, "the type", text);
        let parsed = parser.read_type(0)?;
        if parser.rest.is_empty() { Ok(parsed) } else { Err(parser.expected("the end", "give the type alone")) }
    }

    pub fn parse_signature(&mut self, text: &str) -> Result<Signature> {
        let mut parser = Parser::new(self, "the parameters", text);
        let parameters = parser.list(true, Vec::new())?;
        let Some(rest) = parser.rest.strip_prefix(ARROW) else { return Ok(Signature { parameters, result: None }) };
        parser.rest = rest.trim_start();
        Ok(Signature { parameters, result: Some(parser.result()?) })
    }

    fn check_name(&self, name: &str) -> Result<()> {
        let cause = if self.is_built_in(name) || TEMPLATES.contains(&name) {
            "that name is built in"
        } else if name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_word_letter) {
            return Ok(());
        } else {
            "that is not a name"
        };
        Err(rules::wrong_type::declaration(
            "the name",
            name,
            1,
            cause,
            "choose a name of your own, such as FHat or UNpc".to_owned(),
        ))
    }

    fn parse_struct(&mut self, name: &str, inherited: &[Field], text: &str) -> Result<Type> {
        let subject = format!("the fields of {name}");
        let taken = inherited.iter().map(|field| field.name.to_string()).collect();
        let own = Parser::new(self, &subject, text).list(false, taken)?;
        let inherited = inherited.iter().map(|field| Field { name: field.name.clone(), of: field.of.clone() });
        let made = self.add(name, Shape::Struct(inherited.chain(own.into_iter().map(|own| own.field)).collect()), 0);
        if made.depth > MOST_DEPTH || made.parts > MOST_PARTS {
            let cause =
                format!("it nests over {MOST_DEPTH} deep or has over {} fields in all", words::count(MOST_PARTS));
            return Err(rules::wrong_type::declaration(
                &subject,
                text,
                1,
                &cause,
                "hold the large parts in an object".to_owned(),
            ));
        }
        Ok(made)
    }

    /// Declaring the same again, as a file that is run twice does, gives the same type.
    pub fn declare_struct(&mut self, name: &str, fields: &str) -> Result<Type> {
        self.check_name(name)?;
        let made = self.parse_struct(name, &[], fields)?;
        let earlier =
            self.named(name).filter(|earlier| matches!(earlier.shape, Shape::Struct(_)) && same_fields(earlier, &made));
        let kept = earlier.cloned().unwrap_or(made);
        self.rename(name, Some(kept.clone()));
        Ok(kept)
    }

    pub fn declare_class(&mut self, name: &str, fields: &str, parent: ClassId) -> Result<ClassId> {
        self.check_name(name)?;
        let inherited = self.classes[parent.0].fields.clone();
        if let Some(earlier) = self.class_named(name).filter(|earlier| self.classes[earlier.0].parent == Some(parent))
            && same_fields(&self.parse_struct(name, inherited.fields(), fields)?, &self.classes[earlier.0].fields)
        {
            return Ok(earlier);
        }
        let before = self.named(name).cloned();
        let class = self.add_class(name, Some(parent));
        self.classes[class.0].fields =
            self.parse_struct(name, inherited.fields(), fields).inspect_err(|_| drop(self.rename(name, before)))?;
        Ok(class)
    }
}

fn same_fields(a: &Type, b: &Type) -> bool {
    let outline = |field: &Field| (field.name.clone(), field.of.id);
    a.fields().iter().map(outline).eq(b.fields().iter().map(outline))
}
