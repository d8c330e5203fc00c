//! Opening, running and looking around.

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{Window, label_of};
use crate::capture::{End, Frame};
use crate::fuzz::{damaged_capture, recorded_entries, seeds};
use crate::runner::Status;
use crate::ui::samples;

#[test]
fn open_step_play_stop_on_a_finding_and_look_back() {
    let mut window = Window::on_sample("Stale vector");
    assert!(window.shows("What to look for") && window.shows("Temporaries: 1"));

    window.click("Step a frame");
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
        "Inside frame 120",
    ] {
        assert!(window.shows(part), "{part}");
    }

    window.press(Key::ArrowRight);
    window.until_paused();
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
    assert!(window.is_at_front("Handles"));
    assert!(window.harness.query_by_label("dead, held").is_some() && window.shows("another Unit, of frame 121"));
    window.press(Key::ArrowLeft);
    assert!(window.harness.query_by_label("dead, held").is_none());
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
        window.until(|run| run.selection.is_some() || run.session.has_ended() || run.frame() > Frame(200));
        for (place, (view, key)) in Window::view_keys().enumerate() {
            window.press(key);
            assert!(window.is_at_front(view));
            window.harness.ctx.set_theme([eframe::egui::Theme::Light, eframe::egui::Theme::Dark][place % 2]);
        }
    }
}

#[test]
fn tables_filter_and_sort_and_their_lines_are_links() {
    let mut window = Window::on_script("print('pear')\nprint('apple')\nprint('plum')");
    window.until_paused();
    window.click("Console");
    let order = |window: &Window| ["pear", "apple"].map(|text| window.harness.get_by_label(text).rect().top());
    assert!(order(&window).is_sorted());
    window.click("Text");
    assert!(!order(&window).is_sorted());

    window.press_with(Modifiers::COMMAND, Key::F);
    window.harness.get_by_role_and_label(Role::TextInput, "Filter").type_text("PLU");
    window.harness.run_steps(3);
    assert!(["plum", "pear"].map(|text| window.harness.query_by_label(text).is_some()) == [true, false]);
    window.click("main.lua:3");
    assert!(window.shows("print('pear')"));
}

