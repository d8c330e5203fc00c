//! The one reader of Lua source: its tokens, its tree, and all that is asked of the tree.

mod allow;
mod script;
mod tokens;
mod tree;

pub use script::Script;
pub use tokens::{Token, is_name, quote, tokenize};
