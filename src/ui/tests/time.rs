//! Looking back, marks, stops, reloads and saved runs.

use eframe::egui::{Key, Modifiers, Rect, pos2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{Window, label_of};
use crate::capture::Frame;
use crate::runner::{Status, Stop};

/// Charts span the whole run, so what their legends name is there from the start.
const BUSY: &str = "W, Units, Items, Box = Application.new_world(), {}, UE.TArray(0), Vector3Box()
Zoo = Application.resource_package('zoo')
ResourcePackage.load(Zoo)
local n = 0
function update()
  n = n + 1
  Units[n] = World.spawn_unit(W, 'rat')
  Unit.set_data(Units[n], 'born', n)
  if Units[n - 2] then World.destroy_unit(W, Units[n - 2]) end
  for i = 1, n do Box = Vector3Box(Vector3(i, n, 0)) end
  Items:Add(n)
  if n == 3 then ResourcePackage.unload(Zoo) end
  print('frame', n)
end";

impl Window {
    /// What each view of the recording says, alone in the middle of the window.
    fn views(&mut self) -> Vec<Vec<String>> {
        self.press(Key::M);
        let said = |(view, key): (&str, Key)| {
            self.press(key);
            let [first, last] =
                ["Temp buffer", &format!("Filter {view}")].map(|label| self.harness.get_by_label(label).rect());
            let middle = Rect::from_min_max(first.left_bottom(), pos2(last.right(), 780.0));
            let nodes = self.harness.query_all_by_label_contains("").filter(|node| node.accesskit_node().has_bounds());
            nodes.filter(|node| middle.contains(node.rect().center())).map(|node| label_of(&node)).collect()
        };
        let views = Self::view_keys().filter(|(view, _)| !["Variables", "Compare"].contains(view)).map(said).collect();
        self.press(Key::M);
        views
    }
}

#[test]
fn every_view_shows_a_past_frame_as_it_was_live() {
    let mut window = Window::on_script(BUSY);
    window.until_paused();
    window.click("Assets");
    window.click("List");
    let live = [0, 1, 4, 7].map(|frame| {
        window.step_to(frame);
        (frame, window.views())
    });
    assert!(live.windows(2).all(|pair| pair[0].1 != pair[1].1));
    window.step_to(65);
    window.press(Key::Home);
    for (frame, views) in live {
        window.step_to(frame);
        for (past, live) in window.views().iter().zip(&views) {
            assert_eq!(past, live, "frame {frame}");
        }
    }
}

#[test]
fn a_saved_run_opens_with_its_views_and_bookmarks() {
    let mut window = Window::on_script(BUSY);
    window.until_paused();
    window.step_to(4);
    window.press(Key::B);
    let live = window.views();
    window.step_to(7);
    window.press_with(Modifiers::COMMAND, Key::S);
    let path = window.folder.path().join("mý run");
    window.enter("Save as", path.to_str().unwrap());
    window.until(|run| run.notice.is_some());
    window.press_with(Modifiers::COMMAND, Key::W);
    std::fs::remove_file(window.folder.path().join("main.lua")).unwrap();

    window.type_path("mý run.tenure");
    window.until(|run| run.session.has_ended());
    assert_eq!(window.run().frame(), Frame(7));
    window.press(Key::PageUp);
    assert_eq!(window.run().frame(), Frame(4));
    // What commands a live run is gone.
    let is_command = |label: &String| {
        ["Breakpoint on", "Open in editor", "Collect now", "Prompt"].iter().any(|start| label.starts_with(start))
    };
    let read_only =
        |views: Vec<Vec<String>>| views.concat().into_iter().filter(|label| !is_command(label)).collect::<Vec<_>>();
    assert_eq!(read_only(window.views()), read_only(live));
}

#[test]
fn the_cursor_steps_between_the_selections_changes() {
    let mut window = Window::on_script(
        "W = Application.new_world() local n = 0\nfunction update() n = n + 1\n\
         if n == 2 then U = World.spawn_unit(W, 'rat') elseif n == 4 then Unit.set_data(U, 'hp', 1)\n\
         elseif n == 7 then World.destroy_unit(W, U) end end",
    );
    window.until_paused();
    window.step_to(2);
    window.click("Handles");
    window.click("rat");
    window.step_to(9);
    for (key, frame) in
        [(Key::ArrowLeft, 7), (Key::ArrowLeft, 4), (Key::ArrowLeft, 2), (Key::ArrowLeft, 2), (Key::ArrowRight, 4)]
    {
        window.press_with(Modifiers::ALT, key);
        assert_eq!(window.run().frame(), Frame(frame));
    }
}

#[test]
fn a_run_pauses_at_a_line_a_death_a_buffer_level_and_a_rule() {
    let mut window = Window::on_script(
        "W = Application.new_world() U = World.spawn_unit(W, 'rat') local n = 0\nfunction update() n = n + 1\n\
         if n == 3 or n == 5 then\nprint(n)\nend\nif n == 8 then World.destroy_unit(W, U) end\n\
         if n == 11 then for i = 1, 40000 do Vector3.zero() end end\nif n > 13 then pcall(Unit.name, U) end end",
    );
    window.until_paused();
    window.click("Handles");
    window.click("rat");
    // The holders move what is below them when they arrive.
    window.until(|run| run.session.answer.is_some());
    window.harness.get_by_label_contains("Pause when it").click_accesskit();
    window.harness.run_steps(2);
    window.click("Source");
    window.click("Breakpoint on line 4");
    window.press(Key::P);
    window.click("Add");
    window.click("dead-handle");
    window.click("Close");
    let stops = &window.run().stops;
    assert!(matches!(stops[..], [Stop::Death(_), Stop::Line(..), Stop::Buffer(_), Stop::Rule(_)]), "{stops:?}");
    for frame in [3, 5, 8, 11, 14, 15] {
        let before = window.run().frame();
        window.click("Run to the next finding");
        window.until(|run| run.session.capture.last_frame() > before && run.session.status != Status::Running);
        window.press(Key::End);
        assert_eq!(window.run().frame(), Frame(frame));
    }
}

#[test]
fn a_saved_script_runs_again_in_the_same_state() {
    let version = |word: &str| {
        format!(
            "W = W or Application.new_world()\nRat = World.spawn_unit(W, 'rat')\nN = N or 0\nfunction update() N = N + 1 print('{word}', N) end"
        )
    };
    let mut window = Window::on_script(&version("old"));
    window.until_paused();
    window.step_to(1);
    let path = window.folder.path().join("main.lua");
    window.save_script(&path, &version("new"));
    assert!(
        window.shows("main.lua reloaded") && window.shows("1 × Unit") && window.shows("No script holds it any more")
    );
    window.step_to(2);
    window.save_script(&path, "function update( print('broken') end");
    assert!(window.shows("main.lua not reloaded"));
    window.press(Key::End);
    window.step_to(3);
    assert_eq!(window.output(), ["old\t1", "new\t2", "new\t3"]);

    window.save_script(&path, "function broken(");
    window.harness.get_all_by_label("main.lua not reloaded").last().unwrap().click();
    window.harness.run_steps(3);
    assert!(window.shows("Syntax error in frame 3"));
    window.save_script(&path, &version("mended"));
    assert!(window.shows("was run again") && !window.shows("Syntax error in frame 3"));
}

#[test]
fn space_plays_a_saved_capture_up_to_its_error_and_it_says_what_needs_the_project() {
    let mut window = Window::on_sample("Kept across a rewind");
    window.click("Run to the next finding");
    window.until_paused_on_a_finding();
    // The first step only finishes the frame.
    window.press(Key::ArrowRight);
    window.until_paused();
    window.step_to(33);
    window.press_with(Modifiers::COMMAND, Key::S);
    window.enter("Save as", window.folder.path().join("run").to_str().unwrap());
    window.until(|run| run.notice.is_some());
    window.press_with(Modifiers::COMMAND, Key::W);
    window.type_path("run.tenure");
    window.until(|run| run.session.has_ended());
    for needs in ["Stepping and going back need the project", "Variables need the project", "kept it needs the project"]
    {
        assert!(window.shows(needs), "{needs}");
    }
    window.press(Key::Home);
    for frame in [30, 33] {
        window.press(Key::Space);
        window.until(|run| !run.playing);
        assert_eq!(window.run().frame(), Frame(frame));
    }
}

#[test]
fn a_forgotten_frame_says_so_in_every_view_and_the_later_ones_still_show() {
    let script = "W = Application.new_world()
        function update()
          for i = 1, 400 do World.destroy_unit(W, World.spawn_unit(W, 'rat', Vector3(i, 0, 0))) end
          print('tick')
        end";
    let mut window = Window::new();
    std::fs::write(window.folder.path().join("main.lua"), script).unwrap();
    std::fs::write(window.folder.path().join("tenure.toml"), "history = { budget_mib = 1, disk_mib = 1 }").unwrap();
    window.type_path("");
    window.press_with(Modifiers::SHIFT, Key::Space);
    window.until(|run| run.session.capture.remembered_from > Frame(1));
    window.press(Key::Space);
    window.until_paused();
    assert!(window.views().iter().flatten().all(|text| !text.contains("is forgotten")));
    window.press(Key::Home);
    let forgotten = window.views().into_iter().filter(|texts| texts.iter().any(|it| it == "Frame 0 is forgotten"));
    assert_eq!(forgotten.count(), Window::view_keys().count() - ["Variables", "Compare", "Source"].len());
}
