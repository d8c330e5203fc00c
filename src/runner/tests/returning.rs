//! Going back, by playing the run again.

use super::{Debugged, breakpoint};
use crate::capture::{FindingId, Frame, HandleId, Role, Subject};
use crate::runner::{Aim, Anchor, Command, Device, InputEvent, Position, StepKind};

pub const LOOP: &str = "local trail, frame = {}, 0
local function at(i) return Vector3(i, frame, 0) end
function update()
  frame = frame + 1
  for i = 1, 20 do
    local mark = Script.temp_byte_count()
    local spot = Vector3(i, 0, 0) + at(i)
    if frame >= 3 and i == 7 then
      trail.best = spot
    end
    if frame >= 3 and i > 11 then
      pcall(Vector3.length, trail.best)
    end
    Script.set_temp_byte_count(mark)
  end
end";

#[test]
pub(super) fn made_ended_and_any_use_are_visited_in_their_iterations() {
    let mut run = Debugged::start(LOOP, Vec::new());
    let Some(Subject::Temp(id)) = run.session.play(9).capture.findings[0].diagnosis.subject else { panic!() };
    run.session.play(2);
    let call_before = crate::capture::TempId { allocation: id.allocation - 1, ..id };
    for (frame, anchor, line, i) in [
        (3, Anchor::TempMade(id), 7, "7"),
        (3, Anchor::TempMade(call_before), 2, "7"),
        (3, Anchor::TempEnded(id), 14, "7"),
        (3, Anchor::Occurrence(FindingId(0), 1), 12, "12"),
        (4, Anchor::Occurrence(FindingId(0), 12), 12, "14"),
    ] {
        let mut visit = run.visit(Position::at(Frame(frame), anchor), Aim::At, None);
        assert_eq!((visit.session.line(), &*visit.session.value("i")), (line, i), "{anchor:?}");
        assert!(visit.parting.is_none() && !visit.has_missed());
    }
}

#[test]
pub(super) fn stepping_back_retraces_the_steps_forward() {
    let mut run = Debugged::start(LOOP, vec![breakpoint(6, "frame == 2", 4)]);
    let mut trail = vec![(run.session.play(9).line(), run.session.value("i"))];
    for _ in 0..7 {
        trail.push((run.session.steps(StepKind::Over, 1)[0], run.session.value("i")));
    }
    trail.pop();
    let mut position = run.session.present();
    while let Some(expected) = trail.pop() {
        let mut visit = run.visit(position, Aim::Before, None);
        assert_eq!((visit.session.line(), visit.session.value("i")), expected);
        position = visit.session.present();
    }
    assert_eq!(run.visit(Position::end_of(Frame(1)), Aim::Before, None).session.line(), 16);
}

#[test]
pub(super) fn a_handle_and_a_reference_are_visited_at_their_calls() {
    let script = "W, Units = Application.new_world(), {}
        for i = 1, 9 do Units[i] = World.spawn_unit(W, 'rat') end
        function update()
          for i = 1, 9 do World.destroy_unit(W, Units[i]) end
          Unit.name(Units[5])
        end";
    let mut run = Debugged::start(script, Vec::new());
    let diagnosis = run.session.play(1).capture.findings[0].diagnosis.clone();
    let Some(Subject::Handle(id @ HandleId(_))) = diagnosis.subject else { panic!() };
    let by_moment = |role| Position::of(diagnosis.related(role).unwrap().moment);
    for (position, line) in [
        (Position::at(Frame(0), Anchor::HandleMade(id)), 2),
        (Position::at(Frame(1), Anchor::HandleEnded(id)), 4),
        (by_moment(Role::Made), 2),
        (by_moment(Role::Ended), 4),
    ] {
        let mut visit = run.visit(position, Aim::At, None);
        assert_eq!((visit.session.line(), &*visit.session.value("i")), (line, "5"));
    }
}

