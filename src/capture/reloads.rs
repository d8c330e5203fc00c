//! Files that were run again, and what their old versions left behind.

use super::holders::Holder;
use super::place::{FileId, Frame, Site};

#[derive(Clone, Debug, Default)]
pub struct Reload {
    /// It came after this frame.
    pub frame: Frame,
    /// The new version.
    pub file: FileId,
    /// False if it did not compile, so that the old code runs on.
    pub compiled: bool,
    pub leftovers: Vec<Leftover>,
    /// The top-level locals that kept their values, and those that lost them because their code was edited.
    pub locals: Vec<(String, bool)>,
}

/// Things of one type that one line of an old version made, and that outlived the reload.
#[derive(Clone, Debug, Default)]
pub struct Leftover {
    pub type_name: String,
    pub site: Site,
    pub count: u64,
    /// Missing if no script reaches any of them.
    pub holder: Option<Holder>,
}
