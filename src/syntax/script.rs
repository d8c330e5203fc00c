//! A script's tree, with the answers that have been worked out from it.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::allow::AllowComments;
use super::definitions::Definitions;
use super::file_locals::FileLocal;
use super::functions::Function;
use super::parameters::{ParameterId, ParameterUse, ParameterUses};
use super::probes::Probed;
use super::stepping::Stepping;
use super::tokens::Token;
use super::tree::Tree;
use super::usage::Usage;

pub struct Script {
    pub tree: Tree,
    allow_comments: OnceLock<AllowComments>,
    /// Without traces, and with them.
    probed: [OnceLock<Probed>; 2],
    functions: OnceLock<Vec<Function>>,
    usage: OnceLock<Usage>,
    stepping: OnceLock<Stepping>,
    words: OnceLock<FxHashSet<String>>,
    printing_lines: OnceLock<FxHashSet<u32>>,
    parameter_uses: OnceLock<ParameterUses>,
    file_locals: OnceLock<Vec<FileLocal>>,
    definitions: OnceLock<Definitions>,
    first_extension: OnceLock<Option<(u32, String)>>,
}

impl Script {
    pub fn parse(source: Arc<[u8]>) -> Self {
        Self {
            tree: Tree::parse(source),
            allow_comments: OnceLock::new(),
            probed: Default::default(),
            functions: OnceLock::new(),
            usage: OnceLock::new(),
            stepping: OnceLock::new(),
            words: OnceLock::new(),
            printing_lines: OnceLock::new(),
            parameter_uses: OnceLock::new(),
            file_locals: OnceLock::new(),
            definitions: OnceLock::new(),
            first_extension: OnceLock::new(),
        }
    }

    pub fn allow_comments(&self) -> &AllowComments {
        self.allow_comments.get_or_init(|| AllowComments::of(&self.tree))
    }

    pub fn definitions(&self) -> &Definitions {
        self.definitions.get_or_init(|| Definitions::of(&self.tree))
    }

    pub fn first_extension(&self) -> Option<&(u32, String)> {
        self.first_extension.get_or_init(|| self.tree.first_extension()).as_ref()
    }

    pub fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(&self.tree))
    }

    pub fn stepping(&self) -> &Stepping {
        self.stepping.get_or_init(|| Stepping::of(&self.tree))
    }

    /// Whether its code has this name, or a string of just that.
    pub fn spells(&self, word: &str) -> bool {
        let words = || {
            let tokens = self.tree.tokens().filter(|(class, _)| matches!(class, Token::Name | Token::Text));
            tokens.map(|(_, token)| self.tree.text(&token).trim_matches(['"', '\'']).to_owned()).collect()
        };
        self.words.get_or_init(words).contains(word)
    }

    pub fn only_prints(&self, line: u32) -> bool {
        self.printing_lines.get_or_init(|| self.tree.printing_lines()).contains(&line)
    }

    /// The parameter that a line uses in that way.
    pub fn parameter_used(&self, line: u32, how: ParameterUse) -> Option<ParameterId> {
        self.parameter_uses.get_or_init(|| self.tree.parameter_uses()).get(&(line, how)).copied()
    }

    pub fn file_locals(&self) -> &[FileLocal] {
        self.file_locals.get_or_init(|| self.tree.file_locals())
    }

    pub fn functions(&self) -> &[Function] {
        self.functions.get_or_init(|| self.tree.functions())
    }

    pub fn probed(&self, is_traced: bool) -> &Probed {
        self.probed[usize::from(is_traced)].get_or_init(|| self.tree.probed(is_traced))
    }
}
