//! The types of Lua's values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LuaType {
    Nil,
    Boolean,
    Number,
    String,
    Table,
    Function,
    /// Light or full.
    Userdata,
    Thread,
}

impl LuaType {
    /// Whether two of its values that look alike are told apart by their addresses.
    #[inline]
    pub fn is_object(self) -> bool {
        matches!(self, Self::Table | Self::Function | Self::Thread | Self::Userdata)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Boolean => "boolean",
            Self::Number => "number",
            Self::String => "string",
            Self::Table => "table",
            Self::Function => "function",
            Self::Userdata => "userdata",
            Self::Thread => "thread",
        }
    }
}
