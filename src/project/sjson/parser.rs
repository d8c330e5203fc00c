//! Turns SJSON text into nodes.

use indexmap::IndexMap;

use super::node::{Node, Value};

const MAX_DEPTH: usize = 200;

pub struct SyntaxError {
    pub offset: usize,
    pub cause: String,
}

type Result<T> = std::result::Result<T, SyntaxError>;

fn error<T>(offset: usize, cause: impl Into<String>) -> Result<T> {
    Err(SyntaxError { offset, cause: cause.into() })
}

pub fn parse(text: &str) -> Result<Node> {
    let mut parser = Parser { text, at: 0, depth: 0 };
    parser.skip_blanks()?;
    if !parser.rest().starts_with('{') {
        return Ok(Node { value: parser.members(None)?, offset: 0 });
    }
    let root = parser.node()?;
    parser.skip_blanks()?;
    match parser.rest() {
        "" => Ok(root),
        _ => error(parser.at, "there is more text after the closing }"),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// The text up to `closer`, for something that began at `opened`.
    fn take_until(&mut self, closer: &str, opened: usize, what: &str) -> Result<&'a str> {
        let Some((inside, _)) = self.rest().split_once(closer) else {
            return error(opened, format!("this {what} is never closed with {closer}"));
        };
        self.at += inside.len() + closer.len();
        Ok(inside)
    }

    /// Commas are optional everywhere, so they count as blanks.
    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take_while(|c| c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\u{1a}'));
            let start = self.at;
            if self.eat("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if self.eat("/*") {
                self.take_until("*/", start, "comment")?;
            } else {
                return Ok(());
            }
        }
    }

    /// `brace` is where the object opened; the file itself needs no braces.
    fn members(&mut self, brace: Option<usize>) -> Result<Value> {
        let mut members = IndexMap::new();
        loop {
            self.skip_blanks()?;
            match brace {
                None if self.rest().is_empty() => return Ok(Value::Object(members)),
                Some(opened) if self.rest().is_empty() => return error(opened, "this { is never closed"),
                Some(_) if self.eat("}") => return Ok(Value::Object(members)),
                _ => {}
            }
            let key = self.key()?;
            let key_end = self.at;
            self.skip_blanks()?;
            if !self.eat("=") && !self.eat(":") {
                return error(key_end, format!("expected = after the key {key:?}"));
            }
            self.skip_blanks()?;
            members.insert(key, self.node()?);
        }
    }

    fn key(&mut self) -> Result<String> {
        match self.rest().chars().next() {
            Some('"') => self.string(),
            Some('[') if self.depth == 0 => {
                error(self.at, "expected a key, found [ (SJSON has no [sections] as Windows INI files do)")
            }
            Some(c @ ('{' | '}' | '[' | ']' | '=' | ':')) => error(self.at, format!("expected a key, found {c}")),
            _ => Ok(self.take_while(|c| !c.is_whitespace() && !matches!(c, '=' | ':')).to_owned()),
        }
    }

    fn node(&mut self) -> Result<Node> {
        let offset = self.at;
        if self.depth == MAX_DEPTH {
            return error(offset, format!("values are nested more than {MAX_DEPTH} deep"));
        }
        self.depth += 1;
        let value = if self.eat("{") {
            self.members(Some(offset))?
        } else if self.eat("[=[") {
            Value::Text(self.take_until("]=]", offset, "string")?.to_owned())
        } else if self.eat("[") {
            self.items(offset)?
        } else if self.rest().starts_with('"') {
            Value::Text(self.string()?)
        } else {
            self.word()?
        };
        self.depth -= 1;
        Ok(Node { value, offset })
    }

    fn items(&mut self, opened: usize) -> Result<Value> {
        let mut items = Vec::new();
        loop {
            self.skip_blanks()?;
            if self.eat("]") {
                return Ok(Value::Array(items));
            } else if self.rest().is_empty() {
                return error(opened, "this [ is never closed");
            }
            items.push(self.node()?);
        }
    }

    fn word(&mut self) -> Result<Value> {
        let start = self.at;
        let word = self.take_while(|c| c.is_alphanumeric() || matches!(c, '+' | '-' | '.' | '_'));
        let is_numeric = word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.'));
        match word {
            "true" => Ok(Value::Bool(true)),
            "false" => Ok(Value::Bool(false)),
            "null" => Ok(Value::Null),
            "" => match self.rest().chars().next() {
                Some(found) => error(start, format!("expected a value, found {found:?}")),
                None => error(start, "expected a value, but the file ends"),
            },
            _ if is_numeric => match word.parse::<f64>() {
                Ok(number) if number.is_finite() => Ok(Value::Number(number)),
                _ => error(start, format!("{word} is not a number")),
            },
            _ => error(start, format!("expected a value, found the bare word {word} (strings need double quotes)")),
        }
    }

    fn string(&mut self) -> Result<String> {
        let opened = self.at;
        if self.eat("\"\"\"") {
            return Ok(self.take_until("\"\"\"", opened, "string")?.to_owned());
        }
        self.at += 1;
        let mut text = String::new();
        loop {
            text += self.take_while(|c| c != '"' && c != '\\');
            if self.eat("\"") {
                return Ok(text);
            } else if self.eat("\\") {
                text.push(self.escape());
            } else {
                return error(opened, "this string is never closed with \"");
            }
        }
    }

    /// A backslash that starts no escape stands for itself, as in a Windows path.
    fn escape(&mut self) -> char {
        let simple = [
            ("\"", '"'),
            ("\\", '\\'),
            ("/", '/'),
            ("n", '\n'),
            ("t", '\t'),
            ("r", '\r'),
            ("b", '\u{8}'),
            ("f", '\u{c}'),
        ];
        if let Some((_, meaning)) = simple.into_iter().find(|(letter, _)| self.eat(letter)) {
            return meaning;
        }
        let Some(first) = self.code_unit("u") else { return '\\' };
        let second = if (0xD800..0xDC00).contains(&first) { self.code_unit("\\u") } else { None };
        let decoded = char::decode_utf16([first].into_iter().chain(second)).next();
        decoded.and_then(|c| c.ok()).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn code_unit(&mut self, prefix: &str) -> Option<u16> {
        let unit = u16::from_str_radix(self.rest().strip_prefix(prefix)?.get(..4)?, 16).ok()?;
        self.at += prefix.len() + 4;
        Some(unit)
    }
}
