//! Describes a Lua table of bindings, for the VM to install.

use super::call::{Arg, Call};
use super::results::Return;
use crate::capture::UserdataKind;
use crate::engine::core::Result;
use crate::rules;
use crate::script::context::Context;
use crate::script::family::Family;
use crate::script::vm::{Function, LuaTable, Scalar};

pub type Table = LuaTable<Context>;

/// A function of a call. It cannot capture anything.
pub trait Binding<R>: Fn(&mut Call) -> Result<R> + Copy + 'static {}
impl<R, F: Fn(&mut Call) -> Result<R> + Copy + 'static> Binding<R> for F {}

/// `SKIP` arguments are not the script's own: a constructor first gets its table.
fn function<const SKIP: i32, R: Return>(binding: impl Binding<R>) -> Function<Context> {
    Function::new(
        #[inline(always)]
        move |context, lua| answer(Call::new(context, lua, SKIP), binding),
    )
}

#[inline(always)]
fn answer<R: Return>(mut call: Call, binding: impl Binding<R>) -> Result<R::Ready> {
    let (ready, lua) = (run(binding, &mut call)?.ready(&mut call), call.lua);
    call.explain(lua);
    call.weigh_model(lua)?;
    ready
}

/// The compiler inlines a large function that is handed to it only if it has one caller. So each Lua calls it in its own way.
#[inline(always)]
fn run<R>(binding: impl Fn(&mut Call) -> R, call: &mut Call) -> R {
    #[inline(always)]
    fn by_value<R>(binding: impl FnOnce(&mut Call) -> R, call: &mut Call) -> R {
        binding(call)
    }
    if call.lua.is_54() { by_value(binding, call) } else { binding(call) }
}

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
        Self { family: Some(family as u8), ..Self::new(family.name()) }
    }

    /// Lets it have metamethods.
    pub fn for_userdata(self, kind: UserdataKind) -> Self {
        Self { userdata: Some((kind, Vec::new())), ..self }
    }

    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub fn add<R: Return>(mut self, name: &'static str, binding: impl Binding<R>) -> Self {
        self.functions.push((name, function::<0, _>(binding)));
        self
    }

    /// A function of its arguments alone.
    pub fn pure<A: for<'a> Arg<'a>, R: Return<Ready: Return>>(
        self,
        name: &'static str,
        function: impl Fn(A) -> R + Copy + 'static,
    ) -> Self {
        // A vector in a `Result` shares its place with the fault, and so goes through memory, which is slow.
        self.add(
            name,
            #[inline(always)]
            move |call| function(call.args()?).ready(call),
        )
    }

    /// A singleton's function. A colon is refused even where the extra argument would do no harm.
    pub fn singleton<R: Return>(self, name: &'static str, binding: impl Binding<R>) -> Self {
        self.add(
            name,
            #[inline(always)]
            move |call| {
                refuse_colon(call)?;
                run(binding, call)
            },
        )
    }

    pub fn constant(mut self, name: &'static str, value: f64) -> Self {
        self.constants.push((name, Scalar::Number(value)));
        self
    }

    /// What calling the table does.
    pub fn constructor<R: Return>(self, binding: impl Binding<R>) -> Self {
        Self { constructor: Some(function::<1, _>(binding)), ..self }
    }

    pub fn metamethod<R: Return>(self, name: &'static str, binding: impl Binding<R>) -> Self {
        self.with_metamethod(name, function::<0, _>(binding))
    }

    /// `__index`, with a short cut to the methods of the family that `family` gives.
    pub fn indexed<R: Return>(
        self,
        family: impl Fn(&mut Call) -> Option<Family> + Copy + 'static,
        binding: impl Binding<R>,
    ) -> Self {
        let function = Function::indexing(
            #[inline(always)]
            move |context, lua| run(family, &mut Call::new(context, lua, 0)).map(|family| family as u8),
            move |context, lua| answer(Call::new(context, lua, 0), binding),
        );
        self.with_metamethod("__index", function)
    }

    fn with_metamethod(mut self, name: &'static str, function: Function<Context>) -> Self {
        if let Some((_, metamethods)) = &mut self.userdata {
            metamethods.retain(|(earlier, _)| *earlier != name);
            metamethods.push((name, function));
        }
        self
    }
}

#[inline(always)]
fn finalise(call: &mut Call) -> Result<()> {
    if let Some(header) = call.lua.header(1) {
        call.engine.core.userdata.finalised(header.line);
    }
    Ok(())
}

#[inline(always)]
pub fn refuse_colon(call: &Call) -> Result<()> {
    if !call.lua.first_is_own_table() {
        return Ok(());
    }
    let (table, function) = call.lua.binding();
    Err(rules::colon_call::on_table(table.unwrap_or_default(), function))
}
