//! A script's tree, with the answers that have been worked out from it.

use std::sync::{Arc, OnceLock};

use super::allow::AllowComments;
use super::definitions::Definitions;
use super::tree::Tree;
use super::usage::Usage;

pub struct Script {
    pub tree: Tree,
    allow_comments: OnceLock<AllowComments>,
    usage: OnceLock<Usage>,
    definitions: OnceLock<Definitions>,
}

impl Script {
    pub fn parse(source: Arc<[u8]>) -> Self {
        Self {
            tree: Tree::parse(source),
            allow_comments: OnceLock::new(),
            usage: OnceLock::new(),
            definitions: OnceLock::new(),
        }
    }

    pub fn allow_comments(&self) -> &AllowComments {
        self.allow_comments.get_or_init(|| AllowComments::of(&self.tree))
    }

    pub fn definitions(&self) -> &Definitions {
        self.definitions.get_or_init(|| Definitions::of(&self.tree))
    }

    pub fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(&self.tree))
    }
}
