//! Describes a Lua table of bindings, for the VM to install.

use super::args::Arg;
use super::call::Call;
use super::results::{Return, Value};
use crate::capture::UserdataKind;
use crate::engine::core::Result;
use crate::rules;
use crate::script::vm::{CFunction, c_function};

pub type Functions = Vec<(&'static str, CFunction)>;

pub struct Api {
    pub engine: Vec<Table>,
    /// The `UE` table, and the tables inside it.
    pub unreal: (Table, Vec<Table>),
    /// All light userdata share these.
    pub light_metamethods: Functions,
    /// What only `assets/lua` can call.
    pub native: Table,
}

/// Unreal's types share one metatable, which finds their methods in their family's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Struct,
    Vector,
    Color,
    String,
    Name,
    Text,
    Array,
    Map,
    Set,
    Optional,
    HardPointer,
    WeakPointer,
    SoftObject,
    SoftClass,
    Object,
    /// What `UE.UClass` has of its own.
    Class,
}

impl Family {
    /// Those that scripts can name.
    pub const ALL: [Self; 13] = [
        Self::Vector,
        Self::Color,
        Self::String,
        Self::Name,
        Self::Text,
        Self::Array,
        Self::Map,
        Self::Set,
        Self::Optional,
        Self::HardPointer,
        Self::WeakPointer,
        Self::SoftObject,
        Self::SoftClass,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Struct => "struct",
            Self::Vector => "FVector",
            Self::Color => "FColor",
            Self::String => "FString",
            Self::Name => "FName",
            Self::Text => "FText",
            Self::Array => "TArray",
            Self::Map => "TMap",
            Self::Set => "TSet",
            Self::Optional => "TOptional",
            Self::HardPointer => "TObjectPtr",
            Self::WeakPointer => "TWeakObjectPtr",
            Self::SoftObject => "TSoftObjectPtr",
            Self::SoftClass => "TSoftClassPtr",
            Self::Object => "UObject",
            Self::Class => "UClass",
        }
    }

    /// The type that its table stands for as a container's element.
    pub fn as_element(self) -> String {
        if self.name().ends_with("Ptr") { format!("{}<UObject>", self.name()) } else { self.name().to_owned() }
    }

    pub fn method_names(self) -> Vec<&'static str> {
        let tables =
            crate::script::bindings::stingray::input::tables().into_iter().filter(|table| table.family == Some(self));
        tables.flat_map(|table| table.functions).map(|(name, _)| name).collect()
    }
}

#[derive(Default)]
pub struct Table {
    pub name: &'static str,
    pub functions: Functions,
    pub constants: Vec<(&'static str, Value)>,
    pub constructor: Option<CFunction>,
    /// For full userdata, its metamethods. Without an `__index`, methods come from this table.
    pub userdata: Option<(UserdataKind, Functions)>,
    pub family: Option<Family>,
    /// Whether scripts have no name for it.
    pub is_hidden: bool,
}

/// A function of a call. It cannot capture anything.
pub trait Binding<R>: Fn(&mut Call) -> Result<R> + Copy + 'static {}
impl<R, F: Fn(&mut Call) -> Result<R> + Copy + 'static> Binding<R> for F {}

impl Table {
    pub fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    /// The table of a kind of full userdata, whose deaths are recorded.
    pub fn of_userdata(kind: UserdataKind) -> Self {
        let table = Self::new(kind.name()).for_userdata(kind);
        table.metamethod("__gc", finalise).metamethod("__tostring", |call| Ok(format!("[{}]", call.type_name(1))))
    }

    pub fn of_family(family: Family) -> Self {
        Self { family: Some(family), ..Self::new(family.name()) }
    }

    /// Lets it have metamethods.
    pub fn for_userdata(self, kind: UserdataKind) -> Self {
        Self { userdata: Some((kind, Vec::new())), ..self }
    }

    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub fn add<R: Return>(mut self, name: &'static str, binding: impl Binding<R>) -> Self {
        self.functions.push((name, c_function::<0, _, _>(binding)));
        self
    }

    /// A function of its arguments alone.
    pub fn pure<A: for<'a> Arg<'a>, R: Return>(
        self,
        name: &'static str,
        function: impl Fn(A) -> R + Copy + 'static,
    ) -> Self {
        self.add(name, move |call| Ok(function(call.args()?)))
    }

    /// A singleton's function. A colon is refused even where the extra argument would do no harm.
    pub fn singleton<R: Return>(self, name: &'static str, binding: impl Binding<R>) -> Self {
        self.add(name, move |call| {
            refuse_colon(call)?;
            binding(call)
        })
    }

    pub fn constant(mut self, name: &'static str, value: f64) -> Self {
        self.constants.push((name, Value::Number(value)));
        self
    }

    /// What calling the table does.
    pub fn constructor<R: Return>(self, binding: impl Binding<R>) -> Self {
        Self { constructor: Some(c_function::<1, _, _>(binding)), ..self }
    }

    pub fn metamethod<R: Return>(mut self, name: &'static str, binding: impl Binding<R>) -> Self {
        if let Some((_, metamethods)) = &mut self.userdata {
            metamethods.retain(|(earlier, _)| *earlier != name);
            metamethods.push((name, c_function::<0, _, _>(binding)));
        }
        self
    }
}

fn finalise(call: &mut Call) -> Result<()> {
    if let Some(header) = call.lua.header(1) {
        call.engine.core.userdata.finalised(header.line);
    }
    Ok(())
}

#[inline]
pub fn refuse_colon(call: &Call) -> Result<()> {
    if !call.lua.first_is_own_table() {
        return Ok(());
    }
    let (table, function) = call.lua.binding_name().split_once('.').unwrap_or_default();
    Err(rules::colon_call::on_table(table, function))
}
