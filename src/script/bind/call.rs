//! One call from Lua: its arguments, its place in the script, and the engine.

use std::ops::{Deref, DerefMut};

use crate::capture::{Moment, Site};
use crate::engine::core::Result;
use crate::rules::{self, Fault};
use crate::script::blame::stand_ins;
use crate::script::context::Context;
use crate::script::payloads::{Held, ObjectRef};
use crate::script::vm::{Light, LuaType, Reader};
use crate::text::{Name, words};

/// Arguments are read in order, each once.
pub struct Call<'a> {
    context: &'a mut Context,
    pub lua: Reader<'a>,
    /// How many values precede the script's own arguments.
    skipped: i32,
    /// The position of the last argument read.
    position: i32,
}

impl Deref for Call<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        self.context
    }
}

impl DerefMut for Call<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context {
        self.context
    }
}

impl<'a> Call<'a> {
    #[inline]
    pub fn new(context: &'a mut Context, lua: Reader<'a>, skipped: i32) -> Self {
        Self { context, lua, skipped, position: skipped }
    }

    /// Reads the next argument, or as a tuple the next several.
    #[inline(always)]
    pub fn args<T: Arg<'a>>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Moves on to the next argument, and gives its position.
    #[inline]
    pub fn advance(&mut self) -> i32 {
        self.position += 1;
        self.position
    }

    /// How many arguments have not been read yet.
    #[inline]
    pub fn remaining(&self) -> i32 {
        (self.lua.count() - self.position).max(0)
    }

    /// Reads the arguments again from this one on, counted from 1.
    pub fn seek(&mut self, argument: usize) {
        self.position = self.skipped + argument as i32 - 1;
    }

    #[inline]
    pub fn next_type(&self) -> LuaType {
        self.lua.type_of(self.position + 1)
    }

    /// Gives nothing for a string that spells one.
    #[inline(always)]
    pub fn next_number(&self) -> Option<f64> {
        self.lua.plain_number(self.position + 1)
    }

    #[inline]
    pub fn next_light(&self) -> Light {
        self.lua.light(self.position + 1)
    }

    #[inline(always)]
    pub fn site(&mut self) -> Site {
        self.context.sites.site(self.lua, &mut self.context.engine.core.recorder)
    }

    /// The frame, line and stack of this call.
    #[inline(always)]
    pub fn now(&mut self) -> Moment {
        let recorder = &mut self.context.engine.core.recorder;
        recorder.calls = recorder.calls.wrapping_add(1);
        Moment { call: recorder.calls, ..self.context.sites.moment(self.lua, recorder) }
    }

    /// The engine's name for the type of the argument at `position`, or else Lua's.
    pub fn type_name(&self, position: i32) -> &'static str {
        let light = self.lua.light(position);
        let handle = || light.any_handle().map(|(_, id)| self.engine.core.handles.entry(id).kind.name());
        let full = || self.lua.header(position).map(|header| header.kind.name());
        light
            .any_temp()
            .map(|(kind, _)| kind.name())
            .or_else(handle)
            .or_else(full)
            .unwrap_or(self.lua.type_of(position).name())
    }

    /// As `type_name`, but an Unreal value goes by its own type and an object by its class.
    pub fn full_type_name(&self, position: i32) -> String {
        let value = self.lua.full::<Held>(position).and_then(|held| self.engine.unreal.values.value(held.get().0));
        let class = || {
            self.lua.full::<ObjectRef>(position).map(|object| &*self.engine.core.handles.entry(object.get().0).resource)
        };
        value.map(|value| &*value.node.of.name).or_else(class).unwrap_or(self.type_name(position)).to_owned()
    }

    /// The argument last read is not of the type `expected`.
    #[cold]
    pub fn wrong_type(&self, expected: &str) -> Fault {
        self.not_of_type(self.position, expected, &self.argument_name())
    }

    /// `place` names the argument at `position`.
    #[cold]
    pub fn not_of_type(&self, position: i32, expected: &str, place: &str) -> Fault {
        if let Some(name) = stand_ins::name_at(self.lua, position) {
            let can_substitute = self.engine.core.project.has_stock_game();
            self.stand_ins.wanted.set(can_substitute.then(|| (position, Name::new(expected))));
            return rules::inspector_limit::stopped(
                &name,
                &format!("{place} must be {}", words::with_article(expected)),
            );
        }
        rules::wrong_type::argument(place, expected, &self.full_type_name(position))
    }

    /// The argument last read has the right type, but is not `expected`.
    #[cold]
    pub fn wrong_value(&self, expected: &str, help: impl Into<String>) -> Fault {
        let got = match (self.lua.bytes(self.position), self.lua.number(self.position)) {
            (Some(text), _) => format!("{:?}", String::from_utf8_lossy(text)),
            (None, Some(number)) => words::number(number, 14),
            (None, None) => words::with_article(&self.full_type_name(self.position)),
        };
        rules::wrong_type::value(
            "Bad argument",
            format!("{} must be {expected}, but is {got}", self.argument_name()),
            help,
        )
    }

    fn argument_name(&self) -> String {
        let operator = match &*self.lua.binding_name() {
            "__add" => "+",
            "__sub" | "__unm" => "-",
            "__mul" => "*",
            "__div" => "/",
            "__index" | "__newindex" if self.position == 1 => return "the value whose field is used".to_owned(),
            "__index" | "__newindex" if self.position == 2 => return "the field".to_owned(),
            "__eq" => "==",
            "__len" => "#",
            "native.iterate" => return "the argument of pairs".to_owned(),
            "native.pin" | "native.unpin" => return "the argument".to_owned(),
            "__newindex" => return "the value assigned".to_owned(),
            function => return format!("argument {} of {function}", self.position - self.skipped),
        };
        format!("operand {} of {operator}", self.position)
    }
}

pub trait Arg<'a>: Sized {
    fn read(call: &mut Call<'a>) -> Result<Self>;
}