#[test]
pub(super) fn input_prompt_lines_and_reloads_are_played_again() {
    let version = |step: u32| {
        format!(
            "Sum = Sum or 0\nfunction update()\nlocal step = {step}\n\
             if Keyboard.pressed(Keyboard.button_id('space')) then step = step + 1000 end\nSum = Sum + step\nprint(Sum)\nend"
        )
    };
    let mut run = Debugged::start(&version(1), vec![breakpoint(5, "Sum == 1", 0)]);
    run.session.play(5).prompt(0, "step = 20");
    run.session.play(0).prompt(0, "Sum = Sum + 300");
    run.session.send(Command::Input(InputEvent::Button {
        device: Device::Keyboard,
        name: "space".to_owned(),
        down: true,
    }));
    run.session.play(1);
    std::fs::write(run.folder.path().join("main.lua"), version(50_000)).unwrap();
    run.session.until(|session| !session.capture.reloads.is_empty());
    run.session.play(3);
    for (frame, sum) in [(1, "1"), (2, "321"), (3, "1322"), (5, "101322")] {
        let mut visit = run.visit(Position::end_of(Frame(frame)), Aim::At, None);
        assert_eq!((&*visit.session.value("Sum"), visit.parting), (sum, None));
    }
}

#[test]
pub(super) fn keys_that_are_objects_come_in_the_same_order_in_a_replay() {
    let script = "local set = { 'one', 'two' }
        local makers = { function() return {} end, function() return Vector3Box() end,
          function(i) return function() return i end end, function() return coroutine.create(print) end }
        for i = 1, 40 do set[makers[i % 4 + 1](i)] = i end
        function update()
          Order = ''
          for key, value in pairs(set) do
            Order = Order .. value .. ' '
            for other, number in next, set do if number == 3 then set[other] = nil end end
          end
          print(Order)
        end";
    let mut run = Debugged::start(script, Vec::new());
    let numbers: String = (1..=40).filter(|number| *number != 3).map(|number| format!("{number} ")).collect();
    assert_eq!(run.session.play(3).capture.output.range(0..1).next().unwrap().text, format!("one two {numbers}"));
    assert_eq!(run.visit(Position::end_of(Frame(2)), Aim::At, None).parting, None);
}

#[test]
pub(super) fn a_lines_own_call_is_not_taken_for_the_tail_call_before_it() {
    let script =
        "local function spot()\nreturn Vector3(1, 2, 3)\nend\nfunction update()\nBox = Vector3Box(spot())\nend";
    let mut run = Debugged::start(script, Vec::new());
    let made = Anchor::CallAt(run.session.play(3).capture.userdata.lines[0].site);
    assert_eq!(run.visit(Position::at(Frame(2), made), Aim::At, None).session.line(), 5);
}

#[test]
pub(super) fn a_replay_says_where_it_parts_from_the_recording() {
    // Nothing in the sandbox differs between runs but addresses.
    let script = "N = 0\nfunction update()\nN = N + 1\nprint({})\nif N == 3 then print(tonumber(string.format('%p', _G))) end\nend";
    let mut run = Debugged::start(script, Vec::new());
    run.session.play(6);
    let visit = run.visit(Position::end_of(Frame(5)), Aim::At, None);
    let parting = visit.parting.unwrap();
    assert_eq!((parting.frame, &*visit.session.capture.sources.label(parting.site)), (Frame(3), "main.lua:5"));
    assert!(run.visit(Position::at(Frame(2), Anchor::HandleMade(HandleId(0))), Aim::At, None).has_missed());
}

#[test]
pub(super) fn a_visit_that_plays_on_catches_up_with_its_recording() {
    let mut run = Debugged::start(LOOP, vec![breakpoint(9, "", 0)]);
    run.session.play(9);
    let mut visit = run.visit(Position::end_of(Frame(1)), Aim::At, None);
    visit.session.send(Command::PauseAt(Vec::new()));
    visit.session.play(50).until(|session| session.debugging.has_caught_up);
    assert_eq!((visit.session.line(), visit.session.capture.last_frame()), (9, Frame(3)));
}
