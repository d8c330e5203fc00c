//! Texts that are few and last as long as the program.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

/// Each distinct text is allocated once, and for good. It is as small as a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Name(pub &'static &'static str);

impl Name {
    pub fn new(text: &str) -> Self {
        static KNOWN: Mutex<BTreeMap<&str, Name>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(text).copied().unwrap_or_else(|| {
            let text: &'static str = text.to_owned().leak();
            *known.entry(text).or_insert(Self(Box::leak(Box::new(text))))
        })
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(input)?))
    }
}
