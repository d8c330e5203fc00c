//! Version 1 of the format. It is released, so nothing here may change.
//!
//! Entries are MessagePack, with fields and variants by name. A field that is not an `Option` must be there, unless
//! it says otherwise. An id is a place in the table that the batches so far have filled.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_bytes::ByteBuf;

/// Declares types of the format.
macro_rules! wire_types {
    ($($item:item)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $item
    )*};
}
pub(super) use wire_types;

pub type Frame = u32;
pub type FileId = u32;
pub type StackId = u32;
pub type FindingId = u32;
pub type HandleId = u32;
pub type AssetId = u32;
pub type UserdataLineId = u32;
pub type ValueLineId = u32;
pub type StorageId = u64;
/// 0 for the engine, or else twice its line's place counted from 1, plus 1 for a tail call.
pub type Site = u32;
/// Counted from 1 within its file.
pub type BasicBlock = u32;

wire_types! {
    pub enum Entry { Project(Heading), Batch(Box<Batch>), Snapshot(Snapshot), Bookmarks(BTreeMap<Frame, String>), End(End) }

    pub struct Heading { pub name: String, pub has_script: bool, pub assets: Vec<AssetRecord> }

    pub enum End { Complete, Cut, Stopped, NotStarted, Crashed(String), Truncated(String) }

    pub struct Batch {
        pub frame: Frame,
        pub journal: Journal,
        pub handles: HandleChanges,
        pub userdata: UserdataChanges,
        pub assets: AssetChanges,
        pub traffic: ValueChanges,
        pub record: FrameRecord,
    }

    pub struct Journal {
        pub files: Vec<SourceFile>,
        pub lines: Vec<Line>,
        pub stacks: Vec<Vec<StackEntry>>,
        pub outlines: Vec<(FileId, Outline)>,
        pub ran: Vec<(FileId, BasicBlock)>,
        pub output: Vec<OutputLine>,
        pub findings: Vec<Finding>,
        pub repeats: BTreeMap<FindingId, Repeats>,
        pub withdrawn: Vec<FindingId>,
        pub reloads: Vec<Reload>,
        pub inventory: Option<Inventory>,
        pub marks: Vec<(Frame, String)>,
        pub deeds: Vec<(Frame, String)>,
        /// The first files of this version have none.
        #[serde(default)]
        pub mods: ModChanges,
    }

    pub struct OutputLine { pub frame: Frame, pub site: Site, pub text: String }
}

// Scripts, and places in them.
wire_types! {
    pub struct SourceFile { pub path: String, pub lines: Vec<String> }

    pub struct Line { pub file: FileId, pub number: u32 }

    pub struct StackEntry { pub site: Site, pub function: String }

    pub struct Moment { pub frame: Frame, pub site: Site, pub stack: Option<StackId> }

    pub enum Phase { Boot, Init, Callback, Update, Render, Collect, Shutdown, Reload, Console, Scenario }

    pub struct Outline { pub lines: Vec<BasicBlock>, pub functions: Vec<(u32, BasicBlock)> }

    pub struct Inventory {
        pub scripts: Vec<(String, Vec<(u32, String)>)>,
        pub flow_callbacks: Vec<String>,
        pub scenario: Option<String>,
        pub stress_seed: Option<u32>,
    }

    pub struct Reload { pub frame: Frame, pub file: FileId, pub compiled: bool, pub leftovers: Vec<Leftover> }

    pub struct Leftover { pub type_name: String, pub site: Site, pub count: u64, pub holder: Option<Holder> }
}

