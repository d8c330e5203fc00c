//! Drives the window as a user would, through its accessibility tree. No display is needed.

use std::time::{Duration, Instant};

use eframe::egui::{Key, Modifiers, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::app::{App, Preferences};
use super::inspector::Inspector;
use super::views::View;
use super::{samples, theme};
use crate::capture::Frame;
use crate::runner::{End, Status};

struct Window {
    harness: Harness<'static, Option<App>>,
    folder: tempfile::TempDir,
}

impl Window {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_context_setup(theme::install);
        let harness = builder.build_ui_state(
            move |ui, app: &mut Option<App>| {
                let app = app.get_or_insert_with(|| App::new(ui.ctx(), Preferences::default(), data.clone(), None));
                app.poll(ui.ctx());
                app.window_ui(ui);
            },
            None,
        );
        Self { harness, folder }
    }

    fn on_sample(title: &str) -> Self {
        let mut window = Self::new();
        window.click(title);
        window.until(|run| run.session.status == Status::Paused);
        window
    }

    fn type_path(&mut self, name: &str) {
        self.click("Path");
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.get_by_label("Path").type_text(&format!("\"{}\"", self.folder.path().join(name).display()));
        self.press(Key::Enter);
    }

    fn on_script(script: &str) -> Self {
        let mut window = Self::new();
        std::fs::write(window.folder.path().join("main.lua"), script).unwrap();
        window.type_path("main.lua");
        window
    }

    fn run(&self) -> &Inspector {
        self.harness.state().as_ref().unwrap().inspector.as_ref().unwrap()
    }

    /// The deadline only keeps a broken window from hanging the tests.
    fn until(&mut self, reached: impl Fn(&Inspector) -> bool) {
        let began = Instant::now();
        while !reached(self.run()) {
            assert!(began.elapsed() < Duration::from_secs(120), "still {:?}", self.run().session.status);
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
        self.harness.run_steps(2);
    }

    fn until_paused_on_a_finding(&mut self) {
        self.until(|run| matches!(run.session.status, Status::PausedOn(_)));
    }

    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next().unwrap().click();
        self.harness.run_steps(3);
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn output(&self) -> Vec<&str> {
        self.run().session.capture.output.iter().map(|line| line.text.as_str()).collect()
    }
}

#[test]
fn open_step_play_stop_on_a_finding_and_look_back() {
    let mut window = Window::on_sample("Stale vector");
    assert!(window.shows("What to look for") && window.shows("Temporaries: 1"));

    window.click("Step");
    window.until(|run| run.frame() == Frame(1));
    assert!(window.shows("Slots in frame 1"));

    window.press(Key::Space);
    window.until_paused_on_a_finding();
    assert_eq!(window.run().frame(), Frame(120));
    for part in [
        "Vector3 made in frame 119 was used in frame 120",
        "self.last = Unit.world_position(self.unit, 1)",
        "The temp buffer was reset",
        "local moved = now - self.last",
        "(4, 7.93333, 0)",
        "Temporaries: 430",
    ] {
        assert!(window.shows(part), "{part}");
    }

    window.click("frame 119");
    assert!(window.shows("Looking back") && window.shows("Slots in frame 119"));
    window.press_with(Modifiers::SHIFT, Key::ArrowLeft);
    window.press(Key::ArrowRight);
    assert_eq!((window.run().frame(), window.run().session.capture.last_frame()), (Frame(110), Frame(120)));
    window.press(Key::Home);
    assert!(window.shows("Temporaries: 1") && !window.shows("Temporaries: 430"));
    window.press(Key::End);
    assert!(!window.shows("Looking back") && window.shows("Temporaries: 430"));

    // A repeat does not pause it again, and nor does looking back.
    window.press(Key::Space);
    window.press(Key::Home);
    window.until(|run| run.session.capture.last_frame() > Frame(130));
    assert_eq!((window.run().frame(), &window.run().session.status), (Frame(0), &Status::Running));
}

#[test]
fn a_dead_unit_is_lit_among_the_handles_and_was_alive_a_frame_before() {
    let mut window = Window::on_sample("Dead unit");
    window.click("Run to the next finding");
    window.until_paused_on_a_finding();
    assert_eq!(window.run().views.current, View::Handles);
    assert!(window.harness.query_by_label("dead").is_some() && window.shows("another Unit, of frame 121"));
    window.press(Key::ArrowLeft);
    assert!(window.harness.query_by_label("dead").is_none());
}

#[test]
fn a_leak_is_selected_when_the_game_shuts_down() {
    let mut window = Window::on_sample("Leak");
    window.click("Run to the next finding");
    window.until(|run| run.session.status == Status::Ended(End::Complete));
    assert!(window.shows("Unit \"arrow\" was never destroyed"));
}

#[test]
fn every_sample_draws_every_view_in_both_themes() {
    for sample in samples::all() {
        let mut window = Window::on_sample(&sample.title);
        assert!(!sample.look_for.is_empty() && window.shows(&sample.look_for));
        window.press_with(Modifiers::SHIFT, Key::Space);
        window.until(|run| run.selection.is_some() || run.frame() > Frame(150));
        for view in View::ALL {
            window.press(view.key());
            assert_eq!(window.run().views.current, view);
            window.harness.ctx.set_theme([eframe::egui::Theme::Light, eframe::egui::Theme::Dark][view as usize % 2]);
        }
    }
}

#[test]
fn tables_filter_and_sort_and_their_lines_are_links() {
    let mut window = Window::on_script("print('pear')\nprint('apple')\nprint('plum')");
    window.until(|run| run.session.status == Status::Paused);
    window.click("Console");
    let order = |window: &Window| ["pear", "apple"].map(|text| window.harness.get_by_label(text).rect().top());
    assert!(order(&window).is_sorted());
    window.click("Text");
    assert!(!order(&window).is_sorted());

    window.press_with(Modifiers::COMMAND, Key::F);
    window.harness.get_by_role_and_label(Role::TextInput, "Filter").type_text("PLU");
    window.harness.run_steps(3);
    assert!(window.shows("plum") && !window.shows("pear"));
    window.click("main.lua:3");
    assert!(window.shows("print('pear')"));
}

#[test]
fn collect_now_dates_deaths_to_the_paused_frame() {
    let mut window = Window::on_script("for i = 1, 7 do Vector3Box() end");
    window.until(|run| run.session.status == Status::Paused);
    window.click("Userdata");
    assert!(window.shows("Live: 7"));
    window.click("Collect now");
    window.until(|run| !run.session.capture.userdata.collections.is_empty());
    assert!(window.shows("Live: 0") && window.run().session.capture.frames.len() == 1);
}

#[test]
fn the_script_gets_the_keyboard_when_it_is_handed_over() {
    let mut window = Window::on_script(
        "function update() if Keyboard.pressed(Keyboard.button_id('space')) then print('jump') end end",
    );
    window.until(|run| run.session.status == Status::Paused);
    window.press_with(Modifiers::COMMAND, Key::I);
    window.press(Key::Space);
    window.click("Step");
    window.until(|run| run.frame() == Frame(1));
    assert_eq!((window.output(), window.run().playing), (vec!["jump"], false));
}

#[test]
fn bad_projects_are_explained_and_can_be_tried_again() {
    let mut window = Window::new();
    window.type_path("game");
    window.until(|run| run.session.has_ended());
    assert!(window.shows("game: no such file or folder"));

    let game = window.folder.path().join("game");
    std::fs::create_dir(&game).unwrap();
    std::fs::write(game.join("main.lua"), "if then").unwrap();
    std::fs::write(game.join("settings.ini"), "boot_script = main").unwrap();
    window.click("Try again");
    window.until(|run| run.session.has_ended());
    assert!(window.shows("settings.ini:1:15") && window.shows("boot_script = main"));

    std::fs::remove_file(game.join("settings.ini")).unwrap();
    window.click("Try again");
    window.until(|run| run.session.has_ended());
    assert!(window.shows("unexpected symbol near 'then'"));

    std::fs::write(game.join("main.lua"), "print('mended')").unwrap();
    window.press_with(Modifiers::COMMAND, Key::R);
    window.until(|run| run.session.status == Status::Paused);
    assert_eq!(window.output(), ["mended"]);
    window.press_with(Modifiers::COMMAND, Key::W);
    assert!(window.shows("Recent") && window.shows("game"));
}

#[test]
fn an_endless_loop_can_be_stopped_from_the_window() {
    let mut window = Window::on_script("while true do end");
    window.until(|run| run.session.project.is_some());
    window.click("Run");
    window.harness.get_all_by_label_contains("Stop the script").next().unwrap().click();
    window.until(|run| run.session.has_ended());
    assert_eq!(
        (&window.run().session.status, window.run().session.capture.findings.len()),
        (&Status::Ended(End::Stopped), 0)
    );
}

#[test]
fn four_parameters_are_drawn_on_one_storage_and_the_array_on_two() {
    let window = Window::on_sample("Four parameter spellings");
    assert_eq!(window.run().views.current, View::Values);
    for name in ["Plain: const ref", "Const: const ref", "Ref: reference", "ConstRef: const ref", "Array: copy"] {
        assert!(window.shows(name), "{name}");
    }
    let boxes = |title| window.harness.get_all_by_label_contains(title).count();
    assert_eq!((boxes("FStats 0x"), boxes("TArray<int> 0x")), (1, 2));
}

#[test]
fn a_lost_write_leads_to_the_copy_and_to_the_elements_it_left_alone() {
    let mut window = Window::on_sample("Lost edit");
    window.click("Run to the next finding");
    window.until_paused_on_a_finding();
    assert!(window.run().frame() == Frame(40) && window.shows("(Name=\"potion\", Count=2)"));
    window.harness.get_by_label_contains("TArray<FItem> 0x").click();
    window.harness.run_steps(3);
    assert!(
        window.shows("Contents in frame 40") && window.harness.query_by_label("(Name=\"arrow\", Count=19)").is_some()
    );
    window.press(Key::Home);
    assert!(window.shows("Contents in frame 0") && !window.shows("Count=19"));
}

#[test]
fn a_stall_on_the_timeline_leads_to_its_line() {
    let mut window = Window::on_sample("Hitch");
    for _ in 0..8 {
        window.press_with(Modifiers::SHIFT, Key::ArrowRight);
    }
    window.until(|run| run.frame() == Frame(80));
    assert!(window.run().selection.is_none() && !window.shows("LoadSynchronous"));
    window.click("stalled 184 ms");
    assert!(window.run().frame() == Frame(70) && window.shows("boss.Mesh = mesh:LoadSynchronous()"));
    assert!(window.shows("Why it is in memory") && window.shows("Dragon.Mesh"));
    window.click("main.lua:12");
    assert!(window.shows("local function enter_async"));
}

#[test]
fn a_cached_output_is_named_as_the_holder_until_its_owner_dies() {
    let mut window = Window::on_sample("Cached output");
    window.click("Run to the next finding");
    window.until(|run| run.frame() > Frame(200));
    window.press(Key::Space);
    window.until(|run| run.session.status == Status::Paused);
    window.press(Key::Home);
    window.click("/Game/Intro/T_Splash");
    for (steps, expected) in
        [(10, "cached output of AsyncLoadAsset"), (6, "Nothing holds it"), (2, "freed since frame 180")]
    {
        assert!(!window.shows(expected), "{expected}");
        (0..steps).for_each(|_| window.press_with(Modifiers::SHIFT, Key::ArrowRight));
        assert!(window.shows(expected), "{expected}");
    }
}

#[test]
fn content_with_no_script_can_be_browsed_and_loaded() {
    let mut window = Window::new();
    let rocks: Vec<String> = (0..3000).map(|number| format!("\"/Game/Rock{number}\"")).collect();
    let described: String =
        rocks.iter().map(|rock| format!("{rock} = {{ type = \"StaticMesh\" bytes = 1000 }}\n")).collect();
    let map =
        format!("\"/Game/Cave\" = {{ type = \"World\" bytes = 9000000 hard = {{ Rocks = [{}] }} }}\n", rocks.join(" "));
    std::fs::write(window.folder.path().join("assets.sjson"), map + &described).unwrap();
    window.type_path("assets.sjson");
    window.until(|run| run.session.status == Status::Paused);

    window.click("/Game/Cave");
    assert!(window.shows("3,000 assets, 12 MB in all"));
    window.click("Size map");
    assert!(window.shows("Cave, 9 MB") && window.shows("all smaller ones"));
    window.click("Graph");
    assert!(window.harness.get_all_by_label_contains(", hard object .Rocks").count() < 20);
    window.click("Load this");
    window.until(|run| run.frame() > Frame(0) && run.session.status == Status::Paused);
    assert_eq!(window.run().session.capture.frames.last().unwrap().resident_bytes, 12_000_000);

    window.click("Graph");
    window.click("Rock1, hard object .Rocks");
    assert!(window.shows("Cave, hard object .Rocks") && window.shows("loaded from the window"));
}
