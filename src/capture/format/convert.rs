//! Pairs each working type with its form in the latest version.
//!
//! Every field and variant is listed, so a change to a working type does not compile until it is dealt with here.

use super::entry::{Entry, Heading};
use super::v2 as latest;
use super::wire::{Lengths, Wired, wired};
use crate::capture::assets::{AssetChange, AssetChanges, AssetCollection, AssetEvent, Hold, LoadState};
use crate::capture::batch::{Batch, End, Journal, OutputLine};
use crate::capture::catalog::{AssetId, AssetOrigin, AssetRecord, Presence, Reference, SizeSource, Via};
use crate::capture::coverage::{Inventory, ScriptSummary};
use crate::capture::finding::{Diagnosis, Finding, FindingId, Related, Repeats, Role, Severity, SlotStory, Subject};
use crate::capture::frames::{ByKind, FrameRecord, Totals};
use crate::capture::handles::{Cause, Ending, HandleId, HandleKind};
use crate::capture::holders::{Holder, HolderStep, Holders, Locals, Reach};
use crate::capture::hooks::{Hook, HookKind, ModChanges};
use crate::capture::kept::{FrameValues, Snapshot};
use crate::capture::place::{FileId, Frame, Line, Moment, Phase, Site, SourceFile, StackEntry, StackId};
use crate::capture::places::Place;
use crate::capture::reads::ReadSpeed;
use crate::capture::reloads::{Leftover, Reload};
use crate::capture::script_data::{DataKey, DataValue, LuaRef, ScriptData};
use crate::capture::temps::{LogBlock, TempFrame, TempId, TempValue, TempValues};
use crate::capture::type_name::TypeName;
use crate::capture::userdata::{Collection, Tally, UserdataChanges, UserdataKind, UserdataLine, UserdataLineId};
use crate::capture::values::{
    Access, Contents, ContentsRow, Picture, Storage, StorageId, StorageName, Traffic, ValueChanges, ValueLine,
    ValueLineId,
};
use crate::syntax::{FunctionEntry, Outline};

/// An id must lie within its table.
macro_rules! ids {
    ($($id:ident < |$lengths:ident| $length:expr;)*) => {
        wired! {$(
            [] $id => u32, |id| id.0, |id, $lengths| ((id as usize) < $length).then_some(Self(id));
        )*}
    };
}

macro_rules! structs {
    ($($type:ident { $($field:ident),* })*) => {
        wired! {$(
            [] $type => latest::$type,
                |value| latest::$type { $($field: value.$field.to_wire()),* },
                |wire, lengths| Some(Self { $($field: Wired::from_wire(wire.$field, lengths)?),* });
        )*}
    };
}

macro_rules! enums {
    ($($type:ident { $($variant:ident $(($($part:ident),*))? $({ $($field:ident),* })?),* })*) => {
        wired! {$(
            [] $type => latest::$type,
                |value| match value {
                    $(Self::$variant $(($($part),*))? $({ $($field),* })? =>
                        latest::$type::$variant $(($($part.to_wire()),*))? $({ $($field: $field.to_wire()),* })?,)*
                },
                |wire, _lengths| Some(match wire {
                    $(latest::$type::$variant $(($($part),*))? $({ $($field),* })? => Self::$variant
                        $(($(Wired::from_wire($part, _lengths)?),*))?
                        $({ $($field: Wired::from_wire($field, _lengths)?),* })?,)*
                });
        )*}
    };
}

ids! {
    // A temporary's story ends in the frame after its own.
    Frame < |lengths| lengths.frames + 1;
    FileId < |lengths| lengths.files;
    FindingId < |lengths| lengths.findings;
    UserdataLineId < |lengths| lengths.userdata_lines;
    ValueLineId < |lengths| lengths.value_lines;
    AssetId < |lengths| lengths.assets;
}

wired! {
    [] StackId => u32, |id| id.index() as u32, |id, lengths| ((id as usize) < lengths.stacks).then(|| Self::at(id as usize));
    [] TypeName => String, |name| name.as_str().to_owned(), |text, _| Some(Self::new(&text));
    // A site that is past the end of its table reads as the engine's.
    [] Site => u32, |site| site.0, |site, _| Some(Self(site));
    [] HandleId => u64, |id| id.0, |id, lengths| (id < lengths.handles as u64).then_some(Self(id));
    [] StorageId => u64, |id| id.0, |id, _| Some(Self(id));
    [] LuaRef => u64, |reference| reference.0, |reference, _| Some(Self(reference));
    [] LogBlock => serde_bytes::ByteBuf, |block| block.0.clone(), |bytes, _| Some(Self(bytes));
    [const N: usize] ByKind<N> => Vec<u32>, |counts| (*counts).into(), |counts, _| Some(counts.into());
    [] Moment => latest::Moment,
        |at| latest::Moment { frame: at.frame.to_wire(), site: at.site.to_wire(), stack: at.stack.to_wire() },
        |at, lengths| Some(Self {
            stack: Wired::from_wire(at.stack, lengths)?,
            ..Self::new(Wired::from_wire(at.frame, lengths)?, Site(at.site))
        });
    [] ScriptData => latest::ScriptData,
        |data| latest::ScriptData(data.0.to_wire()),
        |data, lengths| Wired::from_wire(data.0, lengths).map(Self);
}

impl Wired for Batch {
    type Wire = latest::Batch;

