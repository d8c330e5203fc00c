//! The ways from the roots of the Lua heap to a thing, and the variables of a stack.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::place::Site;

/// One path to a slot that holds the thing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holder {
    pub steps: Vec<HolderStep>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HolderStep {
    /// What it adds to the path: `Game`, `.players`, `[2]`, ` > upvalue victim`.
    pub text: String,
    /// What is found there: `table of 3`.
    pub value: String,
    /// Where that function begins, or where that coroutine stands.
    pub site: Site,
}

impl HolderStep {
    /// `players`, `upvalue victim`
    pub fn name(&self) -> &str {
        self.text.trim_start_matches([' ', '>', '.'])
    }
}

/// As Lua would spell it, where it can: `Game.players[2].aim`.
impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| f.write_str(&step.text))
    }
}

/// The answer to "who holds it?".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holders {
    /// The shortest few, one for each slot.
    pub paths: Vec<Holder>,
    /// How many slots hold it in all.
    pub slots: u64,
}

/// The named variables of one call on the stack.
#[derive(Clone, Debug, Default)]
pub struct Locals {
    pub site: Site,
    /// Each name, with its value in words.
    pub variables: Vec<(String, String)>,
}

/// What a scan of the heap found amiss with a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// It lives, and no script reaches it.
    Orphaned,
    /// It is dead, and a script still holds it.
    HeldDead,
}
