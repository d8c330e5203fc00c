//! Stopping inside a frame, and stepping.

use super::{Debugged, breakpoint};
use crate::capture::{End, Frame, Subject};
use crate::runner::{Command, Look, Status, StepKind, Stop};

const CALLS: &str = "local function inner(x)
  local y = x + 1
  return y
end
local function outer(n)
  local total = math.max(inner(n),
    inner(n + 1))
  if total > 100 then
    total = 0
  end
  for i = 1, 2 do
    total = total + i
  end
  Total = total
end
function update()
  outer(1)
  Done = true
end";

#[test]
pub(super) fn a_run_stands_at_the_faulty_use_with_its_locals() {
    let script = "function update()\nfor i = 1, 20 do\nif i == 7 then Kept = Vector3(i, 0, 0) end\n\
        if i == 12 then Script.set_temp_byte_count(0) end\nif i == 13 then print(Kept.x) end\nend\nend";
    let mut run = Debugged::start(script, Vec::new());
    assert_eq!((run.session.play(5).line(), run.session.value("i")), (5, "13".to_owned()));
    assert!(matches!(run.session.status, Status::PausedOn(_)) && !run.session.capture.findings[0].caught());
    let kept =
        run.session.look(Look { watches: vec!["Kept".to_owned()], ..Look::default() }).watches[0].clone().unwrap();
    assert!(kept.is_good == Some(false) && matches!(kept.subject, Some(Subject::Temp(_))));
    assert_eq!(run.session.play(2).capture.findings[0].repeats.uncaught, 3);
}

#[test]
pub(super) fn a_plain_lua_error_stands_before_it_unwinds() {
    let mut run = Debugged::start("function update()\nlocal near = 4\nreturn near.x\nend", Vec::new());
    assert_eq!((run.session.play(1).line(), run.session.prompt(0, "near * 2")), (3, "8".to_owned()));
}

#[test]
pub(super) fn steps_go_over_into_and_out() {
    let mut run = Debugged::start(CALLS, vec![breakpoint(17, "", 0)]);
    assert_eq!(run.session.play(9).line(), 17);
    assert_eq!(run.session.steps(StepKind::Into, 6), [6, 2, 3, 2, 3, 8]);
    assert_eq!(run.session.steps(StepKind::Over, 10), [11, 12, 11, 12, 11, 14, 15, 18, 19, 17]);
    assert_eq!(run.session.capture.last_frame(), Frame(2));
    assert_eq!(run.session.steps(StepKind::Into, 2), [6, 2]);
    assert_eq!(run.session.steps(StepKind::Out, 2), [8, 18]);
}

#[test]
pub(super) fn a_breakpoint_stops_before_its_line_once_for_each_pass() {
    // A function's header, a statement's second line, a loop's body and a function's end.
    for (line, expected) in [(1, [2, 2, 2]), (7, [6, 6, 6]), (12, [12, 12, 12]), (15, [15, 15, 15])] {
        let mut run = Debugged::start(CALLS, Vec::new());
        run.session.play(2).send(Command::PauseAt(vec![breakpoint(line, "", 0)]));
        assert_eq!([(); 3].map(|()| run.session.play(9).line()), expected);
        assert_eq!(run.session.capture.last_frame(), Frame(if [1, 12].contains(&line) { 4 } else { 5 }), "{line}");
    }
}

#[test]
pub(super) fn a_condition_and_a_count_choose_the_hit() {
    let script = "function update()\nfor i = 1, 20 do\nLast = i\nend\nend";
    for (condition, skips, expected) in [("i == 7", 0, "7"), ("", 11, "12"), ("i % 5 == 0", 2, "15"), ("i.x", 0, "1")] {
        let mut run = Debugged::start(script, vec![breakpoint(3, condition, skips)]);
        assert_eq!(run.session.play(1).value("i"), expected);
        assert_eq!(run.session.capture.output.len(), usize::from(condition == "i.x"));
    }
}

