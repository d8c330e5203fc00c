//! Follows `docs/tour.md`.

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::capture::{Frame, Severity};
use crate::runner::Status;

fn block(fence: &str) -> String {
    let tour = include_str!("../../../docs/tour.md").replace("\r\n", "\n");
    tour.split_once(fence).unwrap().1.split("```").next().unwrap().to_owned()
}

#[test]
fn the_tour_finds_its_bug_and_the_fix_holds_across_a_reload_and_a_restart() {
    let mut window = Window::on_sample("Stale vector");
    window.press_with(Modifiers::SHIFT, Key::Space);
    window.until_it_stands_on(15);
    window.until_it_shows("Go to kept");
    window.click("Go to kept");
    window.until_it_stands_on(18);
    window.press_with(Modifiers::SHIFT, Key::F10);
    window.until_it_stands_on(14);
    window.press(Key::End);

    let path = window.run().session.project.as_ref().unwrap().path.join("main.lua");
    let (sample, wrong) = (std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n"), block("```lua wrong\n"));
    assert!(sample.contains(&wrong), "the tour's code is not the sample's");
    window.save_script(&path, &sample.replace(&wrong, &block("```lua fixed\n")));
    assert!(window.shows("before reload") && window.shows("Runner, frame, runner, world"));
    window.press(Key::Space);
    window.until(|run| run.frame() > Frame(140));
    window.press(Key::Space);
    window.until_paused();
    assert_eq!(window.run().session.capture.count_findings(Severity::Error), 0);

    let frame = window.run().frame();
    window.click("Restart and run to here");
    window.until(|run| run.previous.is_some() && run.frame() == frame && run.session.status == Status::Paused);
    window.press(Key::C);
    window.until_it_shows("Findings: 2 gone.");
}
