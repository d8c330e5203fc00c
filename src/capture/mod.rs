//! The recording of a run, as plain data, and the questions that views and reports ask of it.

mod assets;
mod batch;
mod catalog;
mod coverage;
mod finding;
pub mod format;
mod frames;
mod handle_history;
mod handles;
#[cfg(test)]
mod history_tests;
mod holders;
mod hooks;
mod kept;
mod place;
mod places;
mod queries;
mod reads;
mod recording;
mod reloads;
mod replay;
mod script_data;
mod store;
mod tape;
mod temps;
mod type_name;
mod unreadable;
mod userdata;
mod values;
mod weights;

pub use assets::{AssetChange, AssetChanges, AssetCollection, AssetEvent, Assets, Hold, LoadState};
pub use batch::{Batch, End, Journal, OutputLine};
pub use catalog::{AssetId, AssetOrigin, AssetRecord, Catalog, Footprint, Presence, Reference, SizeSource, Via};
pub use coverage::{Inventory, ScriptSummary};
pub use finding::{Diagnosis, Finding, FindingId, Related, Repeats, Role, Severity, SlotStory, Subject};
pub use frames::{ByKind, FrameRecord, Summary, Totals};
pub use handles::{Birth, Cause, Ending, HandleChanges, HandleId, HandleKind, HandleRecord};
pub use holders::{Holder, HolderStep, Holders, Locals, Reach};
pub use hooks::{Hook, HookKind, UE4SS, UNLUA};
pub use kept::FrameValues;
pub use place::{
    FRAMES_PER_SECOND, FileId, Frame, GAME_FOLDER, Line, MS_PER_FRAME, Moment, Phase, Site, SourceFile, Sources,
    StackEntry, StackId,
};
pub use places::Place;
pub use queries::{HookState, LineTally, Made, Parting, Share, Skipped, TempCounts, TempLines, Tested, Unrun};
pub use reads::{LoadTime, ReadSpeed};
pub use recording::Capture;
pub use reloads::{Leftover, Reload};
pub use replay::{Allocation, Replay};
pub use script_data::{DataKey, DataValue, LuaRef, ScriptData};
pub use store::{Budget, Disk, Item, Paged, Pages, Timeline, Toward};
pub use tape::Tape;
pub use temps::{LogBlock, SLOT_BYTES, TempFrame, TempId, TempKind, TempSlot, TempValue, TempValues, Word};
pub use type_name::TypeName;
pub use unreadable::Flaw;
pub use userdata::{Collection, Tally, UserdataChanges, UserdataKind, UserdataLine, UserdataLineId};
pub use values::{
    Access, Contents, ContentsRow, Picture, Storage, StorageId, StorageName, Traffic, ValueChanges, ValueLine,
    ValueLineId,
};
pub use weights::{Edge, HardGraph, Holding, Saving, Weights, inclusive_bytes};
