//! The types that values can have. Each exists once, so two are the same if their ids are.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub usize);

impl ClassId {
    pub const OBJECT: Self = Self(0);
    pub const CLASS: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextKind {
    String,
    /// Equal whatever the letter case.
    Name,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strength {
    Hard,
    Weak,
}

pub struct Field {
    pub name: Rc<str>,
    pub of: Type,
}

pub enum Shape {
    /// With its least and its greatest value.
    Int(f64, f64),
    Float,
    Bool,
    Text(TextKind),
    Struct(Vec<Field>),
    Array(Type),
    Map(Type, Type),
    Set(Type),
    Optional(Type),
    /// A hard reference that reads as the object itself.
    Object(ClassId),
    /// A hard reference to a class that derives from this one.
    Subclass(ClassId),
    /// A value with `Get` and `Set`.
    Pointer(Strength, ClassId),
    /// A path to an object, or to a class.
    Soft {
        is_class: bool,
        class: ClassId,
    },
}

pub struct TypeInfo {
    pub id: usize,
    pub name: Arc<str>,
    pub shape: Shape,
    /// Its size in the engine, without what it owns on the heap.
    pub bytes: u64,
    /// How many values an empty one is made of, and how deep they nest.
    pub parts: u64,
    pub depth: u32,
    /// Whether it can keep an object alive.
    pub holds_objects: bool,
}

pub type Type = Rc<TypeInfo>;

impl TypeInfo {
    pub fn is_container(&self) -> bool {
        matches!(self.shape, Shape::Array(_) | Shape::Map(..) | Shape::Set(_) | Shape::Optional(_))
    }

    pub fn fields(&self) -> &[Field] {
        if let Shape::Struct(fields) = &self.shape { fields } else { &[] }
    }

    /// What a container holds: a map's values.
    pub fn element(&self) -> Option<&Type> {
        match &self.shape {
            Shape::Array(element) | Shape::Set(element) | Shape::Optional(element) | Shape::Map(_, element) => {
                Some(element)
            }
            _ => None,
        }
    }
}

pub struct Class {
    pub name: Arc<str>,
    pub parent: Option<ClassId>,
    /// A struct of its own and its ancestors' fields.
    pub fields: Type,
}

/// The engine's classes that scripts name in declarations, each after its parent.
const ENGINE_CLASSES: &str = "UObject UClass AActor APawn:AActor ACharacter:APawn UActorComponent \
    USceneComponent:UActorComponent UStaticMeshComponent:USceneComponent USkeletalMeshComponent:USceneComponent \
    UStaticMesh USkeletalMesh USkeleton UTexture UTexture2D:UTexture UMaterialInterface UMaterial:UMaterialInterface \
    UMaterialInstance:UMaterialInterface UMaterialInstanceConstant:UMaterialInstance UAnimSequence UAnimMontage \
    USoundBase USoundWave:USoundBase USoundCue:USoundBase UParticleSystem UDataAsset UDataTable UBlueprint UWorld UUserWidget";

pub struct Types {
    all: Vec<Type>,
    named: FxHashMap<String, Type>,
    /// Types made from others, by their template and the ids of their arguments.
    made: FxHashMap<(&'static str, usize, usize), Type>,
    pub classes: Vec<Class>,
    /// How many of the types are built in.
    built_in: usize,
    pub vector: Type,
    pub color: Type,
}

fn describe(id: usize, name: &str, shape: Shape, own_bytes: u64) -> Type {
    let (mut bytes, mut parts, mut depth) = (own_bytes, 1, 0);
    let mut holds_objects = matches!(shape, Shape::Object(_) | Shape::Subclass(_) | Shape::Pointer(Strength::Hard, _));
    let inner: Vec<&Type> = match &shape {
        Shape::Struct(fields) => fields.iter().map(|field| &field.of).collect(),
        Shape::Array(element) | Shape::Set(element) | Shape::Optional(element) => vec![element],
        Shape::Map(key, value) => vec![key, value],
        _ => Vec::new(),
    };
    for of in inner {
        (depth, holds_objects) = (depth.max(of.depth + 1), holds_objects || of.holds_objects);
        if matches!(shape, Shape::Struct(_)) {
            (bytes, parts) = (bytes + of.bytes, parts + of.parts);
        }
    }
    Rc::new(TypeInfo { id, name: name.into(), shape, bytes, parts, depth, holds_objects })
}

impl Default for Types {
    fn default() -> Self {
        let placeholder = describe(0, "", Shape::Bool, 0);
        let (all, named, made, classes) = Default::default();
        let mut types =
            Self { all, named, made, classes, built_in: 0, vector: placeholder.clone(), color: placeholder };
        let int = types.declare("int", Shape::Int(i32::MIN.into(), i32::MAX.into()), 4);
        types.named.insert("int32".to_owned(), int);
        types.declare("int64", Shape::Int(-(2f64.powi(53)), 2f64.powi(53)), 8);
        let (byte, double) =
            (types.declare("uint8", Shape::Int(0.0, 255.0), 1), types.declare("double", Shape::Float, 8));
        types.declare("float", Shape::Float, 4);
        types.declare("bool", Shape::Bool, 1);
        for (name, kind, bytes) in
            [("FString", TextKind::String, 16), ("FName", TextKind::Name, 8), ("FText", TextKind::Text, 24)]
        {
            types.declare(name, Shape::Text(kind), bytes);
        }
        let fields = |names: &str, of: &Type| {
            Shape::Struct(names.split(' ').map(|name| Field { name: name.into(), of: of.clone() }).collect())
        };
        types.vector = types.declare("FVector", fields("X Y Z", &double), 0);
        types.color = types.declare("FColor", fields("R G B A", &byte), 0);
        for entry in ENGINE_CLASSES.split_whitespace() {
            let (name, parent) = entry.split_once(':').unwrap_or((entry, "UObject"));
            types.add_class(name, types.class_named(parent));
        }
        types.built_in = types.all.len();
        types
    }
}

impl Types {
    pub fn add(&mut self, name: &str, shape: Shape, own_bytes: u64) -> Type {
        let added = describe(self.all.len(), name, shape, own_bytes);
        self.all.push(added.clone());
        added
    }

    /// Adds a type that declarations can name.
    pub(super) fn declare(&mut self, name: &str, shape: Shape, own_bytes: u64) -> Type {
        let added = self.add(name, shape, own_bytes);
        self.rename(name, Some(added.clone()));
        added
    }

    /// Gives what the name meant before.
    pub(super) fn rename(&mut self, name: &str, meaning: Option<Type>) -> Option<Type> {
        match meaning {
            Some(meaning) => self.named.insert(name.to_owned(), meaning),
            None => self.named.remove(name),
        }
    }

    /// A class with no fields yet, which its own fields can then name.
    pub fn add_class(&mut self, name: &str, parent: Option<ClassId>) -> ClassId {
        let id = self.add_unnamed_class(name, parent, Shape::Struct(Vec::new()));
        let handle = self.object(id);
        self.rename(name, Some(handle));
        id
    }

    /// A class that declarations cannot name.
    pub fn add_unnamed_class(&mut self, name: &str, parent: Option<ClassId>, fields: Shape) -> ClassId {
        let fields = self.add(name, fields, 0);
        self.classes.push(Class { name: name.into(), parent, fields });
        ClassId(self.classes.len() - 1)
    }

    pub fn get(&self, id: usize) -> &Type {
        &self.all[id]
    }

    pub fn named(&self, name: &str) -> Option<&Type> {
        self.named.get(name)
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.named.keys().map(String::as_str).collect();
        names.sort_unstable();
        names
    }

    pub fn is_built_in(&self, name: &str) -> bool {
        self.named(name).is_some_and(|named| named.id < self.built_in)
    }

    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        if let Shape::Object(class) = self.named(name)?.shape { Some(class) } else { None }
    }

    /// The class, and then each of its ancestors.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.classes[class.0].parent)
    }

    pub fn derives(&self, class: ClassId, from: ClassId) -> bool {
        self.lineage(class).any(|ancestor| ancestor == from)
    }

    /// Whether an object that is known to be of `class` may be of `wanted`. Only the engine's own classes are known to
    /// have nothing in common.
    pub fn may_derive(&self, class: ClassId, wanted: ClassId) -> bool {
        let engines = |class| self.lineage(class).find(|it| it.0 < ENGINE_CLASSES.split_whitespace().count());
        engines(class).zip(engines(wanted)).is_none_or(|(a, b)| self.derives(a, b) || self.derives(b, a))
    }

    fn instance(&mut self, key: (&'static str, usize, usize), arguments: String, shape: Shape, bytes: u64) -> Type {
        if let Some(made) = self.made.get(&key) {
            return made.clone();
        }
        let name = if key.0.is_empty() { arguments } else { format!("{}<{arguments}>", key.0) };
        let made = self.add(&name, shape, bytes);
        self.made.insert(key, made.clone());
        made
    }

    fn of_class(&mut self, template: &'static str, class: ClassId, shape: Shape) -> Type {
        self.instance((template, class.0, 0), self.classes[class.0].name.to_string(), shape, 8)
    }

    pub fn object(&mut self, class: ClassId) -> Type {
        self.of_class("", class, Shape::Object(class))
    }

    pub fn subclass(&mut self, class: ClassId) -> Type {
        self.of_class("TSubclassOf", class, Shape::Subclass(class))
    }

    pub fn pointer(&mut self, strength: Strength, class: ClassId) -> Type {
        let template = match strength {
            Strength::Hard => "TObjectPtr",
            Strength::Weak => "TWeakObjectPtr",
        };
        self.of_class(template, class, Shape::Pointer(strength, class))
    }

    pub fn soft(&mut self, is_class: bool, class: ClassId) -> Type {
        self.of_class(if is_class { "TSoftClassPtr" } else { "TSoftObjectPtr" }, class, Shape::Soft { is_class, class })
    }

    /// `template` is `TArray`, `TMap`, `TSet` or `TOptional`. The error is a cause and its cure.
    pub fn container(&mut self, template: &str, arguments: &[Type]) -> Result<Type, (String, &'static str)> {
        if let Some(nested) = arguments.iter().find(|argument| argument.is_container()) {
            return Err((
                format!("a {template} cannot hold a {} directly", nested.name),
                "put the inner container in a struct",
            ));
        }
        let (template, shape, bytes) = match (template, arguments) {
            ("TArray", [element]) => ("TArray", Shape::Array(element.clone()), 16),
            ("TSet", [element]) => ("TSet", Shape::Set(element.clone()), 80),
            ("TMap", [key, value]) => ("TMap", Shape::Map(key.clone(), value.clone()), 80),
            ("TOptional", [element]) if matches!(element.shape, Shape::Object(_) | Shape::Subclass(_)) => {
                return Err((
                    format!("a TOptional cannot hold the object type {}", element.name),
                    "an object can already be nil: use it as it is",
                ));
            }
            ("TOptional", [element]) => ("TOptional", Shape::Optional(element.clone()), 8),
            ("TMap", _) => return Err(("TMap takes two types".to_owned(), "write TMap<Key, Value>")),
            _ => return Err((format!("{template} takes one type"), "write it as in TArray<int>")),
        };
        let names: Vec<&str> = arguments.iter().map(|argument| &*argument.name).collect();
        Ok(self.instance(
            (template, arguments[0].id, arguments[arguments.len() - 1].id),
            names.join(", "),
            shape,
            bytes,
        ))
    }
}
