//! A name that the model gives to many things.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

/// An `Arc<str>` that its own thread shares without the atomic count, which would take a tenth of a spawn.
#[derive(Clone, Debug, Default)]
pub struct Label(Rc<Arc<str>>);

impl Label {
    /// For another thread.
    #[inline]
    pub fn shared(&self) -> Arc<str> {
        Arc::clone(&self.0)
    }

    /// Whether it is that very one, and not only the same text.
    #[inline]
    pub fn is(&self, shared: &Arc<str>) -> bool {
        Arc::ptr_eq(&self.0, shared)
    }
}

impl<T: Into<Arc<str>>> From<T> for Label {
    fn from(text: T) -> Self {
        Self(Rc::new(text.into()))
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
