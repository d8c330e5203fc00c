//! Between Lua's values and Unreal's: reading arguments by declared type, and handing values out.

use std::rc::Rc;

use super::soft_paths::from_argument;
use crate::capture::{Access, HandleId, Moment, UserdataKind};
use crate::engine::core::{Handle, Result};
use crate::engine::unreal::UObject;
use crate::engine::unreal::values::{ClassId, CopiedFrom, Data, Node, Ref, Shape, Step, Strength, TextKind, Type, Val};
use crate::rules::{self, Fault};
use crate::script::bind::{Arg, Call, Return};
use crate::script::family::Family;
use crate::script::payloads::{Held, ObjectRef, StructType};
use crate::script::value::{Compact, Value};
use crate::script::vm::{Full, LuaType, Payload};
use crate::text::words;

impl Arg<'_> for Handle<UObject> {
    fn read(call: &mut Call) -> Result<Self> {
        let object: Full<ObjectRef> = call.args()?;
        call.live(object.get().0)
    }
}

impl Return for Handle<UObject> {
    type Ready = Value;

    fn ready(self, call: &mut Call) -> Result<Value> {
        Ok(call.object_value(self.id))
    }
}

/// A class, as the object that stands for it.
impl Arg<'_> for ClassId {
    fn read(call: &mut Call) -> Result<Self> {
        let object = call.lua.full::<ObjectRef>(call.advance()).ok_or_else(|| call.wrong_type("class"))?;
        call.engine.unreal.objects[call.live(object.get().0)?].stands_for.ok_or_else(|| call.wrong_type("class"))
    }
}

/// Any value that may be used. Reading it as an argument does not count as reading its contents.
impl Arg<'_> for Ref {
    #[inline]
    fn read(call: &mut Call) -> Result<Self> {
        call.next_value()?.map(Rc::unwrap_or_clone).ok_or_else(|| call.wrong_type("UE value"))
    }
}

/// An element type: a constructor, a class, a type's name, or a sample of the type.
impl Arg<'_> for Type {
    fn read(call: &mut Call) -> Result<Self> {
        let (position, lua) = (call.advance(), call.lua);
        let name = match (lua.type_of(position), lua.number(position), lua.bytes(position)) {
            (LuaType::Boolean, ..) => Some("bool".into()),
            (_, _, Some([])) => Some("FString".into()),
            (_, _, Some(name)) => Some(String::from_utf8_lossy(name)),
            (_, Some(_), _) => Some(if lua.integer(position).is_some() { "int" } else { "float" }.into()),
            _ => Family::ALL
                .into_iter()
                .find(|family| lua.is_family(position, *family as u8))
                .map(|family| family.as_element().into()),
        };
        if let Some(name) = name {
            return call.engine.unreal.types.parse_type(&name);
        } else if let Some(constructor) = lua.full::<StructType>(position) {
            return Ok(call.engine.unreal.types.get(constructor.get().0).clone());
        } else if let Some(object) = lua.full::<ObjectRef>(position) {
            let object = &call.engine.unreal.objects[call.live(object.get().0)?];
            let class = object.stands_for.unwrap_or(object.class);
            return Ok(call.engine.unreal.types.object(class));
        }
        let help =
            "pass a constructor such as UE.FVector, a class, a name such as \"int\", or a sample: 0, 0.5, \"\" or true";
        call.usable(position)?.map(|sample| sample.node.of.clone()).ok_or_else(|| call.wrong_value("a type", help))
    }
}

/// Names the place where a value is wanted, for when it is of the wrong type.
pub type Place<'a> = &'a dyn Fn() -> String;