#[test]
fn collect_now_dates_deaths_to_the_paused_frame() {
    let mut window = Window::on_script("for i = 1, 7 do Vector3Box() end");
    window.until_paused();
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
    window.until_paused();
    window.press_with(Modifiers::COMMAND, Key::I);
    window.press(Key::Space);
    window.click("Step a frame");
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
    window.until_paused();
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
fn a_damaged_capture_draws_in_every_view() {
    let mut window = Window::new();
    let originals = recorded_entries(window.folder.path());
    for (seed, mut random) in seeds(8) {
        println!("seed {seed}");
        let damaged = damaged_capture(random.choice(&originals).unwrap(), &mut random);
        std::fs::write(window.folder.path().join("a.tenure"), damaged).unwrap();
        window.type_path("a.tenure");
        window.until(|run| run.session.has_ended());
        for (_, view) in Window::view_keys() {
            for key in [view, Key::N, Key::ArrowRight] {
                window.harness.key_press(key);
            }
            window.harness.run_steps(1);
        }
        assert!(!matches!(window.run().session.status, Status::Ended(End::Crashed(_))));
        window.press_with(Modifiers::COMMAND, Key::W);
    }
}

#[test]
fn the_keyboard_alone_opens_a_sample_and_reaches_its_rows() {
    let mut window = Window::new();
    let pick = |window: &mut Window, typed: &str| {
        window.press_with(Modifiers::COMMAND, Key::K);
        window.harness.get_by_label("Search the commands").type_text(typed);
        window.harness.run_steps(2);
        window.press(Key::Enter);
    };
    pick(&mut window, "unit mod sample");
    window.until_paused();
    pick(&mut window, "run to the next");
    window.until_paused_on_a_finding();
    window.click("Hooks");
    window.press(Key::ArrowDown);
    window.press(Key::ArrowDown);
    assert!(window.shows("Fire it"));
    pick(&mut window, "dead-handle");
    assert!(window.shows("Step that led to it"));
}

#[test]
fn a_click_on_what_the_search_found_plays_its_run() {
    let mut window = Window::on_sample("A bug that only the search finds");
    window.until_it_shows("· other run");
    assert!(window.shows("Runs searched") && window.shows("In all runs"));
    window.click_on("· other run");
    window.until(|run| run.visit.is_some());
    assert!(window.shows("Steps that led to it") && window.shows("12 seconds pass"));
    assert!(window.shows("You are here") && window.shows("stands here") && !window.shows("parted"));
    assert!(!window.run().session.launch.tape.is_tour() && !window.shows("· other run"));
}

#[test]
fn a_checkout_of_the_game_is_not_watched_for_changes() {
    let mut window = Window::new();
    for (path, text) in [
        ("M/M.mod", "return { run = function() new_mod('M', { mod_script = 'M/m' }) end }"),
        ("M/m.lua", "print(require('scripts/size'))"),
        ("M/game/scripts/size.lua", "return 7"),
        ("M/tenure.toml", "mods.game_scripts = 'game'"),
    ] {
        let path = window.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    window.type_path("M");
    window.until_paused();
    let session = &window.run().session;
    assert_eq!(session.capture.output[0].text, "7");
    assert!(session.troubles.is_empty(), "{:?}", session.troubles);
}

#[test]
fn letters_typed_in_the_same_instant_as_the_palettes_key_go_to_it() {
    let mut window = Window::on_sample("Stale vector");
    let key = |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let mut events = vec![key(Key::K, Modifiers::COMMAND)];
    for letter in "compare".chars().map(String::from) {
        events.extend([key(Key::from_name(&letter).unwrap(), Modifiers::NONE), Event::Text(letter)]);
    }
    events.push(key(Key::Enter, Modifiers::NONE));
    window.press(Key::Num2);
    window.harness.input_mut().events.extend(events);
    window.harness.run_steps(8);
    assert!(window.is_at_front("Compare") && !window.shows("Act on the game") && !window.shows("Your editor"));
}

#[test]
fn a_mod_pauses_when_its_tour_is_over() {
    let mut window = Window::on_sample("A mod leaks a package");
    window.click("Run to the next finding");
    window.until(|run| run.session.status == Status::Toured);
    assert!(window.run().frame() == Frame(300) && !window.run().playing && window.shows("The tour is over"));
}

#[test]
fn a_leak_of_many_lists_them_all_and_a_dead_key_is_told_in_order() {
    let mut window = Window::on_script(
        "W, Seen, N = Application.new_world(), {}, 0\nfunction update() N = N + 1\n\
         if N <= 11 then Seen[N] = World.spawn_unit(W, 'arrow') end\nif N == 2 then Rat = World.spawn_unit(W, 'rat') Seen[Rat] = true end\n\
         if N == 5 then World.destroy_unit(W, Rat) end end",
    );
    window.until_paused();
    window.step_to(12);
    window.click_on("Dead Unit in a table, main.lua:4 · frame 8");
    window.until_it_shows("Go to kept");
    let top = |window: &Window, label| window.harness.get_all_by_label(label).next().unwrap().rect().top();
    assert!(["Go to made", "Go to kept", "Go to ended", "Go to found"].map(|label| top(&window, label)).is_sorted());
    assert!(window.run().frame() == Frame(8) && window.shows("dead, held"));

    window.click("Shut down and check for leaks");
    window.until(|run| run.session.has_ended());
    let units = window.harness.get_all_by_role(Role::Link).filter(|link| label_of(link).ends_with(" arrow"));
    assert_eq!((units.count(), window.shows("All 11 from this line")), (11, true));
}

#[test]
fn a_ue4ss_mod_and_an_unlua_module_open_on_their_hooks_and_go_back_to_a_finding() {
    for (sample, used) in
        [("A UE4SS mod outlives a map", "main.lua:20"), ("An UnLua module keeps what it was lent", "BP_Turret.lua:23")]
    {
        let mut window = Window::on_sample(sample);
        assert!(window.is_at_front("Hooks"));
        window.until_it_shows(&format!("{used} · later"));
        window.click_on(&format!("{used} · later"));
        window.until_it_shows("You are here");
        assert!(window.is_at_front("Handles") && window.shows("dead, held"));
    }
}
