//! The names of the types of handles that have no kind of their own.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock};

use indexmap::IndexSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In the order of the constants below.
const MODELLED: [&str; 7] = ["Other", "forgotten handle", "Particles", "Mover", "Camera", "Mesh", "Light"];

static KNOWN: LazyLock<RwLock<IndexSet<&str>>> = LazyLock::new(|| RwLock::new(MODELLED.into()));

/// A place in a list that lasts as long as the program. Every handle's story has room for two, so it is small.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeName(u16);

impl TypeName {
    pub const OTHER: Self = Self(0);
    pub const FORGOTTEN: Self = Self(1);
    pub const PARTICLES: Self = Self(2);
    pub const MOVER: Self = Self(3);
    pub const CAMERA: Self = Self(4);
    pub const MESH: Self = Self(5);
    pub const LIGHT: Self = Self(6);

    /// Past 65,536 names, the rest are `Other`.
    pub fn new(text: &str) -> Self {
        let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
        let place = known.get_index_of(text).unwrap_or_else(|| known.insert_full(text.to_owned().leak()).0);
        place.try_into().map_or(Self::OTHER, Self)
    }

    pub fn as_str(self) -> &'static str {
        let place = usize::from(self.0);
        MODELLED.get(place).copied().unwrap_or_else(|| KNOWN.read().unwrap_or_else(PoisonError::into_inner)[place])
    }
}

/// By the text, since places depend on what the program has run before.
impl Ord for TypeName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for TypeName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for TypeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for TypeName {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(output)
    }
}

impl<'de> Deserialize<'de> for TypeName {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(input)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_one_name_and_names_sort_by_their_texts() {
        let constants = [TypeName::PARTICLES, TypeName::MOVER, TypeName::CAMERA, TypeName::MESH, TypeName::LIGHT];
        assert_eq!(["Particles", "Mover", "Camera", "Mesh", "Light"].map(TypeName::new), constants);
        let [later, earlier, again] = ["Zebra", "Aardvark", "Zebra"].map(TypeName::new);
        assert_eq!((later, earlier.as_str()), (again, "Aardvark"));
        assert!(earlier < TypeName::CAMERA && TypeName::CAMERA < later);
    }
}
