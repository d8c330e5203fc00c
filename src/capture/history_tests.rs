//! A capture under a small budget answers as one with no limit does, for every frame that it claims to remember.

use super::{
    AssetChange, AssetChanges, AssetEvent, AssetId, AssetOrigin, AssetRecord, Batch, Birth, Budget, Capture, Ending,
    Frame, HandleChanges, HandleId, LoadState, Moment, Reach, ReadSpeed, Site, SizeSource,
};

fn capture(bytes: usize, disk_bytes: Option<u64>) -> Capture {
    let mut capture = Capture::default();
    capture.budget = Budget { bytes, disk_bytes, ..Budget::default() };
    capture
}

/// Most handles end at once, some after a while and some never. A few are found dead and held.
fn play_handles(captures: &mut [Capture], frames: u32, mut after_frame: impl FnMut(&mut [Capture], Frame)) {
    let (mut random, mut lasting, mut count) = (fastrand::Rng::with_seed(4), Vec::new(), 0);
    for frame in (0..frames).map(Frame) {
        let (now, made) = (Moment::new(frame, Site::ENGINE), random.u64(100..200));
        let mut ended = Vec::from_iter((count..count + made).map(HandleId));
        count += made;
        lasting.extend(ended.extract_if(.., |_| random.u8(..100) == 0));
        ended.extend(lasting.extract_if(.., |_| random.u8(..100) == 0));
        let found = ended.last().map(|id| vec![(*id, Some(Reach::HeldDead))]).filter(|_| random.u8(..20) == 0);
        for capture in &mut *captures {
            let handles = HandleChanges {
                made: (0..made).map(|_| Birth { made: now, ..Birth::default() }).collect(),
                resources: vec!["".into()],
                ended: ended.iter().map(|id| (*id, Ending::at(now))).collect(),
                reach: found.clone(),
                ..HandleChanges::default()
            };
            capture.apply(Batch { frame, handles, ..Batch::default() });
        }
        after_frame(captures, frame);
    }
}

fn present(capture: &Capture, frame: Frame) -> Vec<HandleId> {
    capture.handles.present_among(0..capture.handles.count_by(frame), frame).map(|(id, _)| id).collect()
}

#[test]
fn the_handles_of_every_remembered_frame_are_all_there() {
    for disk_bytes in [None, Some(400_000)] {
        let (mut captures, mut random) =
            ([capture(300_000, disk_bytes), capture(1 << 30, None)], fastrand::Rng::with_seed(1));
        play_handles(&mut captures, 400, |captures, now| {
            let [small, whole] = captures else { unreachable!() };
            for frame in [small.remembered_from, Frame(random.u32(small.remembered_from.0..=now.0))] {
                if now.0 % 25 == 0 {
                    let expected = whole.handles.made_by(frame).filter(|(_, record)| record.is_present_at(frame));
                    assert_eq!(present(small, frame), Vec::from_iter(expected.map(|(id, _)| id)), "{frame} at {now}");
                }
            }
        });
        assert_eq!(captures[0].remembered_from > Frame(100), disk_bytes.is_some());
        assert!(captures[0].disk.bytes() <= disk_bytes.unwrap_or(u64::MAX));
    }
}

#[test]
fn listing_the_living_brings_no_old_page_back() {
    let mut captures = [capture(300_000, None)];
    play_handles(&mut captures, 400, |_, _| ());
    let resident_bytes = |capture: &mut Capture| capture.handles.pages().map(|it| it.resident_bytes()).sum::<usize>();
    let before = resident_bytes(&mut captures[0]);
    assert!(present(&captures[0], Frame(399)).len() > 100);
    assert!(resident_bytes(&mut captures[0]) < before + 200_000);
}

#[test]
fn old_loads_are_forgotten_and_each_asset_keeps_its_state() {
    let (mut capture, [kept, cycled]) = (capture(200_000, Some(1 << 30)), [0, 1].map(AssetId));
    for frame in (0..1000).map(Frame) {
        let moment = Moment::new(frame, Site::ENGINE);
        let event =
            |asset, state| AssetEvent { asset, change: AssetChange::Became(state), time: frame.0.into(), moment };
        let load =
            |asset| [LoadState::Queued, LoadState::Loading, LoadState::Resident].map(|state| event(asset, state));
        let mut assets =
            AssetChanges { speed: Some(ReadSpeed { latency_ms: 2.0, bytes_per_ms: 1.0 }), ..Default::default() };
        if frame == Frame(0) {
            assets.defined = vec![AssetRecord::new(AssetOrigin::Unreal, "", "", 1, SizeSource::OnDisk); 2];
            assets.events.extend(load(kept));
        }
        assets.events.extend(load(cycled).into_iter().chain([event(cycled, LoadState::Freed)]));
        capture.apply(Batch { frame, assets, ..Batch::default() });
    }
    let assets = &capture.assets;
    assert!(assets.remembered_from > Frame(900) && assets.events(cycled).len() < 400);
    assert_eq!(assets.state_at(kept, Frame(999)), Some((LoadState::Resident, Frame(0))));
    assert_eq!(assets.load_time(cycled, assets.remembered_from).unwrap().reading_ms.round(), 3.0);
}
