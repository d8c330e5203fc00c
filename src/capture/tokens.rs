//! Cuts Lua source into tokens, finely enough to colour it and to find its blocks.

use std::ops::Range;

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Space,
    Comment,
    Text,
    Number,
    Keyword,
    Name,
    Symbol,
}

/// The text of each token that is neither space nor comment.
pub fn code(source: &str) -> Vec<&str> {
    let tokens = all(source.as_bytes()).filter(|(token, _)| !matches!(token, Token::Space | Token::Comment));
    tokens.filter_map(|(_, range)| source.get(range)).collect()
}

/// Every byte is in one token. In valid UTF-8, none splits a character.
pub fn all(source: &[u8]) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (token, length) = first(source.get(at..).filter(|rest| !rest.is_empty())?);
        at += length;
        Some((token, at - length..at))
    })
}

fn first(rest: &[u8]) -> (Token, usize) {
    let run = |within: &dyn Fn(u8) -> bool| rest.iter().take_while(|byte| within(**byte)).count();
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80;
    let is_space = |byte: u8| byte == b' ' || (9..=13).contains(&byte);
    match rest {
        [b'-', b'-', after @ ..] => {
            (Token::Comment, long_bracket(after).map_or_else(|| run(&|byte| !b"\r\n".contains(&byte)), |long| long + 2))
        }
        [quote @ (b'"' | b'\''), ..] => (Token::Text, quoted(rest, *quote)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Token::Number, run(&|byte| is_word(byte) || byte == b'.')),
        [b':', b':', ..] => (Token::Symbol, 2),
        [byte, ..] if is_space(*byte) => (Token::Space, run(&is_space)),
        [byte, ..] if is_word(*byte) => {
            let word = &rest[..run(&is_word)];
            let is_keyword = KEYWORDS.iter().any(|keyword| keyword.as_bytes() == word);
            (if is_keyword { Token::Keyword } else { Token::Name }, word.len())
        }
        _ => long_bracket(rest).map_or((Token::Symbol, 1), |long| (Token::Text, long)),
    }
}

/// The length of `[==[ ... ]==]`.
fn long_bracket(rest: &[u8]) -> Option<usize> {
    let level = rest.strip_prefix(b"[")?.iter().take_while(|byte| **byte == b'=').count();
    let inside = rest[1 + level..].strip_prefix(b"[")?;
    let closing = [b"]", &rest[1..=level], b"]"].concat();
    let end = inside.windows(closing.len()).position(|window| window == closing);
    Some(end.map_or(rest.len(), |end| end + 2 * closing.len()))
}

fn quoted(rest: &[u8], quote: u8) -> usize {
    let mut escaped = false;
    let mut ends = |byte: &u8| {
        let is_plain = !std::mem::replace(&mut escaped, false);
        escaped = is_plain && *byte == b'\\';
        is_plain && *byte == quote
    };
    rest[1..].iter().position(&mut ends).map_or(rest.len(), |end| end + 2)
}

const ANONYMOUS: &str = "anonymous function";

/// The name in a function's first line. Lua itself knows only what the caller called it.
pub fn function_name(header: &str) -> &str {
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | ':');
    let is_keyword = |(at, word): &(usize, &str)| {
        !header[..*at].ends_with(is_name) && !header[at + word.len()..].starts_with(is_name)
    };
    let Some((at, word)) = header.match_indices("function").find(is_keyword) else { return ANONYMOUS };
    let declared = header[at + word.len()..].trim_start().split(|c| !is_name(c)).next();
    let assigned =
        header[..at].trim_end().strip_suffix('=').and_then(|left| left.trim_end().rsplit(|c| !is_name(c)).next());
    declared.into_iter().chain(assigned).find(|name| !name.is_empty()).unwrap_or(ANONYMOUS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_inside_strings_and_comments_are_not_keywords() {
        let source = "if x--[=[ end ]] ]=]then 'a\\'end\\\\' [[do\n]]-- else\nendé end";
        let keywords = all(source.as_bytes()).filter(|(token, _)| *token == Token::Keyword);
        assert_eq!(keywords.map(|(_, range)| &source[range]).collect::<Vec<_>>(), ["if", "then", "end"]);
    }
}
