//! Standing inside a frame, and going back.

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::capture::{Frame, Subject};
use crate::runner::Status;
use crate::ui::scene::Selection;

impl Window {
    fn at_the_stale_use() -> Self {
        let mut window = Self::on_sample("Kept across a rewind");
        window.click("Run to the next finding");
        window.until_it_stands_on(25);
        window.until_it_shows("Go to kept");
        window
    }

    fn until_i_is(&mut self, i: u32) {
        self.until(|run| run.travel.is_none());
        let label = format!("i = {i}");
        self.until_it_shows(&label);
        assert!(self.harness.query_by_label(&label).is_some());
    }
}

#[test]
fn the_loop_is_solved_by_clicking_alone() {
    let mut window = Window::at_the_stale_use();
    window.until_i_is(12);
    window.click_on("nearest = { spot");
    window.until_it_shows("spot = stale Vector3, stale");

    window.click("Go to made");
    window.until_it_stands_on(12);
    window.until_i_is(7);
    assert!(window.shows("Temporaries: 8") && window.shows("in a replay"));
    window.click("Go to kept");
    window.until_it_stands_on(22);
    window.until_it_shows("spot = Vector3(10, 7, 0), good");
    window.click("Go to ended");
    window.until_it_stands_on(28);
    window.until_it_shows("spot = stale Vector3, stale");
    window.until_i_is(7);
    window.click("Step back a line");
    window.until_it_stands_on(24);
    window.click("Go to used");
    window.until_i_is(12);
    assert!(window.run().visit.is_none() && window.run().session.capture.findings[0].repeats.count == 1);
}

#[test]
fn a_temporary_among_the_variables_selects_and_the_stack_chooses_the_call() {
    let mut window = Window::at_the_stale_use();
    window.click_on("origin = Vector3(0, 0, 0), good");
    assert!(matches!(window.run().selection, Some(Selection::Subject(Subject::Temp(id))) if id.allocation == 0));
    window.click_on("Call of update");
    window.until_it_shows("frame = 30");
    assert!(window.shows("Line 35, 1 temps, stands here") && !window.shows("i = 12"));
}

#[test]
fn a_breakpoint_with_a_condition_stops_in_its_pass_and_the_keys_step() {
    let mut window = Window::on_sample("Kept across a rewind");
    window.harness.get_by_label("Breakpoint on line 19").scroll_to_me();
    window.harness.run_steps(30);
    window.harness.get_by_label("Breakpoint on line 19").click_secondary();
    window.harness.run_steps(3);
    window.enter("Condition", "frame == 2 and i == 7");
    window.press(Key::F5);
    window.until_it_stands_on(19);
    window.until_i_is(7);
    assert!(window.shows("1 hit, if frame == 2") && window.run().frame() == Frame(2));
    for (modifiers, key, line) in [
        (Modifiers::NONE, Key::F11, 11),
        (Modifiers::NONE, Key::F10, 12),
        (Modifiers::SHIFT, Key::F11, 20),
        (Modifiers::SHIFT, Key::F10, 19),
        (Modifiers::SHIFT, Key::F10, 18),
    ] {
        window.press_with(modifiers, key);
        window.until_it_stands_on(line);
    }
    window.press(Key::F9);
    assert_eq!(window.run().stops.len(), 2);
    window.press(Key::F9);
    // It plays through its own breakpoint, and then to where the recording stands.
    for line in [19, 20] {
        window.press(Key::F5);
        window.until_it_stands_on(line);
    }
    assert!(window.run().visit.is_none());
}

