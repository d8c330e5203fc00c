//! The families of Unreal's types.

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
}