    /// A file has values only in its snapshots.
    fn to_wire(&self) -> latest::Batch {
        let Self { frame, journal, handles, userdata, assets, traffic, record, values: _ } = self;
        latest::Batch {
            frame: frame.to_wire(),
            journal: journal.to_wire(),
            handles: handles.to_wire(),
            userdata: userdata.to_wire(),
            assets: assets.to_wire(),
            traffic: traffic.to_wire(),
            record: record.to_wire(),
        }
    }

    fn from_wire(wire: latest::Batch, lengths: &Lengths) -> Option<Self> {
        Some(Self {
            frame: Wired::from_wire(wire.frame, lengths)?,
            journal: Wired::from_wire(wire.journal, lengths)?,
            handles: Wired::from_wire(wire.handles, lengths)?,
            userdata: Wired::from_wire(wire.userdata, lengths)?,
            assets: Wired::from_wire(wire.assets, lengths)?,
            traffic: Wired::from_wire(wire.traffic, lengths)?,
            record: Wired::from_wire(wire.record, lengths)?,
            values: FrameValues::default(),
        })
    }
}

structs! {
    Heading { name, has_script, assets }
    Journal {
        files, lines, stacks, outlines, unmeasured, ran, output, findings, repeats, holders, withdrawn, reloads, inventory,
        marks, user_actions, mods
    }
    OutputLine { frame, site, text }
    SourceFile { path, lines, bytes }
    Line { file, number }
    StackEntry { site, function, defined_at }
    Outline { lines, functions, branches }
    FunctionEntry { line, name, block }
    ScriptSummary { path, functions, branches, code_lines }
    Inventory { scripts, counts_branches, excluded, flow_callbacks, scenario, stress_seed }
    Reload { frame, file, compiled, leftovers, locals }
    Leftover { type_name, site, count, holder }
    Finding { diagnosis, at, phase, repeats, held_by, locals, withdrawn, step, is_allowed }
    Diagnosis { rule, severity, title, message, help, example, related, subject, slot, at, column }
    Related { role, moment, note }
    SlotStory { slot, held, would_read, overwritten_by, allocations_before_use }
    Repeats { count, raised, uncaught }
    Holders { paths, slots }
    Holder { steps }
    HolderStep { text, value, site }
    Locals { site, variables }
    ModChanges { game, hooks, stand_ins }
    Hook { owner, kind, name, site, parameters, since, finished, stopped }
    Ending { moment, cause }
    UserdataChanges { lines, counts, collections }
    UserdataLine { kind, type_name, site, bytes_each }
    Tally { made, collected }
    Collection { moment, collected, took_ms }
    AssetRecord { origin, name, kind, label, bytes, memory_bytes, size_source, presence, is_root, references }
    Reference { target, is_hard, is_class, via }
    ReadSpeed { latency_ms, bytes_per_ms }
    AssetChanges { speed, defined, groups, events, holds, collections }
    AssetEvent { asset, change, time, moment }
    Hold { holder, how, site, asset }
    AssetCollection { frame, assets, bytes }
    FrameRecord { is_shutdown, temps, totals }
    Totals { live_userdata, userdata_in_frame, live_handles, resident_bytes, lua_bytes }
    TempFrame { capacity_bytes, allocations, rewinds, peak_bytes, log }
    TempId { frame, allocation }
    ValueChanges { lines, totals }
    ValueLine { site, type_name, access }
    Traffic { count, bytes }
    Snapshot { frame, temps, data, picture, places }
    Place { unit, at, facing }
    TempValues { at_end, rewound }
    Picture { storages }
    Storage { id, made, copy_of, contents, names }
    StorageName { moment, access, label, path, target, dangles }
    Contents { type_name, summary, length, rows }
    ContentsRow { name, address, text }
}

enums! {
    Entry { Project(a), Batch(a), Snapshot(a), Bookmarks(a), End(a) }
    End { Complete, Cut, Stopped, NotStarted, Crashed(a), Truncated(a) }
    Phase { Boot, Init, Callback, Update, Render, Collect, Shutdown, Reload, Console, Scenario }
    Severity { Note, Warning, Error }
    Role { Made, Requested, Ended }
    Subject { Temp(a), TempBuffer, Handle(a), Userdata(a), Asset(a), Storage(a) }
    HookKind { Load, Hook, Command, Keybind, Callback }
    HandleKind { Unit, Actor, Level, Package, World, Object, Other(a) }
    Cause { Call, Owner(a), Collection, Finished }
    Reach { Orphaned, HeldDead }
    UserdataKind {
        Vector3Box, QuaternionBox, Matrix4x4Box, ActorBox, Raycast, World, PhysicsWorld, Value, Iterator,
        StreamableHandle, Object, StructType
    }
    AssetOrigin { Stingray, Unreal }
    SizeSource { OnDisk, Declared, Unknown }
    Presence { Present, Missing, Unreadable(a) }
    Via { File, Property { name, is_list }, Line(a), EditorOnly, Parent, External }
    AssetChange { Became(a), Flushed, CalledBack, Released, Stalled { ms } }
    LoadState { Queued, Loading, Resident, Unreferenced, Freed, Failed }
    TempValue { Vector3(a), Quaternion(a), Matrix4x4(a) }
    Access { New, Copy, Reference, ConstReference }
    DataKey { Index(a), Name(a) }
    DataValue { Nil, Bool(a), Number(a), Text(a), Temp(a), Handle(a, b), Lua(a, b), Nested(a) }
}