#[test]
fn watches_the_pointer_and_the_prompt_see_the_call() {
    let mut window = Window::at_the_stale_use();
    window.enter("New watch", "i * 2");
    window.enter("New watch", "nearest.spot");
    window.until_it_shows("i * 2 = 24");
    assert!(window.shows("nearest.spot = stale Vector3, stale"));
    window.click("Go to kept");
    window.until_it_shows("i * 2 = 14");
    window.click("Remove i * 2");
    window.until(|run| run.shown().debugging.sight.look.watches == ["nearest.spot"]);
    assert!(!window.shows("i * 2"));

    let line = window.harness.get_by_label_contains("Line 21").rect();
    window.harness.hover_at(line.left_center() + vec2(160.0, 0.0));
    window.until(|run| run.shown().debugging.sight.hovered.as_ref().is_some_and(|it| it.name == "distance"));

    window.click("Prompt");
    window.harness.get_by_label("Prompt").type_text("{ { ori");
    window.harness.run_steps(2);
    window.press(Key::Tab);
    window.until(|run| run.shown().debugging.sight.completions == ["origin"]);
    window.harness.get_by_label("Prompt").type_text(", i } }");
    window.press(Key::Enter);
    window.until_it_shows("[1] = { Vector3(0, 0, 0), 7 }");
    window.click_on("[1] = { Vector3(0, 0, 0), 7 }");
    window.until_it_shows("[2] = 7");
    assert!(window.output().is_empty(), "a replay's prompt is its own");
}

#[test]
fn any_occurrence_is_visited_and_any_frame_is_typed() {
    let mut window = Window::at_the_stale_use();
    let type_frame = |window: &mut Window, frame: &str| {
        window.harness.get_by_role_and_label(eframe::egui::Role::SpinButton, "frame").click();
        window.harness.run_steps(2);
        window.harness.event(eframe::egui::Event::Text(frame.to_owned()));
        window.press(Key::Enter);
    };
    type_frame(&mut window, "36");
    window.until(|run| run.frame() == Frame(36) && run.session.status == Status::Paused);
    window.click("Next occurrence");
    window.click("Go to this occurrence");
    window.until_it_stands_on(25);
    window.until_it_shows("spot = Vector3(32, 12, 0)");
    assert!(window.run().frame() == Frame(32) && window.run().session.capture.last_frame() == Frame(36));

    type_frame(&mut window, "11");
    window.until_it_shows("frame = 11");
    window.click("Back to the present");
    window.until_it_shows("frame = 36");
}

#[test]
fn a_long_return_can_be_cancelled_and_a_parting_is_told() {
    let mut window = Window::on_script(
        "N = 0\nfunction update() N = N + 1\nif N == 2 then print(tonumber(string.format('%p', _G))) end\n\
         while N == 4 and io.open('gone.txt') do end end",
    );
    window.until_paused();
    window.step_to(6);
    window.press(Key::ArrowLeft);
    window.click("Return to frame 5");
    window.until_it_shows("It parted from the recording in frame 2, at main.lua:3: it printed something else");

    // The recording found no such file, so the replay has no reading of it to go by.
    std::fs::write(window.folder.path().join("gone.txt"), "").unwrap();
    window.press(Key::End);
    window.press(Key::ArrowLeft);
    window.click("Return to frame 5");
    window.until(|run| run.travel.as_ref().is_some_and(|travel| travel.progress() > 0.5));
    assert!(window.shows("Returning to frame 5"));
    window.click("Cancel");
    assert!(window.run().travel.is_none() && window.run().frame() == Frame(5));
}

#[test]
fn a_step_goes_into_a_mods_hook() {
    let mut window = Window::on_sample("A mod keeps a unit");
    window.step_to(2);
    window.press(Key::F11);
    window.until(|run| run.session.debugging.standing.is_some());
    let in_hook = |window: &Window| {
        let (capture, standing) = (&window.run().session.capture, window.run().session.debugging.standing.clone());
        let hook = capture.mods.hooks.iter().find(|hook| hook.name.ends_with("add_attack_result")).unwrap();
        let (first, line) = (capture.sources.line(hook.site).unwrap(), standing.unwrap().calls[0].line);
        line.file == first.file && line.number == first.number + 1
    };
    for _ in 0..60 {
        if in_hook(&window) {
            return window.until_it_shows("attacked_unit = Unit");
        }
        window.press(Key::F10);
        window.until(|run| !run.playing);
    }
    panic!("no step came to the hook");
}
