//! The values that scripts hold, and the copies and references that each line makes.

use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::picture::{Obtained, Painter};
use super::reference::{CopiedFrom, Cursor, Ref, Root, RootEnd};
use super::storage::Node;
use crate::capture::{Access, Moment, Phase, Picture, Site, StorageId, Traffic, ValueChanges, ValueLine, ValueLineId};
use crate::engine::core::Recorder;
use crate::rules;

/// The picture shows the last few values that each line obtained.
const NAMES_PER_LINE: usize = 4;

/// A place in the table of what scripts hold. The serial tells apart those who had it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ValueSlot {
    index: u32,
    serial: u32,
}

enum Held {
    /// Shared, so that a call can keep hold of it at the cost of one count.
    Value(Rc<Ref>),
    Cursor(Box<Cursor>),
}

impl Held {
    #[inline]
    fn reference(&self) -> &Rc<Ref> {
        match self {
            Self::Value(reference) => reference,
            Self::Cursor(cursor) => &cursor.container,
        }
    }
}

struct LineState {
    line: ValueLine,
    total: Traffic,
    /// The total when the last batch was taken.
    sent: Traffic,
    last_storage: StorageId,
    names: VecDeque<(ValueSlot, Obtained)>,
}

struct LostWrite {
    type_name: Arc<str>,
    storage: StorageId,
    from: CopiedFrom,
    made: Moment,
    written: (Moment, Phase),
    count: u64,
}

#[derive(Default)]
pub struct ValueLedger {
    /// Whether anyone will look at the picture of names and storage.
    pub draws_picture: bool,
    slots: Vec<(u32, Option<Held>)>,
    free: Vec<u32>,
    line_ids: FxHashMap<(Site, usize, Access), ValueLineId>,
    lines: Vec<LineState>,
    new_lines: Vec<ValueLine>,
    busy_lines: Vec<ValueLineId>,
    /// By the lines of the write and of the copy, until a full collection dates them.
    lost: BTreeMap<(Site, Site), LostWrite>,
    /// The structs whose own userdata has been finalised, until then too.
    orphans: Vec<Weak<Root>>,
    painter: Painter,
}

impl ValueLedger {
    fn hold(&mut self, held: Held) -> ValueSlot {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let (serial, place) = &mut self.slots[index as usize];
        *place = Some(held);
        ValueSlot { index, serial: *serial }
    }

    /// `label` is the parameter's name, if it is one.
    pub fn hold_value(&mut self, reference: Ref, access: Access, label: Option<Rc<str>>, now: Moment) -> ValueSlot {
        let line = self.note(&reference.node, access, now.site);
        let name = self.draws_picture.then(|| Obtained::new(&reference, access, label, now));
        let slot = self.hold(Held::Value(Rc::new(reference)));
        if let Some(name) = name {
            let names = &mut self.lines[line.index()].names;
            names.retain(|(_, earlier)| !earlier.repeats(&name));
            names.push_front((slot, name));
            names.truncate(NAMES_PER_LINE);
        }
        slot
    }

    pub fn hold_cursor(&mut self, cursor: Cursor) -> ValueSlot {
        self.hold(Held::Cursor(Box::new(cursor)))
    }

    /// Gives nothing for a userdata that a finaliser brought back after its own had run.
    #[inline]
    pub fn value(&self, slot: ValueSlot) -> Option<&Rc<Ref>> {
        let (serial, held) = &self.slots[slot.index as usize];
        held.as_ref().filter(|_| *serial == slot.serial).map(Held::reference)
    }

    pub fn cursor(&mut self, slot: ValueSlot) -> Option<&mut Cursor> {
        match &mut self.slots[slot.index as usize] {
            (serial, Some(Held::Cursor(cursor))) if *serial == slot.serial => Some(cursor),
            _ => None,
        }
    }

    pub fn all_held(&self) -> impl Iterator<Item = &Ref> {
        self.slots.iter().filter_map(|(_, held)| held.as_ref().map(|held| &**held.reference()))
    }

    /// UnLua keeps a struct in its userdata, and a field's reference is a bare pointer into that (`PropertyDesc.cpp`).
    pub fn orphan_fields(&mut self, slot: ValueSlot) {
        let owner = self.value(slot).filter(|held| held.way.is_none() && held.root.object.is_none());
        let root = owner.filter(|held| Rc::strong_count(&held.root) > 1).map(|held| Rc::downgrade(&held.root));
        self.orphans.extend(root);
    }

