//! Finds syntax that our LuaJIT takes, and that the games' older one (2.1.0-beta3) refuses.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxToken};

use super::tokens::Token;
use super::tree::Tree;

/// All that its `lj_lex.c` makes a symbol of, and its parser has a use for.
const OLD_SYMBOLS: &str = "+ - * / % ^ # == ~= <= >= < > = ( ) { } [ ] ; : :: , . .. ...";

fn is_new(class: Token, token: &LuaSyntaxToken) -> bool {
    let within = token.parent().map(|parent| parent.kind().to_syntax());
    match (class, token.text()) {
        (Token::Symbol, "~=") => within == Some(Kind::AssignStat),
        (Token::Symbol, text) => !OLD_SYMBOLS.split(' ').any(|old| old == text),
        (Token::Name, "continue") => within == Some(Kind::ContinueStat),
        (Token::Name, "const") => within == Some(Kind::ConstStat),
        (Token::Number, text) => text.contains('_'),
        _ => false,
    }
}

impl Tree {
    /// The line and the spelling of the first, at which the game would stop reading.
    pub(super) fn first_extension(&self) -> Option<(u32, String)> {
        let (_, token) = self.tokens().find(|(class, token)| is_new(*class, token))?;
        Some((self.first_line(&token), token.text().to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::tree::parsed;

    #[test]
    fn only_new_syntax_is_found() {
        for (source, spelling) in [
            ("x = a != b", "!="),
            ("x = !a", "!"),
            ("x = a && b", "&&"),
            ("x += 1", "+="),
            ("x = a ?? b", "??"),
            ("x = a?.b", "?."),
            ("x = a << 1", "<<"),
            ("x = ~a", "~"),
            ("for i = 1, 2 do continue end", "continue"),
        ] {
            assert_eq!(parsed(format!("\n{source}")).first_extension(), Some((2, spelling.to_owned())));
        }
        let old = "local continue, const = a ~= b, '!=' .. #t % 0x1p4 -- x += 1\ngoto continue ::continue:: f(...);";
        assert_eq!(parsed(old).first_extension(), None);
    }
}
