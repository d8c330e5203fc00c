//! A script's syntax tree. Every question about Lua source is put to one.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use emmylua_parser::{LuaParser, LuaSyntaxNode, LuaSyntaxToken, LuaSyntaxTree, ParserConfig};

use super::tokens::{DIALECT, Token, ascii, lex, of_lua54};

/// A tree takes up to a hundred times the memory of its source.
const LARGEST_MIB: usize = 8;
/// Trees are freed by recursion. LuaJIT nests 200 deep at most, so only a very long chain of operators gets here.
const DEEPEST: usize = 2000;
/// The parser recurses without a limit, once at most for each symbol or keyword.
const STACK_BYTES_PER_TOKEN: usize = 2048;
const BOM: &[u8] = b"\xEF\xBB\xBF";

pub struct Tree {
    source: Arc<[u8]>,
    parsed: LuaSyntaxTree,
    /// Where each line starts.
    lines: Vec<usize>,
    /// Why the tree holds nothing of the source.
    refusal: Option<String>,
}

impl Tree {
    /// It takes any bytes. The tree has what can be made of a script with errors.
    pub fn parse(source: Arc<[u8]>) -> Self {
        let (parsed, refusal) = match parse_within_limits(&source) {
            Ok(parsed) => (parsed, None),
            Err(cause) => (parse_ascii(""), Some(cause)),
        };
        Self { lines: line_starts(&source), source, parsed, refusal }
    }

    pub fn source(&self) -> &Arc<[u8]> {
        &self.source
    }

    /// Why the tree may not be true to the source.
    pub fn defect(&self) -> Option<String> {
        let error = self.parsed.get_errors().first();
        let misread = error.map(|error| format!("line {} could not be read", self.line_at(error.range.start().into())));
        self.refusal.clone().or(misread)
    }

    pub(super) fn root(&self) -> LuaSyntaxNode {
        self.parsed.get_red_root()
    }

    /// In order, with space and comments.
    pub(super) fn tokens(&self) -> impl Iterator<Item = (Token, LuaSyntaxToken)> + use<> {
        let tokens = self.root().descendants_with_tokens().filter_map(|element| element.into_token());
        tokens.map(|token| (class_of(&token), token))
    }

    /// The source's own text, since the tree holds only ASCII.
    pub(super) fn text(&self, token: &LuaSyntaxToken) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.source[Range::<usize>::from(token.text_range())])
    }

    /// Counted from 1.
    pub(super) fn line_at(&self, offset: usize) -> u32 {
        self.lines.partition_point(|start| *start <= offset) as u32
    }

    pub(super) fn first_line(&self, token: &LuaSyntaxToken) -> u32 {
        self.line_at(token.text_range().start().into())
    }

    pub(super) fn last_line(&self, token: &LuaSyntaxToken) -> u32 {
        self.line_at(usize::from(token.text_range().end()).saturating_sub(1))
    }
}

pub fn class_of(token: &LuaSyntaxToken) -> Token {
    Token::of(token.kind().to_token(), token.text())
}

/// As LuaJIT counts them: a line ends with CR, LF, or one of each.
fn line_starts(source: &[u8]) -> Vec<usize> {
    let (mut starts, mut at) = (vec![0], 0);
    while at < source.len() {
        let break_length = match source[at..] {
            [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => 0,
        };
        at += break_length.max(1);
        if break_length > 0 {
            starts.push(at);
        }
    }
    starts
}

fn parse_ascii(text: &str) -> LuaSyntaxTree {
    let reads_annotations = false;
    LuaParser::parse(text, ParserConfig::new(DIALECT, None, Default::default(), of_lua54(), reads_annotations))
}

/// On a thread of its own, whose stack is deep enough for any script of that length. It is address space, and costs
/// no memory until it is used.
fn parse_within_limits(source: &[u8]) -> Result<LuaSyntaxTree, String> {
    if source.len() > LARGEST_MIB << 20 {
        return Err(format!("it is larger than {LARGEST_MIB} MiB"));
    }
    let mut text = ascii(source);
    if let Some(rest) = source.strip_prefix(BOM) {
        // A first line that starts with `#` is skipped after a byte order mark too.
        text.replace_range(..BOM.len(), if rest.starts_with(b"#") { "#  " } else { "   " });
    }
    let nesting = lex(&text).filter(|(token, _)| matches!(token, Token::Symbol | Token::Keyword | Token::Text)).count();
    let parse = || Some(parse_ascii(&text)).filter(|tree| !is_too_deep(tree));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("parser".to_owned());
        let thread = thread.stack_size((1 << 20) + nesting * STACK_BYTES_PER_TOKEN).spawn_scoped(scope, parse);
        match thread.map_err(|error| format!("it could not be parsed: {error}"))?.join() {
            Ok(tree) => tree.ok_or_else(|| format!("it nests more than {DEEPEST} deep")),
            Err(_) => Err("the parser failed on it".to_owned()),
        }
    })
}

fn is_too_deep(tree: &LuaSyntaxTree) -> bool {
    let mut path = vec![tree.get_red_root().children()];
    while let Some(children) = path.last_mut() {
        match children.next() {
            Some(child) => path.push(child.children()),
            None => drop(path.pop()),
        }
        if path.len() > DEEPEST {
            return true;
        }
    }
    false
}

#[cfg(test)]
pub fn parsed(source: impl AsRef<[u8]>) -> Tree {
    Tree::parse(source.as_ref().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_luajit_compiles_is_read() {
        for source in [
            &b"\xEF\xBB\xBF#!lua\nx = 1"[..],
            b"local gr\xF6\xDFe, \xE2\x82\xAC = '\0\xFF' --\0\n\x0c\x0bx = 1",
            b"for i = 1, 2 do if i != 1 && !x then continue end x += 0x1p4 + 1ULL goto a ::a:: end",
            b"local continue, const, global = 1, 2, 3 continue = const const = global global = t.continue",
            b"x = a?.b ?? (c ? d : e) ---@class (\n",
        ] {
            assert_eq!(parsed(source).defect(), None, "{}", source.escape_ascii());
        }
    }

    #[test]
    fn no_depth_overflows_the_stack() {
        for piece in
            ["(", "{", "f(", " - -", "+a", ".a", "..a", "''", " do", " function()", " if a then", "[a", " do = end"]
        {
            assert!(parsed(format!("x = a{}", piece.repeat(10_000))).defect().is_some(), "{piece}");
        }
    }
}