// Findings.
wire_types! {
    pub struct Finding {
        pub diagnosis: Diagnosis,
        pub at: Moment,
        pub phase: Phase,
        pub repeats: Repeats,
        pub held_by: Holders,
        pub locals: Vec<Locals>,
        pub withdrawn: Option<Frame>,
        pub step: Option<String>,
        /// The first files of this version do not say.
        #[serde(default)]
        pub is_allowed: bool,
    }

    pub struct Diagnosis {
        pub rule: String,
        pub severity: Severity,
        pub title: String,
        pub message: String,
        pub help: String,
        pub example: Option<String>,
        pub related: Vec<Related>,
        pub subject: Option<Subject>,
        pub slot: Option<SlotStory>,
        pub at: Option<Moment>,
        pub column: Option<u32>,
    }

    pub enum Severity { Note, Warning, Error }

    pub struct Related { pub role: Role, pub moment: Moment, pub note: String }

    pub enum Role { Made, Requested, Ended }

    pub enum Subject {
        Temp(TempId),
        TempBuffer,
        Handle(HandleId),
        Userdata(UserdataLineId),
        Asset(AssetId),
        Storage(StorageId),
    }

    pub struct SlotStory {
        pub slot: u32,
        pub held: Option<TempValue>,
        pub would_read: TempValue,
        pub overwritten_by: Option<Site>,
        pub allocations_before_use: u64,
    }

    pub struct Repeats { pub count: u64, pub raised: u64, pub uncaught: u64 }

    pub struct Holders { pub paths: Vec<Holder>, pub slots: u64 }

    pub struct Holder { pub steps: Vec<HolderStep> }

    pub struct HolderStep { pub text: String, pub value: String, pub site: Site }

    pub struct Locals { pub site: Site, pub variables: Vec<(String, String)> }
}

// Mods.
wire_types! {
    #[derive(Default)]
    pub struct ModChanges { pub game: Option<String>, pub hooks: Vec<(usize, Hook)>, pub stand_ins: Vec<String> }

    pub struct Hook {
        pub owner: String,
        pub kind: HookKind,
        pub name: String,
        pub site: Site,
        pub parameters: Vec<String>,
        pub since: Frame,
        pub finished: Option<Frame>,
        pub stopped: Option<(Frame, FindingId)>,
    }

    pub enum HookKind { Load, Hook, Command, Keybind, Callback }
}

// Handles and userdata.
wire_types! {
    pub struct HandleChanges {
        pub made: Vec<Birth>,
        pub ended: Vec<(HandleId, Ending)>,
        pub renamed: Vec<(HandleId, Arc<str>)>,
        pub first_data: Vec<HandleId>,
        pub reach: Option<Vec<(HandleId, Option<Reach>)>>,
    }

    pub struct Birth {
        pub kind: HandleKind,
        pub slot: u32,
        pub generation: u32,
        pub resource: Arc<str>,
        pub world: Option<HandleId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub owner: Option<HandleId>,
        pub made: Moment,
    }

    pub enum HandleKind { Unit, Actor, Level, Package, World, Object, Other(String) }

    pub struct Ending { pub moment: Moment, pub cause: Cause }

    pub enum Cause { Call, Owner(HandleKind), Collection, Finished }

    pub enum Reach { Orphaned, HeldDead }

    pub struct UserdataChanges {
        pub lines: Vec<UserdataLine>,
        pub counts: Vec<(UserdataLineId, Tally)>,
        pub collections: Vec<Collection>,
    }

    pub struct UserdataLine { pub kind: UserdataKind, pub type_name: Arc<str>, pub site: Site, pub bytes_each: u32 }

    pub enum UserdataKind {
        Vector3Box, QuaternionBox, Matrix4x4Box, ActorBox, Raycast, World, PhysicsWorld, Value, Iterator,
        StreamableHandle, Object, StructType,
    }

    pub struct Tally { pub made: u64, pub collected: u64 }

    pub struct Collection { pub moment: Moment, pub collected: u64, pub took_ms: f64 }
}

