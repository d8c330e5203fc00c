//! Compares the temp buffer and the handle table with models too naive to be wrong.

use glam::{Mat4, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::core::{Handle, HandleTable, Object, Store, Within};
use super::stingray::{Serial, TempBuffer, TempHistory};
use crate::capture::{Batch, Capture, Ending, Frame, HandleKind, Moment, SLOT_BYTES, Site, TempKind};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 200, ..ProptestConfig::default() }
}

#[derive(Clone, Debug)]
enum TempStep {
    Allocate(TempKind),
    Rewind(u32),
    /// Closes a block of the log in mid-frame.
    Snapshot,
    NextFrame,
}

fn temp_step() -> impl Strategy<Value = TempStep> {
    prop_oneof![
        12 => proptest::sample::select(TempKind::ALL.to_vec()).prop_map(TempStep::Allocate),
        4 => (0..20u32).prop_map(TempStep::Rewind),
        1 => Just(TempStep::Snapshot),
        1 => Just(TempStep::NextFrame),
    ]
}

struct NaiveTemp {
    serial: Serial,
    kind: TempKind,
    site: Site,
    frame: Frame,
    slot: u32,
    first_float: f32,
    live: bool,
    rewound_by: Option<Site>,
}

const SLOTS: u32 = 24;

fn check_temps(steps: Vec<TempStep>) {
    let (mut buffer, mut history) = (TempBuffer::new(SLOTS * SLOT_BYTES), TempHistory::default());
    let (mut model, mut frame, mut peak): (Vec<NaiveTemp>, _, _) = (Vec::new(), Frame(0), 0);
    for (number, step) in steps.into_iter().enumerate() {
        let (site, x) = (Site::of_line(number), number as f32);
        let used: u32 = model.iter().filter(|temp| temp.live).map(|temp| temp.kind.slots()).sum();
        assert_eq!(buffer.used_slots(), used);
        peak = peak.max(used * SLOT_BYTES);
        match step {
            TempStep::Allocate(kind) => {
                let serial = match kind {
                    TempKind::Vector3 => buffer.allocate(Vec3::splat(x), site),
                    TempKind::Quaternion => buffer.allocate(Quat::from_array([x; 4]), site),
                    TempKind::Matrix4x4 => buffer.allocate(Mat4::from_cols_array(&[x; 16]), site),
                };
                assert_eq!(serial.is_some(), used + kind.slots() <= SLOTS);
                let temp = |serial| NaiveTemp {
                    serial,
                    kind,
                    site,
                    frame,
                    slot: used,
                    first_float: x,
                    live: true,
                    rewound_by: None,
                };
                model.extend(serial.map(temp));
            }
            TempStep::Rewind(slot) => {
                let is_boundary = slot == used || model.iter().any(|temp| temp.live && temp.slot == slot);
                assert_eq!(buffer.rewind(slot as usize, site), is_boundary);
                for temp in model.iter_mut().filter(|temp| is_boundary && temp.live && temp.slot >= slot) {
                    (temp.live, temp.rewound_by) = (false, Some(site));
                }
            }
            TempStep::Snapshot => drop(buffer.snapshot()),
            TempStep::NextFrame => {
                let (log, values) = buffer.snapshot();
                assert_eq!(log.peak(), std::mem::take(&mut peak));
                assert_eq!(log.allocations, model.iter().filter(|temp| temp.frame == frame).count() as u64);
                history.close_frame(buffer.first_serial(), log, values);
                buffer.reset();
                for temp in model.iter_mut() {
                    temp.live = false;
                }
                frame = frame.next();
            }
        }
        for temp in &model {
            assert_eq!(buffer.slot_of(temp.serial), temp.live.then_some(temp.slot as usize));
            let value = if temp.live {
                buffer.peek(temp.slot as usize, temp.kind)
            } else {
                let origin = history.origin(temp.serial, &mut buffer).unwrap();
                let found = (origin.id.frame, origin.kind, origin.site, origin.slot, origin.rewound_by);
                assert_eq!(found, (temp.frame, temp.kind, temp.site, temp.slot, temp.rewound_by));
                origin.value
            };
            assert_eq!(value.unwrap().floats()[0], temp.first_float);
        }
    }
}

struct Numbered(usize);

impl Object for Numbered {
    const KIND: HandleKind = HandleKind::Unit;
}

/// `None` makes a handle; a number destroys one of the live ones.
fn check_handles(steps: Vec<Option<usize>>) {
    let (mut table, mut store, mut capture) = (HandleTable::new(1000), Store::default(), Capture::default());
    table.is_watched = true;
    let mut model: Vec<(Handle<Numbered>, Moment, Option<Moment>)> = Vec::new();
    let mut most_live = 0;
    for (number, step) in steps.into_iter().enumerate() {
        let now = Moment::new(Frame(number as u32), Site::of_line(number));
        let live: Vec<usize> = (0..model.len()).filter(|index| model[*index].2.is_none()).collect();
        match step.filter(|_| !live.is_empty()) {
            Some(choice) => {
                let (handle, _, ended) = &mut model[live[choice % live.len()]];
                store.remove(*handle);
                table.end(*handle, Ending::at(now));
                *ended = Some(now);
            }
            None => {
                let handle = table.make("thing".into(), Within::default(), now);
                store.insert(handle, Numbered(model.len()));
                model.push((handle, now, None));
                most_live = most_live.max(live.len() as u32 + 1);
            }
        }
        capture.apply(Batch { handles: table.take_changes(), ..Batch::default() });
        for (index, (handle, made, ended)) in model.iter().enumerate() {
            assert_eq!(table.live::<Numbered>(handle.id).map(|live| store[live].0), ended.is_none().then_some(index));
            let story =
                table.death(handle.id, now.frame).map(|fault| (fault.related[0].moment, fault.related[1].moment));
            assert_eq!(story, ended.map(|ended| (*made, ended)));
        }
    }
    let records: Vec<_> = capture.handles.made_by(Frame(u32::MAX - 1)).map(|(_, record)| record).collect();
    assert_eq!(records.len(), model.len());
    for (index, record) in records.iter().enumerate() {
        assert_eq!(record.ended.map(|ending| ending.moment), model[index].2);
        assert!(record.slot < most_live);
        assert_eq!(
            record.generation as usize,
            records[..index].iter().filter(|other| other.slot == record.slot).count()
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_temp_buffer_agrees_with_a_list(steps in prop::collection::vec(temp_step(), 0..150)) {
        check_temps(steps);
    }

    #[test]
    fn the_handle_table_agrees_with_a_list(steps in prop::collection::vec(any::<Option<usize>>(), 0..80)) {
        check_handles(steps);
    }
}
