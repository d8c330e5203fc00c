//! The one reader of Lua source: its tokens, its tree, and all that is asked of the tree.

mod allow;
mod clues;
mod definitions;
mod extensions;
mod file_locals;
mod functions;
mod mentions;
mod nodes;
mod obstacles;
mod outline;
mod parameters;
mod paths;
mod printing;
mod probes;
mod script;
mod shelf;
mod statements;
mod stepping;
mod tokens;
mod traces;
mod tree;
mod usage;

pub use clues::Clue;
pub use definitions::Definitions;
pub use file_locals::{FileLocal, file_local_at};
pub use functions::{ANONYMOUS, Function, defined_at};
pub use outline::{BasicBlock, FIRST_BLOCK, FunctionEntry, Outline};
pub use parameters::{ParameterId, ParameterUse};
pub use paths::{Path, PathKey, path_ending, unfinished_name};
pub use probes::{PLACEHOLDER, Probed};
pub use script::Script;
pub use shelf::Shelf;
pub use stepping::Stores;
pub use tokens::{Token, is_name, quote, tokenize};
pub use tree::Tree;
pub use usage::{Described, Usage, Use};
