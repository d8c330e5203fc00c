//! What is known of the game's classes.

use rustc_hash::{FxHashMap, FxHashSet};

/// Real classes are some ten deep. Declarations may run in a circle.
const DEEPEST: usize = 64;

/// Types are as the declarations spell them.
#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    Property(String),
    Function { parameters: Vec<(String, String)>, results: Vec<String> },
}

#[derive(Debug, Default, PartialEq)]
pub struct Class {
    pub parent: Option<String>,
    pub members: FxHashMap<String, Member>,
    /// For a Blueprint: every name in its file, which has those of its variables.
    pub names: FxHashSet<String>,
}

#[derive(Default)]
pub struct Reflection(FxHashMap<String, Class>);

impl Reflection {
    /// What is known already stays.
    pub fn add(&mut self, name: String, class: Class) {
        let known = self.0.entry(name).or_default();
        known.parent = known.parent.take().or(class.parent);
        known.names.extend(class.names);
        for (name, member) in class.members {
            known.members.entry(name).or_insert(member);
        }
    }

    /// Paths leave out the letter that C++ puts before a name. A Blueprint's file has none: `ABP_Npc` is no `BP_Npc`.
    fn class(&self, name: &str) -> Option<(&str, &Class)> {
        let with =
            |letter| self.0.get_key_value(&format!("{letter}{name}")).filter(|(_, class)| class.names.is_empty());
        let found = self.0.get_key_value(name).or_else(|| ['A', 'U', 'F'].into_iter().find_map(with));
        found.map(|(name, class)| (name.as_str(), class))
    }

    /// The class and then its ancestors, as far as they are known.
    pub fn lineage<'a>(&'a self, name: &str) -> impl Iterator<Item = (&'a str, &'a Class)> + use<'a> {
        std::iter::successors(self.class(name), |(_, class)| self.class(class.parent.as_ref()?)).take(DEEPEST)
    }

    pub fn member(&self, class: &str, name: &str) -> Option<&Member> {
        self.lineage(class).find_map(|(_, class)| class.members.get(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blueprint_is_not_taken_for_its_animation_blueprint() {
        let mut reflection = Reflection::default();
        for (name, parent) in [("ABP_Npc_C", "AnimInstance"), ("BP_Npc_C", "Pawn"), ("ABP_Dog_C", "AnimInstance")] {
            let names = FxHashSet::from_iter(["None".to_owned()]);
            reflection.add(name.to_owned(), Class { parent: Some(parent.to_owned()), names, ..Class::default() });
        }
        reflection.add("APawn".to_owned(), Class::default());
        let lineage = |name| Vec::from_iter(reflection.lineage(name).map(|(name, _)| name));
        assert_eq!((lineage("BP_Npc_C"), lineage("BP_Dog_C")), (vec!["BP_Npc_C", "APawn"], vec![]));
    }
}
