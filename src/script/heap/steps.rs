//! What a walk leaves behind: a tree of the slots that it went through.

use super::targets::Node;
use crate::script::vm::HeapValue;

/// The parent of a root.
pub const NO_STEP: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Edge<'a> {
    /// The value under this key.
    Field(HeapValue<'a>),
    Key,
    Module(HeapValue<'a>),
    Upvalue(&'a str),
    Local(&'a str),
    Fixed(&'static str),
    /// The text at this place in the walk's labels.
    Label(u32),
    /// Through our own Lua, which a path does not show.
    Hidden,
}

/// One slot, and what is in it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub parent: u32,
    pub edge: Edge<'a>,
    pub node: Node<'a>,
}
