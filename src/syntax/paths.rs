//! Expressions that only name a value, such as `self.trail[i].at`. They can be read without running any Lua.

use super::tokens::{Token, tokenize};

#[derive(Debug, PartialEq)]
pub enum PathKey<'a> {
    Text(&'a str),
    Number(f64),
    Variable(&'a str),
}

#[derive(Debug, PartialEq)]
pub struct Path<'a> {
    pub variable: &'a str,
    pub keys: Vec<PathKey<'a>>,
}

impl<'a> Path<'a> {
    /// Gives nothing for any other expression.
    pub fn parse(text: &'a str) -> Option<Self> {
        let tokens: Vec<_> = tokenize(text).into_iter().filter(|(token, _)| token.is_code()).collect();
        let [(Token::Name, variable), rest @ ..] = &tokens[..] else { return None };
        let (mut keys, mut rest) = (Vec::new(), rest);
        while !rest.is_empty() {
            let (key, length) = match *rest {
                [(_, "."), (Token::Name, name), ..] => (PathKey::Text(name), 2),
                [(_, "["), (Token::Name, name), (_, "]"), ..] => (PathKey::Variable(name), 3),
                [(_, "["), (Token::Number, number), (_, "]"), ..] => (PathKey::Number(number.parse().ok()?), 3),
                [(_, "["), (Token::Text, text), (_, "]"), ..] if !text.contains(['\\', '[']) => {
                    (PathKey::Text(text.get(1..text.len().checked_sub(1)?)?), 3)
                }
                _ => return None,
            };
            keys.push(key);
            rest = &rest[length..];
        }
        Some(Self { variable, keys })
    }
}

/// The longest path that a text ends with.
pub fn path_ending(text: &str) -> Option<&str> {
    let mut start = 0;
    for (_, token) in tokenize(text) {
        if !text[..start].ends_with(['.', ':']) || text[..start].ends_with("..") {
            let rest = &text[start..];
            if !rest.starts_with(char::is_whitespace) && Path::parse(rest).is_some() {
                return Some(rest);
            }
        }
        start += token.len();
    }
    None
}

/// Cuts what is being typed before the name that it ends in. Gives too the path that the name is a field of.
pub fn unfinished_name(text: &str) -> (Option<&str>, &str) {
    let before = text.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let owner = before.strip_suffix(['.', ':']).filter(|owner| !owner.ends_with('.'));
    (owner.map(|owner| path_ending(owner).unwrap_or(owner)), &text[before.len()..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_has_only_names_and_plain_keys() {
        let keys = vec![PathKey::Text("b"), PathKey::Number(2.0), PathKey::Variable("i"), PathKey::Text("c d")];
        assert_eq!(Path::parse(" a.b[2][i]['c d'] "), Some(Path { variable: "a", keys }));
        for other in ["", "a()", "a.b + 1", "a[i + 1]", "#a", "a.", "nil", "a['"] {
            assert_eq!(Path::parse(other), None, "{other}");
        }
    }

    #[test]
    fn what_is_typed_is_cut_before_its_last_name() {
        assert_eq!(unfinished_name("print(self.list[1].na"), (Some("self.list[1]"), "na"));
        assert_eq!(unfinished_name("x = 'é' .. ru"), (None, "ru"));
        assert_eq!(unfinished_name("1 + runner:"), (Some("runner"), ""));
        assert_eq!(path_ending("f().x"), None);
    }
}
