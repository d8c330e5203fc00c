//! Unreal's value types: their declarations, their storage, and references into it.

mod array;
mod declarations;
mod keyed;
mod ledger;
mod maps;
mod picture;
mod places;
mod reference;
mod storage;
mod types;

pub use declarations::{Parameter, Passing, Signature};
pub use ledger::{ValueLedger, ValueSlot};
pub use reference::{CopiedFrom, Cursor, Ref, Root, RootEnd, Step};
pub use storage::{Data, Node, Val};
pub use types::{ClassId, Field, Shape, Strength, TextKind, Type, Types};
