//! The comments `-- tenure: allow(rule, rule)` and `-- tenure: allow-file(rule)`.

use std::collections::BTreeMap;

use super::tokens::Token;
use super::tree::Tree;

#[derive(Default)]
pub struct AllowComments {
    by_line: BTreeMap<u32, Vec<String>>,
    throughout: Vec<String>,
}

fn rules_after<'a>(verb: &str, comment: &'a str) -> impl Iterator<Item = String> + use<'a> {
    let list = || {
        let after_verb = comment.split_once("tenure:")?.1.trim_start().strip_prefix(verb)?;
        Some(after_verb.trim_start().strip_prefix('(')?.split_once(')')?.0)
    };
    list().into_iter().flat_map(|list| list.split(',')).map(|rule| rule.trim().to_owned())
}

impl AllowComments {
    /// A comment counts for its own line. One that starts its line counts for the next line of code too, unless a
    /// blank line comes first.
    pub fn of(tree: &Tree) -> Self {
        let (mut found, mut from_above) = (Self::default(), Vec::new());
        let (mut last_line, mut last_code_line) = (0, 0);
        for (class, token) in tree.tokens().filter(|(class, _)| *class != Token::Space) {
            let line = tree.first_line(&token);
            if line > last_line + 1 {
                from_above.clear();
            }
            last_line = tree.last_line(&token);
            let mut rules = Vec::new();
            if class == Token::Comment {
                for text in tree.text(&token).lines() {
                    found.throughout.extend(rules_after("allow-file", text));
                    rules.extend(rules_after("allow", text));
                }
            } else {
                (rules, last_code_line) = (std::mem::take(&mut from_above), last_line);
            }
            if class == Token::Comment && line > last_code_line {
                from_above.extend(rules);
            } else if !rules.is_empty() {
                found.by_line.entry(line).or_default().extend(rules);
            }
        }
        found
    }

    /// As they are spelled, so some may be no rules.
    pub fn rules_at(&self, line: u32) -> impl Iterator<Item = &str> {
        self.by_line.get(&line).into_iter().flatten().chain(&self.throughout).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    #[test]
    fn a_comment_counts_for_its_line_or_for_the_code_just_below() {
        let comments = AllowComments::of(&parsed(
            "a() -- tenure: allow(one, two)\nb()\n-- tenure: allow(three)\n-- why\nc()\n-- tenure: allow(lost)\n
            d([[\n-- tenure: allow(text)\n]]) --[[ tenure: allow-file(all) ]]",
        ));
        let rules = [1, 2, 5, 8, 10].map(|line| comments.rules_at(line).collect::<Vec<_>>().join(" "));
        assert_eq!(rules, ["one two all", "all", "three all", "all", "all"]);
    }
}
