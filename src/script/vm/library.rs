//! Describes what a new VM is filled with.

use super::entry::Function;
use crate::capture::UserdataKind;

pub type Functions<H> = Vec<(&'static str, Function<H>)>;

pub struct Library<H> {
    /// Whether the VM is to be Lua 5.4, and not LuaJIT.
    pub is_54: bool,
    pub engine: Vec<LuaTable<H>>,
    /// The `UE` table, and the tables inside it.
    pub unreal: (LuaTable<H>, Vec<LuaTable<H>>),
    /// All light userdata share these.
    pub light_metamethods: Functions<H>,
    /// What only our own Lua can call.
    pub native: LuaTable<H>,
    /// The path and the source of each file of our own Lua, in the order in which they run.
    pub prelude: Vec<(&'static str, &'static str)>,
}

#[derive(Clone, Copy)]
pub enum Scalar {
    Bool(bool),
    Number(f64),
    Text(&'static str),
}

pub struct LuaTable<H> {
    pub name: &'static str,
    pub functions: Functions<H>,
    pub constants: Vec<(&'static str, Scalar)>,
    pub constructor: Option<Function<H>>,
    /// For full userdata, its metamethods. Without an `__index`, methods come from this table.
    pub userdata: Option<(UserdataKind, Functions<H>)>,
    /// The number by which it is found as the methods of a family of types.
    pub family: Option<u8>,
    /// Whether scripts have no name for it.
    pub is_hidden: bool,
}

impl<H> Default for LuaTable<H> {
    fn default() -> Self {
        let (functions, constants) = (Vec::new(), Vec::new());
        Self { name: "", functions, constants, constructor: None, userdata: None, family: None, is_hidden: false }
    }
}