impl Call<'_> {
    #[inline(always)]
    pub fn next_value(&mut self) -> Result<Option<Rc<Ref>>> {
        let position = self.advance();
        let value = self.borrow_usable(position)?.cloned();
        if let Some(changed) = value.as_ref().filter(|value| value.root.unread_write.get().is_some()) {
            changed.root.is_printed.set(self.only_prints());
        }
        Ok(value)
    }

    #[cold]
    fn only_prints(&mut self) -> bool {
        let site = self.site();
        self.engine.core.recorder.script_at(site).is_some_and(|(script, line)| script.only_prints(line))
    }

    /// The value that a method was called on, which must be of the method's own family.
    #[inline(always)]
    pub fn this(&mut self, family: Family) -> Result<Rc<Ref>> {
        self.next_value()?.filter(|this| self.family(&this.node.of) == family).ok_or_else(|| {
            let mut fault = self.wrong_type(family.name());
            fault.help = format!("call it with a colon, on {}", words::with_article(family.name()));
            fault
        })
    }

    /// The same, for a method that looks at the contents.
    #[inline]
    pub fn reading(&mut self, family: Family) -> Result<Rc<Ref>> {
        self.this(family).inspect(|this| this.note_read())
    }

    /// Call once nothing else can fail, just before the write.
    #[inline(always)]
    pub fn write_to(&mut self, target: &Ref) -> Result<Moment> {
        target.check_writable()?;
        self.check_value_memory(0)?;
        let now = self.now();
        self.engine.unreal.assets.is_stirred |= target.node.of.holds_objects;
        target.note_write(now, self.engine.core.recorder.phase);
        Ok(now)
    }

    #[inline(always)]
    pub fn family(&self, of: &Type) -> Family {
        match of.shape {
            _ if of.id == self.engine.unreal.types.vector.id => Family::Vector,
            _ if of.id == self.engine.unreal.types.color.id => Family::Color,
            Shape::Text(TextKind::String) => Family::String,
            Shape::Text(TextKind::Name) => Family::Name,
            Shape::Text(TextKind::Text) => Family::Text,
            Shape::Array(_) => Family::Array,
            Shape::Map(..) => Family::Map,
            Shape::Set(_) => Family::Set,
            Shape::Optional(_) => Family::Optional,
            Shape::Pointer(Strength::Hard, _) => Family::HardPointer,
            Shape::Pointer(Strength::Weak, _) => Family::WeakPointer,
            Shape::Soft { is_class: false, .. } => Family::SoftObject,
            Shape::Soft { is_class: true, .. } => Family::SoftClass,
            _ => Family::Struct,
        }
    }

    #[cold]
    pub fn mismatch(&self, position: i32, expected: &str, place: Place) -> Fault {
        self.not_of_type(position, expected, &place())
    }

    /// Reads the next argument as a value of type `of`, with the script's reference if it passed
    /// one. Without a reference the value is fresh; with one it is still the script's own.
    pub fn borrow_value(&mut self, of: &Type, place: Place) -> Result<(Val, Option<Ref>)> {
        let (position, lua) = (self.advance(), self.lua);
        let given = self.usable(position)?;
        if let Some(given) = given.as_ref().filter(|given| given.node.of.id == of.id) {
            return Ok((Val::Node(given.node.clone()), Some(given.clone())));
        }
        let fresh = match (&of.shape, lua.type_of(position)) {
            (_, LuaType::Number) if let Some(number) = lua.number(position).and_then(|it| Val::of_number(it, of)) => {
                number
            }
            (Shape::Int(least, most), LuaType::Number) => {
                let (of, number) =
                    (words::with_article(&of.name), words::number(lua.number(position).unwrap_or_default(), 14));
                let help =
                    format!("use a whole number from {least} to {most} (math.floor rounds down), or declare a float");
                return Err(rules::wrong_type::value(
                    &format!("Not {of}"),
                    format!("{} is {of}, and cannot hold {number}", place()),
                    help,
                ));
            }
            (Shape::Bool, LuaType::Boolean) => Val::Bool(lua.is_true(position)),
            (Shape::Text(_), LuaType::String) => {
                let text = String::from_utf8_lossy(lua.bytes(position).unwrap_or_default());
                Val::Node(Node::new(of, Data::Text(text.into_owned())))
            }
            (Shape::Object(_) | Shape::Subclass(_), _) => Val::Object(self.target(position, given, of, place)?),
            (Shape::Pointer(..), _) => {
                Val::Node(Node::new(of, Data::Pointer(self.target(position, given, of, place)?)))
            }
            (Shape::Soft { is_class, .. }, _) => {
                let soft = from_argument(self, position, given.as_ref(), *is_class)?;
                Val::Node(Node::new(
                    of,
                    Data::Soft(Box::new(soft.ok_or_else(|| self.mismatch(position, &of.name, place))?)),
                ))
            }
            _ => return Err(self.mismatch(position, &of.name, place)),
        };
        Ok((fresh, None))
    }

    /// The object that an argument is or points to, which must suit `of`.
    fn target(&self, position: i32, given: Option<Ref>, of: &Type, place: Place) -> Result<Option<HandleId>> {
        let pointer = given.inspect(Ref::note_read).and_then(|given| self.pointee(&given.node));
        let object = match (self.lua.full::<ObjectRef>(position), pointer) {
            (Some(object), _) => self.live(object.get().0)?,
            (None, Some(Some(object))) => object,
            (None, Some(None)) => return Ok(None),
            (None, None) if self.lua.type_of(position) == LuaType::Nil => return Ok(None),
            (None, None) => return Err(self.mismatch(position, &of.name, place)),
        };
        let (UObject { class, stands_for, .. }, types) =
            (&self.engine.unreal.objects[object], &self.engine.unreal.types);
        let suits = match of.shape {
            Shape::Subclass(wanted) => stands_for.is_some_and(|class| types.derives(class, wanted)),
            Shape::Object(wanted) | Shape::Pointer(_, wanted) => types.derives(*class, wanted),
            _ => false,
        };
        // A host's classes have ancestors that nothing declares.
        if suits || self.engine.core.project.host.is_some() {
            Ok(Some(object.id))
        } else {
            Err(self.mismatch(position, &of.name, place))
        }
    }

    /// For a pointer, the live object that it leads to.
    pub fn pointee(&self, node: &Node) -> Option<Option<Handle<UObject>>> {
        let Data::Pointer(target) = *node.data.borrow() else { return None };
        Some(target.and_then(|id| self.engine.core.handles.live(id)))
    }

    /// Reads the next argument only if it is a number of that type, as most are.
    #[inline(always)]
    fn fitting_number(&mut self, of: &Type) -> Option<Val> {
        let value = Val::of_number(self.next_number()?, of)?;
        self.advance();
        Some(value)
    }

    /// Reads the next argument for a look-up, without copying it.
    #[inline(always)]
    pub fn look_at_value(&mut self, of: &Type, place: Place) -> Result<Val> {
        if let Some(number) = self.fitting_number(of) {
            return Ok(number);
        }
        let (value, given) = self.borrow_value(of, place)?;
        if let Some(item) = &given {
            Ref::note_read(item);
        }
        Ok(value)
    }

    /// Reads the next argument as a value to store: a copy, if the script has it too.
    #[inline(always)]
    pub fn take_value(&mut self, of: &Type, place: Place) -> Result<Val> {
        if let Some(number) = self.fitting_number(of) {
            return Ok(number);
        }
        let (value, given) = self.borrow_value(of, place)?;
        let Some(given) = given else { return Ok(value) };
        given.note_read();
        Ok(self.counted_copy(&value))
    }

    pub fn counted_copy(&mut self, value: &Val) -> Val {
        if let Val::Node(node) = value {
            let site = self.site();
            self.engine.unreal.values.note(node, Access::Copy, site);
        }
        value.copy()
    }

    /// Makes a userdata for a reference. `label` is the parameter that it is.
    pub fn hand_out(&mut self, reference: Ref, access: Access, label: Option<Rc<str>>) -> Result<Value> {
        self.check_value_memory(0)?;
        let (now, of) = (self.now(), reference.node.of.clone());
        let slot = self.engine.unreal.values.hold_value(reference, access, label, now);
        let line = self.engine.core.userdata.born(UserdataKind::Value, Some((of.id, &of.name)), Held::HEAP_BYTES, now);
        Ok(Value::Held(Held(slot), line))
    }

    pub fn new_value(&mut self, node: Rc<Node>) -> Result<Value> {
        let now = self.now();
        self.hand_out(Ref::new(node, now), Access::New, None)
    }

    /// A userdata for any object, dead or alive. To get an asset's is to touch it.
    pub fn object_value(&mut self, id: HandleId) -> Value {
        if let Some(object) = self
            .engine
            .core
            .handles
            .live::<UObject>(id)
            .filter(|object| self.engine.unreal.objects[*object].obtained.is_none())
        {
            self.engine.unreal.objects[object].obtained = Some(self.site());
            if let Some(target) = self.engine.unreal.objects[object].asset {
                self.engine.unreal.touch(target.asset);
            }
        }
        Value::Object(ObjectRef(id))
    }

    /// Numbers, booleans, strings and objects read as Lua's own. The rest is a node.
    fn plain(&mut self, owner: &Ref, value: Val) -> std::result::Result<Value, Rc<Node>> {
        match value {
            Val::Number(number) => Ok(Value::Number(number)),
            Val::Integer(integer) => Ok(Value::Integer(integer)),
            Val::Bool(flag) => Ok(Value::Bool(flag)),
            // The collector knows nothing of what Lua made, and so does not clear it.
            Val::Object(Some(id)) if self.engine.core.project.host.is_some() && owner.root.object.is_none() => {
                Ok(self.object_value(id))
            }
            Val::Object(target) => {
                let live = target.and_then(|id| self.engine.core.handles.live::<UObject>(id));
                Ok(live.map_or(Value::Nil, |object| self.object_value(object.id)))
            }
            Val::Node(node) if matches!(node.of.shape, Shape::Text(_)) => Ok(Value::Text(node.text().into())),
            Val::Node(node) => Err(node),
        }
    }

    /// A copy of a container's element.
    pub fn copy_out(&mut self, container: &Ref, element: Val) -> Result<Value> {
        self.copy_out_of(container, element, CopiedFrom::Container)
    }

    /// The same, as a binding's one result.
    #[inline(always)]
    pub fn copy_for_result(&mut self, container: &Ref, element: Val) -> Result<Compact> {
        container.note_read();
        match element {
            Val::Number(number) => Ok(Compact::Number(number)),
            Val::Integer(integer) => Ok(Compact::Integer(integer)),
            other => Ok(Compact::Other(self.copy_out(container, other)?.into())),
        }
    }

    pub fn copy_out_of(&mut self, owner: &Ref, value: Val, from: CopiedFrom) -> Result<Value> {
        owner.note_read();
        self.plain(owner, value).or_else(|node| {
            let now = self.now();
            self.hand_out(Ref::to_copy(node.copy(), node.id, Some(from), now), Access::Copy, None)
        })
    }

    /// A reference to a part of `owner`. It is const if that is.
    pub fn refer(&mut self, owner: &Ref, part: Val, step: Step, as_const: bool) -> Result<Value> {
        self.plain(owner, part).inspect(|_| owner.note_read()).or_else(|node| {
            let now = self.now();
            self.hand_out_reference(owner.clone().into_part(node, step, now).into_const(as_const, now), None)
        })
    }

    pub fn hand_out_reference(&mut self, reference: Ref, label: Option<Rc<str>>) -> Result<Value> {
        let access = if reference.const_since.is_some() { Access::ConstReference } else { Access::Reference };
        self.hand_out(reference, access, label)
    }

    /// The constructor of a container, whose `count` types are the arguments.
    pub fn new_container(&mut self, template: &str, count: usize) -> Result<Value> {
        let arguments: Vec<Type> = (0..count).map(|_| self.args()).collect::<Result<_>>()?;
        let made = self.container_type(template, &arguments)?;
        self.new_value(Node::zeroed(&made))
    }

    pub fn container_type(&mut self, template: &str, arguments: &[Type]) -> Result<Type> {
        let made = self.engine.unreal.types.container(template, arguments);
        made.map_err(|(cause, help)| rules::wrong_type::value("Bad element type", cause, help))
    }
}

/// What a container holds, and the words for it.
#[inline(always)]
pub fn element_of(container: &Ref) -> (&Type, impl Fn() -> String) {
    let of = &container.node.of;
    (of.element().unwrap_or(of), move || format!("an element of {}", of.name))
}
