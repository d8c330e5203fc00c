//! The Values and Assets views.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::capture::Frame;
use crate::runner::Status;

#[test]
fn four_parameters_are_drawn_on_one_storage_and_the_array_on_two() {
    let mut window = Window::on_sample("Four parameter spellings");
    window.press(Key::M);
    assert!(window.is_at_front("Values"));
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
    assert!(window.run().selection.is_none() && !window.shows("Why it is in memory"));
    window.click("stalled 184 ms");
    assert!(window.run().frame() == Frame(70) && window.shows("boss.Mesh = mesh:LoadSynchronous()"));
    assert!(window.shows("Why it is in memory") && window.shows("Dragon.Mesh"));
    window.click("main.lua:12");
    assert!(window.shows("local function enter_async"));
}

#[test]
fn stalls_that_touch_on_the_timeline_are_one_bar_with_their_sum() {
    let mut window = Window::on_script(
        "function update() local zoo = Application.resource_package('zoo')
           ResourcePackage.load(zoo) ResourcePackage.flush(zoo) Application.release_resource_package(zoo) end",
    );
    window.step_to(4);
    window.press(Key::Num4);
    assert!(!window.shows("stalled 500 ms"));
    window.click("4 stalls, 2,000 ms");
    assert_eq!(window.run().frame(), Frame(1));
}

#[test]
fn a_cached_output_is_named_as_the_holder_until_its_owner_dies() {
    let mut window = Window::on_sample("Cached output");
    window.click("Run to the next finding");
    window.until(|run| run.frame() > Frame(200));
    window.press(Key::Space);
    window.until_paused();
    window.press(Key::Home);
    window.click("/Game/Intro/T_Splash");
    for (steps, expected) in
        [(10, "cached output of AsyncLoadAsset"), (6, "Nothing holds it"), (2, "freed since frame 180")]
    {
        assert!(!window.shows(expected), "{expected}");
        for _ in 0..steps {
            window.press_with(Modifiers::SHIFT, Key::ArrowRight);
        }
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
    window.until_paused();

    window.click("/Game/Cave");
    window.until_it_shows("3,001 assets, 12 MB on disk");
    window.click("Size map");
    window.until_it_shows("Cave itself, 9 MB");
    assert!(window.shows("Cave, 12 MB") && window.shows("all smaller ones"));
    window.click("Graph");
    assert!(window.harness.get_all_by_label_contains(", hard object .Rocks").count() < 20);
    window.click("Load this");
    window.until(|run| run.frame() > Frame(0) && run.session.status == Status::Paused);
    assert_eq!(window.run().session.capture.frames.of(window.run().frame()).totals.resident_bytes, 12_000_000);

    window.click("Graph");
    window.until_it_shows("Rock1, costs 1 kB");
    window.click("Rock1, costs 1 kB, hard object .Rocks");
    assert!(window.shows("Cave, hard object .Rocks") && window.shows("loaded from the window"));
    window.until_it_shows("Cave.Rocks");
    assert!(!window.shows("under way"));
}

fn window_on_content(sjson: &str) -> Window {
    let mut window = Window::new();
    std::fs::write(window.folder.path().join("assets.sjson"), sjson).unwrap();
    window.type_path("assets.sjson");
    window.until_paused();
    window
}

fn load(window: &mut Window, path: &str) {
    window.click(path);
    window.click("Load this");
    window.until(|run| run.frame() > Frame(0) && run.session.status == Status::Paused);
}

#[test]
fn a_load_that_lacks_assets_is_a_finding() {
    let mut window = window_on_content(r#""/Game/Npc" = { bytes = 9 hard = { Hats = ["/Game/Cap" "/Game/Hood"] } }"#);
    assert!(window.shows("2 assets missing or unreadable"));
    load(&mut window, "/Game/Npc");
    assert!(window.shows("Loaded without 2 assets") && window.shows("Paused, with Npc loaded"));
}

#[test]
fn a_load_tells_what_it_waited_behind() {
    let mut window = Window::new();
    let sjson = r#""/Game/Big" = { bytes = 20000000 } "/Game/Small" = { bytes = 200000 }"#;
    std::fs::write(window.folder.path().join("assets.sjson"), sjson).unwrap();
    let script = "local manager = UE.UAssetManager.GetIfValid()
        A = manager:LoadAssetList({ '/Game/Big' })
        B = manager:LoadAssetList({ '/Game/Small' })";
    std::fs::write(window.folder.path().join("main.lua"), script).unwrap();
    window.type_path("assets.sjson");
    window.until_paused();
    window.press_with(Modifiers::SHIFT, Key::ArrowRight);
    window.until(|run| run.frame() == Frame(10));
    window.click("/Game/Small");
    for text in
        ["Why it took 105 ms", "102 ms before its first read", "3.0 ms for 1 asset", "102 ms behind", "main.lua:2"]
    {
        assert!(window.shows(text), "{text}");
    }
    let rows = window.harness.get_all_by_label("/Game/Small").map(|node| node.rect());
    let row = rows.max_by_key(|row| row.width() as u32).unwrap();
    for (from_right, text) in [(120.0, "waiting behind Big, which takes 102 ms"), (14.0, "ms: resident")] {
        window.harness.hover_at(row.right_center() - eframe::egui::vec2(from_right, 0.0));
        window.until_it_shows(text);
    }
}

#[test]
fn every_page_answers_a_reference_that_is_soft_on_trial() {
    let mut window = window_on_content(
        r#""/Game/Npc" = { type = "Blueprint" bytes = 1000000 hard = { Hat = "/Game/Hat" } }
        "/Game/Hat" = { type = "StaticMesh" bytes = 2000000 hard = { Felt = "/Game/Felt" } }
        "/Game/Felt" = { type = "Texture2D" bytes = 4000000 }"#,
    );
    load(&mut window, "/Game/Npc");
    assert!(window.shows("3 assets, 7 MB on disk") && !window.shows("sooner"));
    window.click("Try Npc to Hat as soft");
    assert!(window.shows("On trial: 1 reference made soft") && window.shows("34 ms sooner"));
    for (page, text) in
        [("Graph", "Hat, soft on trial"), ("Size map", "Npc, 1 MB"), ("Savings", "1 asset, about 1 MB in memory")]
    {
        window.click(page);
        window.until_it_shows(text);
    }
    window.click("End the trial");
    window.until_it_shows("3 assets, about 7 MB in memory");
}
