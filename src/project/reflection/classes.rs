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
        let name = self.class(&name).map_or(name, |(known, _)| known.to_owned());
        let known = self.0.entry(name).or_default();
        known.parent = known.parent.take().or(class.parent);
        known.names.extend(class.names);
        for (name, member) in class.members {
            known.members.entry(name).or_insert(member);
        }
    }

    /// Paths leave out the letter that C++ puts before a name.
    fn class(&self, name: &str) -> Option<(&str, &Class)> {
        let found = ["", "A", "U", "F"].iter().find_map(|letter| self.0.get_key_value(&format!("{letter}{name}")));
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
