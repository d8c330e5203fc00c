//! Lua's tokens, for what needs no tree: colouring, and spelling names and strings.

use std::ops::Range;

use emmylua_parser::{LexerConfig, LuaFeaturesSet, LuaLanguageLevel, LuaLexer, LuaTokenKind, Reader};

/// With the extensions that our LuaJIT has.
pub const DIALECT: LuaLanguageLevel = LuaLanguageLevel::LuaJIT;

/// One tree serves both Luas. What a VM does not take, it refuses by itself.
pub fn of_lua54() -> LuaFeaturesSet {
    LuaFeaturesSet::features_lua54()
}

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

impl Token {
    pub fn of(kind: LuaTokenKind, text: &str) -> Self {
        use LuaTokenKind as Kind;
        match kind {
            Kind::TkWhitespace | Kind::TkEndOfLine => Self::Space,
            Kind::TkShortComment | Kind::TkLongComment | Kind::TkShebang => Self::Comment,
            Kind::TkString | Kind::TkLongString => Self::Text,
            Kind::TkInt | Kind::TkFloat | Kind::TkComplex => Self::Number,
            // LuaJIT takes these two for keywords only where a name could not stand.
            Kind::TkName | Kind::TkContinue | Kind::TkConst => Self::Name,
            _ if text.starts_with(|first: char| first.is_ascii_alphabetic()) => Self::Keyword,
            _ => Self::Symbol,
        }
    }

    pub fn is_code(self) -> bool {
        !matches!(self, Self::Space | Self::Comment)
    }
}

/// ASCII that the parser cuts up as LuaJIT would cut these bytes, with each at its own offset.
///
/// The parser wants UTF-8 and stops at a NUL. To LuaJIT (`lj_char.c`), each byte past ASCII is a letter, and form
/// feeds and vertical tabs are space.
pub fn ascii(source: &[u8]) -> String {
    let plain = |byte: &u8| match byte {
        0x80.. => 'z',
        0 | 0x0b | 0x0c => ' ',
        _ => char::from(*byte),
    };
    source.iter().map(plain).collect()
}

pub fn lex(ascii: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let tokens = LuaLexer::new(Reader::new(ascii), LexerConfig::new_with_extended_features(DIALECT, of_lua54()), None)
        .tokenize();
    tokens.into_iter().map(|token| {
        let range = token.range.start_offset..token.range.end_offset();
        (Token::of(token.kind, &ascii[range.clone()]), range)
    })
}

/// Cuts up any stretch of Lua, such as one line. Every byte is in one token, and none splits a character.
pub fn tokenize(text: &str) -> Vec<(Token, &str)> {
    // A line may begin with the operator `#`, which at the start of a file begins a comment.
    let (operator, rest) = text.split_at(text.len() - text.trim_start_matches('#').len());
    let (mut tokens, mut start) = (Vec::new(), 0);
    if !operator.is_empty() {
        tokens.push((Token::Symbol, operator));
    }
    for (token, range) in lex(&ascii(rest.as_bytes())) {
        let end = rest.ceil_char_boundary(range.end);
        if end > start {
            tokens.push((token, &rest[start..end]));
            start = end;
        }
    }
    tokens
}

/// It asks no lexer, since every start asks it of the thousands of names in the engine's declarations.
pub fn is_name(text: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    text.bytes().next().is_some_and(|first| !first.is_ascii_digit()) && text.bytes().all(is_letter) && !is_keyword(text)
}

#[rustfmt::skip]
fn is_keyword(text: &str) -> bool {
    matches!(
        text,
        "and" | "break" | "do" | "else" | "elseif" | "end" | "false" | "for" | "function" | "goto" | "if" | "in"
            | "local" | "nil" | "not" | "or" | "repeat" | "return" | "then" | "true" | "until" | "while"
    )
}

/// Any text as a Lua string.
pub fn quote(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_ascii_control() => format!("\\{:03}", letter as u8),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_inside_strings_and_comments_are_not_keywords() {
        let source = "if x--[=[ end ]] ]=]then 'a\\'end\\\\' [[do\n]]-- else\nendé end";
        let keywords = tokenize(source).into_iter().filter(|(token, _)| *token == Token::Keyword);
        assert_eq!(keywords.map(|(_, text)| text).collect::<Vec<_>>(), ["if", "then", "end"]);
    }

    #[test]
    fn a_name_is_what_the_lexer_takes_for_one() {
        let words = "and break do else elseif end false for function goto if in local nil not or repeat return then \
            true until while continue const global self _ _1 1a é aé a.b a-b #a End ends";
        for text in words.split(' ').chain(["", " a", "a b"]) {
            assert_eq!(is_name(text), matches!(tokenize(text)[..], [(Token::Name, _)]), "{text}");
        }
    }

    #[test]
    fn any_text_is_cut_up_with_nothing_lost() {
        let pieces = ["#", "é", "\0", "1", "0x", "e", ".", "'", "\\", "[", "=", "-", "]", "\n", " ", "`", "€", "if"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: String = (0..random.usize(..9)).map(|_| random.choice(pieces).unwrap()).collect();
            assert_eq!(tokenize(&text).iter().map(|(_, text)| *text).collect::<String>(), text);
        }
    }
}