    pub fn release(&mut self, slot: ValueSlot) {
        let (serial, held) = &mut self.slots[slot.index as usize];
        let Some(root) = held.take_if(|_| *serial == slot.serial).map(|held| held.reference().root.clone()) else {
            return;
        };
        *serial = serial.wrapping_add(1);
        self.free.push(slot.index);
        if let Some(Root { node, made, unread_write, copied_from: Some(from), .. }) = Rc::into_inner(root)
            && let Some(written) = unread_write.get()
        {
            let this = LostWrite { type_name: node.of.name.clone(), storage: node.id, from, made, written, count: 0 };
            let lost = self
                .lost
                .entry((written.0.site, made.site))
                .or_insert(LostWrite { type_name: this.type_name.clone(), ..this });
            // Finalisers run in no useful order, and the finding tells of the earliest.
            if this.storage < lost.storage {
                *lost = LostWrite { count: lost.count, ..this };
            }
            lost.count += 1;
        }
    }

    /// Counts one copy of a node, or one reference to it.
    pub fn note(&mut self, node: &Node, access: Access, site: Site) -> ValueLineId {
        let id = *self.line_ids.entry((site.line(), node.of.id, access)).or_insert_with(|| {
            let (line, (total, sent, names)) =
                (ValueLine { site, type_name: node.of.name.clone(), access }, Default::default());
            self.new_lines.push(line.clone());
            self.lines.push(LineState { line, total, sent, last_storage: node.id, names });
            ValueLineId(self.lines.len() as u32 - 1)
        });
        let line = &mut self.lines[id.index()];
        if line.total == line.sent {
            self.busy_lines.push(id);
        }
        line.total.count += 1;
        line.total.bytes += if access == Access::Copy { node.bytes() } else { 0 };
        line.last_storage = node.id;
        id
    }

    /// Lets go of the storage that only the picture was keeping.
    pub fn forget_dead_names(&mut self) {
        for line in &mut self.lines {
            line.names.retain(|(slot, _)| self.slots[slot.index as usize].0 == slot.serial);
        }
    }

    /// Call after each full collection.
    pub fn note_collection(&mut self, recorder: &mut Recorder, now: Moment) {
        for root in self.orphans.drain(..).filter_map(|root| root.upgrade()) {
            root.ended.update(|earlier| earlier.or(Some((RootEnd::Collected, now))));
        }
        let phase = recorder.phase;
        for LostWrite { type_name, storage, from, made, written, count } in std::mem::take(&mut self.lost).into_values()
        {
            recorder.phase = written.1;
            let word = match from {
                CopiedFrom::Container => rules::lost_write::collected,
                CopiedFrom::Result => rules::lost_write::returned,
            };
            recorder.report_times(word(&type_name, storage, made), written.0, count);
        }
        recorder.phase = phase;
        self.painter.sweep_due = true;
    }

    /// Also reports the lines that copied too much since the last call.
    pub fn take_changes(&mut self, recorder: &mut Recorder) -> (ValueChanges, Option<Arc<Picture>>) {
        let (mut totals, mut copied) = (Vec::new(), BTreeMap::<Site, (Traffic, StorageId)>::new());
        for id in self.busy_lines.drain(..) {
            let line = &mut self.lines[id.index()];
            let traffic = line.total.since(std::mem::replace(&mut line.sent, line.total));
            if line.line.access == Access::Copy {
                let (sum, _) = copied.entry(line.line.site.line()).or_insert((Traffic::default(), line.last_storage));
                (sum.count, sum.bytes) = (sum.count + traffic.count, sum.bytes + traffic.bytes);
            }
            totals.push((id, line.total));
        }
        for (site, (traffic, storage)) in copied {
            if let Some(note) = rules::copy_cost::judge(traffic, storage) {
                recorder.report(note, Moment::new(recorder.frame, site));
            }
        }

        let picture = self
            .painter
            .paint(self.lines.iter().flat_map(|line| &line.names).map(|(_, name)| name), !totals.is_empty());
        // Names go a frame after their collection, so that the frame that obtained them shows them.
        if std::mem::take(&mut self.painter.sweep_due) {
            self.forget_dead_names();
        }
        (ValueChanges { lines: std::mem::take(&mut self.new_lines), totals }, picture)
    }
}
