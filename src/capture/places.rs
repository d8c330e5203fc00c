//! Where units are.

use super::handles::HandleId;

/// A live unit, or a dead one that a script holds, where it last was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub unit: HandleId,
    pub at: [f32; 3],
    /// Present if it has a camera: the way that looks.
    pub facing: Option<[f32; 3]>,
}
