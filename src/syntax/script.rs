//! A script's tree, with the answers that have been worked out from it.

use std::sync::{Arc, OnceLock};

use super::allow::AllowComments;
use super::tree::Tree;

pub struct Script {
    pub tree: Tree,
    allow_comments: OnceLock<AllowComments>,
}

impl Script {
    pub fn parse(source: Arc<[u8]>) -> Self {
        Self { tree: Tree::parse(source), allow_comments: OnceLock::new() }
    }

    pub fn allow_comments(&self) -> &AllowComments {
        self.allow_comments.get_or_init(|| AllowComments::of(&self.tree))
    }
}
