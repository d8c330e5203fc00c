//! Acting on the game by hand, and what did not run.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::capture::Frame;

const GAME: &str = "W = Application.new_world()
Rats = { World.spawn_unit(W, 'rat'), World.spawn_unit(W, 'rat') }
function greet(name) print('hello ' .. name) end
function update()
  if Keyboard.pressed(Keyboard.button_id('space')) then print('jump') end
  print(Unit.alive(Rats[1]), Unit.alive(Rats[2]), World.num_units(W))
end";

impl Window {
    fn act(&mut self, verb: &str, field: &str, text: &str) {
        let printed = self.output().len();
        self.click(verb);
        self.enter(&format!("{field} field"), text);
        self.until(|run| run.session.capture.output.len() > printed);
    }

    fn games_output(&self) -> Vec<String> {
        self.output().into_iter().filter(|line| !line.starts_with(['>', 'e'])).map(str::to_owned).collect()
    }
}

#[test]
fn what_was_done_by_hand_plays_again_as_a_scenario() {
    let mut window = Window::on_script(GAME);
    window.until_paused();
    window.step_to(1);
    window.press(Key::A);
    window.act("Spawn a unit", "Resource", "cat \"Tom\\\" $");
    window.act("Tap a button", "Button", "spce");
    assert!(window.shows("did you mean Keyboard.space?"));
    window.act("Tap a button", "Button", "space");
    window.click("Close");
    window.step_to(2);
    window.click("Handles");
    window.harness.get_all_by_label("rat").last().unwrap().click();
    window.harness.run_steps(3);
    window.click("Destroy it");
    window.until(|run| run.session.capture.user_actions.len() == 3);
    window.press(Key::B);
    window.step_to(3);
    let by_hand = window.games_output();
    assert_eq!(by_hand, ["true\ttrue\t2", "jump", "true\ttrue\t3", "true\tfalse\t2"]);

    for (name, is_saved) in [("main.lua", false), ("again.lua", true)] {
        window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.enter("Save as", window.folder.path().join(name).to_str().unwrap());
        window.until(|run| run.notice.as_ref().is_some_and(|notice| notice.is_ok() == is_saved));
    }
    std::fs::write(window.folder.path().join("tenure.toml"), "scenario = 'again.lua'").unwrap();
    window.press_with(Modifiers::COMMAND, Key::R);
    window.until_paused();
    window.step_to(3);
    assert_eq!(window.games_output(), by_hand);
    assert!(window.run().session.capture.bookmarks.contains_key(&Frame(2)));
}

#[test]
fn the_functions_that_did_not_run_lead_to_their_code() {
    let mut window = Window::on_sample("Template project");
    window.click("1 of 4 functions ran (25%)");
    assert!(window.shows("ProjectFlowCallbacks.open_door, script/lua/project.lua:31 Flow callback"));
    window.click("Run to the next finding");
    window.until_paused_on_a_finding();
    window.press(Key::U);
    assert!(
        window.shows("3 of 4 functions ran") && !window.shows("open_door, script") && window.shows("through the door")
    );
    window.click_on("ProjectFlowCallbacks.ring_bell, ");
    assert!(window.shows("never ran: print(\"ding\")"));
}

#[test]
fn a_hook_is_fired_with_the_arguments_that_were_typed() {
    let mut window = Window::on_sample("A mod keeps a unit");
    window.step_to(2);
    window.click("AttackReportManager.add_attack_result");
    window.enter("attacked_unit argument", "spawn('rat')");
    window.until(|run| !run.session.capture.user_actions.is_empty());
    let capture = &window.run().session.capture;
    assert_eq!(
        capture.user_actions[0].1,
        "fire(\"AttackReportManager.add_attack_result\", { attacked_unit = spawn('rat') })"
    );
    for told in ["1 of 1 hook ran to the end", "attacked_unit = Unit \"rat\"", "self (made up) = ", "It ran to its end"]
    {
        assert!(window.shows(told), "{told}");
    }
}

#[test]
fn a_seed_from_the_command_line_gives_its_finding_in_the_window() {
    let mut window = Window::on_sample("Clean until stressed");
    window.click("Run");
    window.click_on("Run under stress…");
    window.click("Restart under stress");
    window.until_paused();
    window.press_with(Modifiers::SHIFT, Key::Space);
    window.until_paused_on_a_finding();
    assert!(window.shows("Stressed, seed 0") && window.shows("is still loading"));
}

#[test]
fn the_sandbox_is_lifted_only_through_its_prompt() {
    let mut window = Window::on_script("print(pcall(require, 'ffi') and 'out' or 'in')");
    window.until_paused();
    assert_eq!(window.output(), ["in"]);
    window.press(Key::N);
    window.click("Trust this project…");
    window.click("Trust it and restart");
    window.until_paused();
    assert!(window.output() == ["out"] && window.shows("No sandbox"));
}

#[test]
fn at_full_coverage_nothing_is_said_to_be_unchecked() {
    let mut window = Window::on_script("function init() end");
    window.until_paused();
    window.press(Key::U);
    assert!(window.shows("1 of 1 function ran (100%) by frame 0") && !window.shows("have not been checked"));
}
