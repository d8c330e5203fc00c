//! Version 2 of the format: the types that differ from version 1's, and those that hold them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::v1::wire_types;
pub use super::v1::{
    Access, AssetChange, AssetCollection, AssetEvent, AssetId, BasicBlock, Cause, Collection, Contents, ContentsRow,
    DataKey, End, Ending, FileId, FindingId, Frame, FrameRecord, HandleKind, Hold, Holder, HolderStep, Holders, Hook,
    HookKind, Leftover, Line, LoadState, Locals, ModChanges, Moment, OutputLine, Phase, Picture, Presence, Reach,
    Related, Repeats, Role, Severity, Site, SizeSource, SlotStory, Storage, StorageId, StorageName, Tally, TempFrame,
    TempId, TempValue, TempValues, Totals, Traffic, UserdataChanges, UserdataKind, UserdataLine, UserdataLineId,
    ValueChanges, ValueLine,
};

pub type HandleId = u64;

wire_types! {
    pub enum Entry { Project(Heading), Batch(Box<Batch>), Snapshot(Snapshot), Bookmarks(BTreeMap<Frame, String>), End(End) }

    pub struct Heading { pub name: String, pub has_script: bool, pub assets: Vec<AssetRecord> }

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
        pub unmeasured: Vec<(FileId, String)>,
        pub ran: Vec<(FileId, BasicBlock)>,
        pub output: Vec<OutputLine>,
        pub findings: Vec<Finding>,
        pub repeats: BTreeMap<FindingId, Repeats>,
        /// Those that were found after their findings had been written.
        pub holders: Vec<(FindingId, Holders)>,
        pub withdrawn: Vec<FindingId>,
        pub reloads: Vec<Reload>,
        pub inventory: Option<Inventory>,
        pub marks: Vec<(Frame, String)>,
        pub user_actions: Vec<(Frame, String)>,
        pub mods: ModChanges,
    }

    pub struct Snapshot {
        pub frame: Frame,
        pub temps: TempValues,
        pub data: BTreeMap<HandleId, ScriptData>,
        pub picture: Option<Picture>,
        pub places: Option<Vec<Place>>,
    }

    pub struct Place { pub unit: HandleId, pub at: [f32; 3], pub facing: Option<[f32; 3]> }

    pub struct Reload {
        pub frame: Frame,
        pub file: FileId,
        pub compiled: bool,
        pub leftovers: Vec<Leftover>,
        /// Each top-level local's name, and whether it kept its value. It may be missing.
        #[serde(default)]
        pub locals: Vec<(String, bool)>,
    }

    pub struct SourceFile {
        pub path: String,
        pub lines: Vec<String>,
        /// Present if some of them are no UTF-8.
        pub bytes: Option<Vec<u8>>,
    }

    pub struct StackEntry {
        pub site: Site,
        pub function: String,
        /// The line on which Lua says that the function begins. It is missing for a main chunk, and from version 1.
        pub defined_at: Option<u32>,
    }

    pub struct Outline { pub lines: Vec<BasicBlock>, pub functions: Vec<FunctionEntry>, pub branches: Vec<BasicBlock> }

    pub struct Inventory {
        pub scripts: Vec<ScriptSummary>,
        /// False if the capture began as one of version 1, which counted none.
        pub counts_branches: bool,
        pub excluded: Vec<String>,
        pub flow_callbacks: Vec<String>,
        pub scenario: Option<String>,
        pub stress_seed: Option<u32>,
    }

    pub struct ScriptSummary {
        pub path: String,
        pub functions: Vec<(u32, String)>,
        pub branches: usize,
        pub code_lines: Option<(u32, u32)>,
    }

    pub struct FunctionEntry { pub line: u32, pub name: String, pub block: BasicBlock }

    pub struct AssetRecord {
        pub origin: AssetOrigin,
        pub name: String,
        pub kind: String,
        #[serde(default)]
        pub label: Option<String>,
        pub bytes: u64,
        pub memory_bytes: u64,
        pub size_source: SizeSource,
        pub presence: Presence,
        pub is_root: bool,
        pub references: Vec<Reference>,
    }

    pub struct Reference { pub target: AssetId, pub is_hard: bool, pub is_class: bool, pub via: Via }

    pub enum Via { File, Property { name: String, is_list: bool }, Line(u32), EditorOnly, Parent, External }

    pub enum AssetOrigin { Stingray, Unreal }

    pub struct ReadSpeed { pub latency_ms: f64, pub bytes_per_ms: f64 }

    pub struct AssetChanges {
        #[serde(default)]
        pub speed: Option<ReadSpeed>,
        pub defined: Vec<AssetRecord>,
        pub groups: Vec<(AssetId, Vec<AssetId>)>,
        pub events: Vec<AssetEvent>,
        pub holds: Vec<(AssetId, Vec<Hold>)>,
        pub collections: Vec<AssetCollection>,
    }
}

// Those that differ by their wider handle ids.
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

    pub enum Subject {
        Temp(TempId),
        TempBuffer,
        Handle(HandleId),
        Userdata(UserdataLineId),
        Asset(AssetId),
        Storage(StorageId),
    }

    pub struct ScriptData(
        // A schema cannot describe a map whose keys are not text.
        #[cfg_attr(test, schemars(with = "Option<Vec<(DataKey, DataValue)>>"))]
        pub Option<BTreeMap<DataKey, DataValue>>,
    );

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
}

// Handles. A frame may make thousands that are alike, so what they share is written once.
wire_types! {
    pub struct HandleChanges {
        pub origins: Vec<Origin>,
        /// Each one's place in `origins`, its slot, its generation and its owner. The last three are distances from the
        /// one before in their column, or at first from 0.
        pub births: Vec<(u32, i64, i64, Option<i64>)>,
        pub endings: Vec<Ending>,
        /// Each one's id, as a distance too, and its place in `endings`.
        pub deaths: Vec<(i64, u32)>,
        pub renamed: Vec<(HandleId, Arc<str>)>,
        pub first_data: Vec<HandleId>,
        pub reach: Option<Vec<(HandleId, Option<Reach>)>>,
    }

    pub struct Origin { pub kind: HandleKind, pub resource: Arc<str>, pub world: Option<HandleId>, pub made: Moment }
}
