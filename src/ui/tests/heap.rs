//! Holders, the difference between frames, the Source view and the prompt.

use eframe::egui::{Key, Role};
use egui_kittest::kittest::Queryable;

use super::{Window, label_of};
use crate::capture::Frame;

#[test]
fn two_clicks_lead_from_a_finding_to_the_field_that_holds_it() {
    for (sample, finding, path, field) in [
        ("Stale vector", "Stale Vector3", ".last", "Held in last: stale Vector3"),
        ("Leak", "Leaked Unit", "Wall.stuck[1]", "Held in [1]: Unit \"arrow\""),
    ] {
        let mut window = Window::on_sample(sample);
        window.click("Run to the next finding");
        window.until(|run| run.selection.is_some());
        window.click_on(finding);
        window.until_it_shows("Go to kept");
        let link = window.harness.get_all_by_role(Role::Link).find(|link| label_of(link).ends_with(path));
        link.unwrap().click_accesskit();
        window.harness.run_steps(3);
        assert!(window.is_at_front("Heap") && window.shows(field), "{sample}");
    }
}

#[test]
fn live_holders_follow_the_script_and_say_so_when_looking_back() {
    let mut window = Window::on_script(
        "W = Application.new_world() Old = World.spawn_unit(W, 'rat')\nfunction update() New, Old = { Old }, nil end",
    );
    window.until_paused();
    window.click("Handles");
    window.click("rat");
    window.until(|run| run.session.answer.is_some());
    assert!(window.harness.query_by_label("Old").is_some());
    window.step_to(1);
    window.until(|run| run.session.answer.as_ref().is_some_and(|answer| answer.frame == Frame(1)));
    assert!(window.shows("New[1]") && !window.shows("orphaned"));
    window.step_to(3);
    window.until(|run| run.session.answer.as_ref().is_some_and(|answer| answer.frame == Frame(3)));
    assert!(window.shows("Nothing that a script can reach") && window.shows("orphaned"));
    window.press(Key::Home);
    assert!(window.shows("you are looking back"));
    window.click("Return to frame 0");
    window.until(|run| run.visit.as_ref().is_some_and(|visit| visit.session.answer.is_some()));
    assert!(window.harness.query_by_label("Old").is_some());
}

#[test]
fn the_source_counts_by_line_and_dims_what_never_ran() {
    let mut window = Window::on_script(
        "local n = 0\nfunction update()\nn = n + 1\nlocal v = Vector3.zero() * 2\nif n == 2 then\nBox = Vector3Box()\nend\nend",
    );
    window.until_paused();
    window.step_to(2);
    window.click("Source");
    assert!(window.shows("Line 4, 2 temps: local v") && window.shows("Line 6, 1 boxes: Box"));
    window.press(Key::ArrowLeft);
    assert!(window.shows("Line 4, 2 temps: local v") && window.shows("Line 6, never ran: Box"));
}

#[test]
fn the_prompt_reads_and_writes_the_paused_state() {
    let mut window = Window::on_script("local lives = 3\nfunction update() print(lives) end");
    window.until_paused();
    window.click("Console");
    for line in ["{ lives, at = Vector3(1, 2, 3) }", "lives = 9", "nothing.here"] {
        let printed = window.output().len();
        window.enter("Prompt", line);
        window.until(|run| run.session.capture.output.len() > printed);
    }
    window.click("Step a frame");
    window.until(|run| run.frame() == Frame(1));
    let output = window.output();
    assert_eq!((output[1], output[5]), ("{ 3, at = Vector3(1, 2, 3) }", "9"));
    assert!(
        output[4].contains("attempt to index global 'nothing'") && window.run().session.capture.findings.is_empty()
    );
}
