//! `set_data`, `get_data` and `has_data`, for every owner that has them.

use crate::capture::{DataKey, DataValue, LuaRef};
use crate::engine::core::{DataOwner, Handle, Result};
use crate::script::bind::{Arg, Call, Return, Table, later};
use crate::script::value::Value;
use crate::script::vm::{Light, LuaType, Writer};

const MOST_KEYS: i32 = 100;

/// Reads the owner from the arguments.
pub trait Owner: 'static {
    fn read(call: &mut Call) -> Result<DataOwner>;
}

impl<T: 'static> Owner for Handle<T>
where
    Self: for<'a> Arg<'a>,
{
    fn read(call: &mut Call) -> Result<DataOwner> {
        Ok(DataOwner::Handle(call.args::<Self>()?.id))
    }
}

impl Table {
    pub(super) fn script_data<O: Owner>(self) -> Self {
        self.singleton("set_data", set::<O>).singleton("get_data", get::<O>).singleton("has_data", has::<O>)
    }

    /// They are kept with the script data, where the window shows them.
    pub(super) fn flow_variables<O: Owner>(self) -> Self {
        self.add("set_flow_variable", |call| {
            flow_variable::<O>(call).and_then(|(owner, path)| store(call, owner, &path))
        })
        .add("flow_variable", |call| flow_variable::<O>(call).and_then(|(owner, path)| load(call, owner, &path)))
    }
}

fn flow_variable<O: Owner>(call: &mut Call) -> Result<(DataOwner, [DataKey; 2])> {
    Ok((O::read(call)?, [DataKey::Name("(flow)".into()), call.args()?]))
}

impl Arg<'_> for DataKey {
    fn read(call: &mut Call) -> Result<Self> {
        match call.next_type() {
            // Keys that are not UTF-8 must stay apart.
            LuaType::String => call.args().map(|key: &[u8]| {
                Self::Name(str::from_utf8(key).map_or_else(|_| key.escape_ascii().to_string().into(), Into::into))
            }),
            LuaType::Number => match call.args::<f64>()? {
                index if index.fract() == 0.0 => Ok(Self::Index(index as i64)),
                _ => Err(call.wrong_value("a string or a whole number", "round it, or use it as text")),
            },
            _ => {
                call.advance();
                Err(call.wrong_type("string or integer key"))
            }
        }
    }
}

fn read_path(call: &mut Call, keys: i32) -> Result<Vec<DataKey>> {
    let path = (0..keys.clamp(1, MOST_KEYS)).map(|_| call.args()).collect::<Result<_>>()?;
    if keys > MOST_KEYS {
        return Err(call.wrong_value(&format!("the last of at most {MOST_KEYS} keys"), "use a shorter path"));
    }
    Ok(path)
}

/// Temporaries are copied, so they are safe to read in a later frame.
fn read_value(call: &mut Call) -> Result<(DataValue, Option<(LuaRef, i32)>)> {
    let (position, lua) = (call.check_any()?, call.lua);
    let (light, temps) = (lua.light(position), &call.engine.stingray.temps);
    let temp = light.any_temp().and_then(|(kind, serial)| temps.peek(temps.slot_of(serial)?, kind));
    let value = match (lua.type_of(position), temp, light.any_handle()) {
        (LuaType::Nil, ..) => DataValue::Nil,
        (LuaType::Boolean, ..) => DataValue::Bool(lua.is_true(position)),
        (LuaType::Number, ..) => DataValue::Number(lua.number(position).unwrap_or_default()),
        (LuaType::String, ..) => DataValue::Text(lua.bytes(position).unwrap_or_default().into()),
        (_, Some(value), _) => DataValue::Temp(value),
        (_, _, Some((_, id))) => DataValue::Handle(call.engine.core.handles.entry(id).kind, id),
        _ => {
            let reference = call.engine.core.data.new_ref();
            return Ok((DataValue::Lua(reference, call.type_name(position)), Some((reference, position))));
        }
    };
    Ok((value, None))
}

pub fn set<O: Owner>(call: &mut Call) -> Result<impl Return + use<O>> {
    let owner = O::read(call)?;
    let path = read_path(call, call.remaining() - 1)?;
    store(call, owner, &path)
}

/// Reads the value.
pub fn store(call: &mut Call, owner: DataOwner, path: &[DataKey]) -> Result<impl Return + use<>> {
    let (value, to_keep) = read_value(call)?;
    call.check_value_memory(value.bytes() as u64)?;
    call.engine.core.data.set(owner, path, value);
    let released = call.engine.core.data.take_released();
    Ok(later(move |out| {
        if let Some((reference, position)) = to_keep {
            out.keep(reference, || out.copy(position));
        }
        let_go(released, out)
    }))
}

/// Pushes nothing.
pub fn let_go(released: Vec<LuaRef>, out: &Writer) {
    for reference in released {
        out.keep(reference, || out.nil());
    }
}

fn find<O: Owner>(call: &mut Call) -> Result<DataValue> {
    let owner = O::read(call)?;
    let path = read_path(call, call.remaining())?;
    Ok(call.engine.core.data.get(owner, &path).cloned().unwrap_or(DataValue::Nil))
}

pub fn get<O: Owner>(call: &mut Call) -> Result<Value> {
    let (owner, path) = (O::read(call)?, read_path(call, call.remaining())?);
    load(call, owner, &path)
}

/// How many entries there are under a path.
pub fn size<O: Owner>(call: &mut Call) -> Result<usize> {
    Ok(if let DataValue::Nested(data) = find::<O>(call)? { data.entries().count() } else { 0 })
}

pub fn load(call: &mut Call, owner: DataOwner, path: &[DataKey]) -> Result<Value> {
    Ok(match call.engine.core.data.get(owner, path).cloned().unwrap_or(DataValue::Nil) {
        DataValue::Nil | DataValue::Nested(_) => Value::Nil,
        DataValue::Bool(value) => Value::Bool(value),
        DataValue::Number(value) => Value::Number(value),
        DataValue::Text(text) => Value::Text(text.to_vec()),
        DataValue::Temp(value) => call.temp_of(value)?.into(),
        DataValue::Handle(kind, id) => Light::handle(kind, id).into(),
        DataValue::Lua(reference, _) => Value::Ref(reference),
    })
}

fn has<O: Owner>(call: &mut Call) -> Result<bool> {
    Ok(find::<O>(call)? != DataValue::Nil)
}