// Assets.
wire_types! {
    pub struct AssetRecord {
        pub name: String,
        pub kind: String,
        pub bytes: u64,
        pub memory_bytes: u64,
        pub size_source: SizeSource,
        pub presence: Presence,
        pub is_root: bool,
        pub references: Vec<Reference>,
    }

    pub enum SizeSource { OnDisk, Declared, Unknown }

    pub enum Presence { Present, Missing, Unreadable(String) }

    pub struct Reference { pub target: AssetId, pub is_hard: bool, pub is_class: bool, pub via: Via }

    pub enum Via { File, Property { name: String, is_list: bool }, Line(u32) }

    pub struct AssetChanges {
        pub defined: Vec<AssetRecord>,
        pub groups: Vec<(AssetId, Vec<AssetId>)>,
        pub events: Vec<AssetEvent>,
        pub holds: Vec<(AssetId, Vec<Hold>)>,
        pub collections: Vec<AssetCollection>,
    }

    pub struct AssetEvent { pub asset: AssetId, pub change: AssetChange, pub time: f64, pub moment: Moment }

    pub enum AssetChange { Became(LoadState), Flushed, CalledBack, Released, Stalled { ms: f64 } }

    pub enum LoadState { Queued, Loading, Resident, Unreferenced, Freed, Failed }

    pub struct Hold { pub holder: String, pub how: String, pub site: Site, pub asset: Option<AssetId> }

    pub struct AssetCollection { pub frame: Frame, pub assets: u64, pub bytes: u64 }
}

// A frame's totals and temporaries.
wire_types! {
    pub struct FrameRecord { pub is_shutdown: bool, pub temps: TempFrame, pub totals: Totals }

    /// Each list has a count for each variant of its kind, in their order.
    pub struct Totals {
        pub live_userdata: Vec<u32>,
        pub userdata_in_frame: Tally,
        pub live_handles: Vec<u32>,
        pub resident_bytes: u64,
        pub lua_bytes: u64,
    }

    pub struct TempFrame {
        pub capacity_bytes: u32,
        pub allocations: u64,
        pub rewinds: u64,
        pub peak_bytes: [u32; 3],
        /// `capture/temps.rs` describes these bytes.
        #[cfg_attr(test, schemars(with = "Vec<Vec<u8>>"))]
        pub log: Vec<ByteBuf>,
    }

    pub struct TempId { pub frame: Frame, pub allocation: u32 }

    pub enum TempValue { Vector3([f32; 3]), Quaternion([f32; 4]), Matrix4x4([[f32; 4]; 4]) }
}

// Values.
wire_types! {
    pub struct ValueChanges { pub lines: Vec<ValueLine>, pub totals: Vec<(ValueLineId, Traffic)> }

    pub struct ValueLine { pub site: Site, pub type_name: Arc<str>, pub access: Access }

    pub enum Access { New, Copy, Reference, ConstReference }

    pub struct Traffic { pub count: u64, pub bytes: u64 }

    pub struct Snapshot {
        pub frame: Frame,
        pub temps: TempValues,
        pub data: BTreeMap<HandleId, ScriptData>,
        pub picture: Option<Picture>,
    }

    pub struct TempValues { pub at_end: Vec<[f32; 4]>, pub rewound: Vec<[f32; 4]> }

    pub struct ScriptData(
        // A schema cannot describe a map whose keys are not text.
        #[cfg_attr(test, schemars(with = "Option<Vec<(DataKey, DataValue)>>"))]
        pub Option<BTreeMap<DataKey, DataValue>>,
    );

    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    pub enum DataKey { Index(i64), Name(Arc<str>) }

    pub enum DataValue {
        Nil,
        Bool(bool),
        Number(f64),
        Text(Vec<u8>),
        Temp(TempValue),
        Handle(HandleKind, HandleId),
        Lua(u64, String),
        Nested(ScriptData),
    }

    pub struct Picture { pub storages: Vec<Storage> }

    pub struct Storage {
        pub id: StorageId,
        pub made: Moment,
        pub copy_of: Option<StorageId>,
        pub contents: Contents,
        pub names: Vec<StorageName>,
    }

    pub struct StorageName {
        pub moment: Moment,
        pub access: Access,
        pub label: Option<String>,
        pub path: String,
        pub target: StorageId,
        pub dangles: bool,
    }

    pub struct Contents { pub type_name: Arc<str>, pub summary: String, pub length: usize, pub rows: Vec<ContentsRow> }

    pub struct ContentsRow { pub name: String, pub address: Option<StorageId>, pub text: String }
}
