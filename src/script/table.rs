//! Describes a Lua table of bindings, for the VM to install.

use super::args::Arg;
use super::call::Call;
use super::raw::entry::{CFunction, c_function};
use super::returns::Return;
use crate::capture::UserdataKind;
use crate::engine::Result;
use crate::rules;

pub type Functions = Vec<(&'static str, CFunction)>;

pub struct Api {
    pub engine: Vec<Table>,
    /// All light userdata share these.
    pub light_metamethods: Functions,
    /// What only `assets/lua` can call.
    pub native: Table,
}

#[derive(Default)]
pub struct Table {
    pub name: &'static str,
    pub functions: Functions,
    pub constants: Vec<(&'static str, f64)>,
    pub constructor: Option<CFunction>,
    /// For full userdata, its metamethods. Without an `__index`, methods come from this table.
    pub userdata: Option<(UserdataKind, Functions)>,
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
        let table = Self { name: kind.name(), userdata: Some((kind, Vec::new())), ..Self::default() };
        table.metamethod("__gc", finalise).metamethod("__tostring", |call| Ok(format!("[{}]", call.type_name(1))))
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

    /// Functions that check their arguments, with `first` for the first ones, and do nothing more.
    pub fn unmodelled<First: for<'a> Arg<'a> + 'static>(self, names: &[&'static str]) -> Self {
        names.iter().fold(self, |table, name| table.singleton(name, unmodelled::<First>))
    }

    pub fn constant(mut self, name: &'static str, value: f64) -> Self {
        self.constants.push((name, value));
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
        call.engine.userdata.finalised(header.line);
    }
    Ok(())
}

#[inline]
fn refuse_colon(call: &Call) -> Result<()> {
    if !call.lua.first_is_own_table() {
        return Ok(());
    }
    let (table, function) = call.lua.binding_name().split_once('.').unwrap_or_default();
    Err(rules::colon_call::on_table(table, function))
}

fn unmodelled<First: for<'a> Arg<'a>>(call: &mut Call) -> Result<()> {
    call.args::<First>()?;
    while call.remaining() > 0 {
        call.check_any()?;
    }
    let (note, now) = (rules::unmodelled_call::called(call.lua.binding_name()), call.now());
    call.engine.recorder.report(note, now);
    Ok(())
}
