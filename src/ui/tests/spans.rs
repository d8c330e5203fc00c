//! Answers over many frames, the World, and two runs compared.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::capture::{Frame, Subject};
use crate::runner::Status;
use crate::ui::scene::Selection;

impl Window {
    /// The texts that follow this one, as the cells of its row do.
    fn after(&self, label: &str, count: usize) -> Vec<String> {
        let labels = self.labels();
        let place =
            labels.iter().position(|other| other == label).unwrap_or_else(|| panic!("no {label} in {labels:?}"));
        labels[place + 1..].iter().take(count).cloned().collect()
    }
}

#[test]
fn temporaries_are_counted_by_line_function_or_caller_over_a_span() {
    let mut window = Window::on_script(
        "local function make()\nlocal q = Quaternion(Vector3.up(), 1)\nlocal v = Vector3.zero()\nend\n\
         function update()\nmake()\nfor i = 1, 4 do make() end\nend",
    );
    window.until_paused();
    window.step_to(3);
    assert_eq!(window.after("local q = Quaternion(Vector3.up(), 1)", 3), ["Vector3, Quaternion", "10", "160 B"]);
    window.click("Span");
    window.click("in all so far");
    window.click("By function");
    assert!(window.after("make", 4).contains(&"45".to_owned()));
    window.click("By caller");
    window.until_it_shows("Called from");
    assert_eq!([window.after("main.lua:7", 2), window.after("main.lua:6", 2)], [["make", "36"], ["make", "9"]]);
}

#[test]
fn handles_are_grouped_by_resource_line_or_holder() {
    let mut window = Window::on_script(
        "W, Pets = Application.new_world(), {}\nfor i = 1, 5 do Pets[i] = W:spawn_unit(i < 3 and 'cat' or 'rat') end\nW:spawn_unit('rat')",
    );
    window.until_paused();
    window.click("Handles");
    window.click("By resource");
    assert_eq!([window.after("rat", 1), window.after("cat", 1)], [["4"], ["2"]]);
    window.click("By line");
    assert_eq!(window.after("W:spawn_unit('rat')", 1), ["1"]);
    window.click("By holder");
    window.until_it_shows("Nearest holder");
    assert_eq!([window.after("Pets[*]", 1), window.after("(no script holds them)", 1)], [["5"], ["1"]]);
}

#[test]
fn the_difference_has_lua_values_and_no_garbage() {
    let mut window = Window::on_script(
        "All = {}\nfunction update()\nfor i = 1, 7 do All[#All + 1] = { Vector3Box(), 'n' .. #All } end\n\
         for i = 1, 9 do Vector3Box() end\nAll[-#All] = function() return All end\nend",
    );
    window.until_paused();
    window.step_to(5);
    window.click("Heap");
    window.click("Difference");
    window.until_it_shows("Code or holder");
    let rows = |window: &Window, change| window.harness.query_all_by_label(change).count();
    assert_eq!((rows(&window, "+35"), rows(&window, "+5"), window.shows("main.lua:4")), (3, 1, false));
    window.click("Start here");
    window.until_it_shows("Nothing changed from frame 5 to 5");
    window.press(Key::ArrowLeft);
    window.press(Key::ArrowLeft);
    window.until_it_shows("+14");
}

#[test]
fn the_world_shows_a_held_dead_unit_where_it_last_was_and_a_click_selects_it() {
    let mut window = Window::on_script(
        "W, N = Application.new_world(), 0\nRat, Cat = W:spawn_unit('rat'), W:spawn_unit('cat', Vector3(-9, 4, 2))\n\
         function update() N = N + 1\nif N < 3 then Unit.set_local_position(Rat, 1, Vector3(N * 5, 0, 0)) end\n\
         if N == 3 then W:destroy_unit(Rat) end end",
    );
    window.until_paused();
    window.press(Key::W);
    window.step_to(4);
    assert!(window.shows("cat, alive, at -9, 4, 2"));
    window.click("rat, dead, held, at 10, 0, 0");
    assert!(
        matches!(window.run().selection, Some(Selection::Subject(Subject::Handle(_)))) && window.shows("destroyed")
    );
    window.press(Key::Home);
    window.press(Key::ArrowRight);
    assert!(window.shows("rat, alive, at 5, 0, 0"));
}

#[test]
fn a_restart_keeps_the_run_to_compare_with_and_plays_what_was_done_by_hand() {
    let script =
        "N = 0\nfunction update() N = N + 1\nif N == 3 and Asked then print(Last.x) end\nLast = Vector3.zero()\nend";
    let mut window = Window::on_script(script);
    window.until_paused();
    window.press(Key::C);
    assert!(window.shows("No earlier run"));
    window.enter("Prompt", "Asked = true");
    window.click("Run to the next finding");
    window.until_paused_on_a_finding();
    window.save_script(&window.folder.path().join("main.lua"), &script.replace("Vector3.zero()", "{ x = 'mended' }"));
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::R);
    window.until(|run| run.previous.is_some() && run.frame() == Frame(3) && run.session.status == Status::Paused);
    window.click("Compare");
    assert_eq!(window.output(), ["> Asked = true", "mended"]);
    assert!(window.shows("Findings: 2 gone.") && window.shows("Temporaries: 2 → 0"));
    window.click("Lines");
    assert_eq!(window.after("Last = Vector3.zero()", 1), ["−2"]);
}
