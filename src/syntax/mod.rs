//! The one reader of Lua source: its tokens, its tree, and all that is asked of the tree.

mod allow;
mod definitions;
mod mentions;
mod nodes;
mod script;
mod statements;
mod tokens;
mod tree;
mod usage;

pub use definitions::Definitions;
pub use script::Script;
pub use tokens::{Token, is_name, quote, tokenize};
pub use usage::{Described, Usage, Use};
