//! The names of animation and particle variables, each of which stands for one index wherever it is asked for.

use indexmap::IndexSet;

use crate::engine::core::Charge;

#[derive(Default)]
pub struct Variables {
    names: IndexSet<String>,
    charge: Charge,
}

impl Variables {
    pub fn index_of(&mut self, name: &str) -> usize {
        self.names.get_index_of(name).unwrap_or_else(|| {
            self.charge.add(80 + name.len());
            self.names.insert_full(name.to_owned()).0
        })
    }

    pub fn name_of(&self, index: usize) -> Option<&String> {
        self.names.get_index(index)
    }
}