#[test]
pub(super) fn steps_and_breakpoints_go_through_coroutines() {
    let script = "local walk = coroutine.wrap(function(steps)
          steps = steps + 1
          coroutine.yield()
          steps = steps + 1
        end)
        N = 0
        function update()
          N = N + 1
          if N == 1 or N == 4 then walk(10) end
          Done = N
        end";
    let mut run = Debugged::start(script, vec![breakpoint(9, "N == 1", 0)]);
    assert_eq!(run.session.play(1).steps(StepKind::Into, 2), [2, 3]);
    let calls = run.session.debugging.standing.clone().unwrap().calls;
    assert_eq!(Vec::from_iter(calls.iter().map(|call| (call.line.number, call.thread))), [(3, 1), (9, 0)]);
    assert_eq!([run.session.prompt(0, "steps"), run.session.prompt(1, "steps")], ["11", "nil"]);
    assert_eq!((run.session.steps(StepKind::Over, 3), run.session.capture.last_frame()), (vec![4, 5, 10], Frame(4)));

    let mut run = Debugged::start(script, Vec::new());
    run.session.play(2).send(Command::PauseAt(vec![breakpoint(4, "", 0)]));
    assert_eq!((run.session.play(9).line(), run.session.capture.last_frame()), (4, Frame(4)));
}

#[test]
pub(super) fn the_prompt_changes_a_local_and_its_slips_are_no_findings() {
    let mut run = Debugged::start(CALLS, vec![breakpoint(14, "", 0)]);
    run.session.play(1).prompt(0, "total = 70");
    assert!(run.session.prompt(0, "Vector3.length(total)").starts_with("error: "));
    assert_eq!(run.session.play(0).prompt(0, "Total"), "70");
    assert!(run.session.capture.findings.is_empty());
}

#[test]
pub(super) fn trees_open_without_running_a_metamethod() {
    let script = "function update()
          local loud = setmetatable({ inner = { 5, 6 } }, { __index = print, __tostring = print, __len = print })
          Done = true
        end";
    let mut run = Debugged::start(script, vec![breakpoint(3, "", 0)]);
    let opened = (1..=3).map(|depth| ["Locals", "loud", "inner"][..depth].iter().map(ToString::to_string).collect());
    let (watches, typed) = (vec!["loud.missing".to_owned()], Some("print(loud.in".to_owned()));
    let sight = run.session.play(1).look(Look { opened: opened.collect(), watches, typed, ..Look::default() });
    let inner = &sight.scopes[0].children[0].children[0];
    assert_eq!((&*inner.value, &*inner.children[1].name, &*inner.children[1].value), ("{ 5, 6 }", "[2]", "6"));
    assert!(sight.watches == [None] && sight.completions == ["inner"]);
    assert!(run.session.play(0).capture.output.is_empty());
}

#[test]
pub(super) fn a_pause_is_no_overrun_and_an_endless_prompt_line_is_one() {
    let mut run = Debugged::with_settings(CALLS, vec![breakpoint(14, "", 0)], &["limits.frame_seconds=0.3"]);
    run.session.play(1);
    assert!(!run.session.wait(std::time::Duration::from_millis(3500)));
    assert!(run.session.play(1).capture.findings.is_empty() && run.session.line() == 14);
    run.session.prompt(0, "while true do end");
    run.session.send(Command::Finish);
    run.session.until(|session| session.has_ended());
    assert!(run.session.status == Status::Ended(End::Cut) && !run.session.is_lost);
}

#[test]
pub(super) fn a_death_and_a_level_of_the_buffer_stop_at_their_calls() {
    let script = "W = Application.new_world() U = World.spawn_unit(W, 'rat')
        function update()
          for i = 1, 9 do local v = Vector3.zero() end
          if U then World.destroy_unit(W, U) U = nil end
        end";
    let mut run = Debugged::start(script, Vec::new());
    run.session.send(Command::PauseAt(vec![Stop::Buffer(64), Stop::Death(crate::capture::HandleId(1))]));
    assert_eq!(run.session.play(5).value("i"), "4");
    assert_eq!((run.session.play(5).line(), run.session.play(5).capture.last_frame()), (4, Frame(6)));
}

#[test]
pub(super) fn a_fix_rewinds_the_buffer_as_the_script_does() {
    for spelling in ["temp_count", "temp_byte_count"] {
        for mistake in ["print(v.x)", "Script.set_SPELLING(99)", "while true do Vector3.zero() end"] {
            let script =
                format!("local mark = Script.SPELLING() local v = Vector3.zero() Script.set_SPELLING(mark) {mistake}");
            let run = Debugged::start(&script.replace("SPELLING", spelling), Vec::new());
            let example = run.session.capture.findings[0].diagnosis.example.clone().unwrap();
            assert!(example.contains(&format!("set_{spelling}(mark)")), "{example}");
        }
    }
}
