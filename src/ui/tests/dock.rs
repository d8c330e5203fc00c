//! The views side by side, in windows of any size.

use eframe::App;
use eframe::egui::{Key, Modifiers, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{Stored, Window, label_of};

impl Window {
    fn tab(&self, name: &str) -> Rect {
        self.harness.get_by_role_and_label(Role::Tab, name).rect()
    }

    fn stored(&mut self) -> Stored {
        let mut stored = Stored::default();
        self.harness.state_mut().as_mut().unwrap().save(&mut stored);
        stored
    }

    fn reopened(stored: Stored) -> Self {
        let mut window = Self::restored(stored);
        std::fs::write(window.folder.path().join("main.lua"), "print('pear') print('plum')").unwrap();
        window.type_path("main.lua");
        window.until_paused();
        window
    }
}

#[test]
fn a_dragged_view_stays_where_it_was_put_until_the_layout_is_reset() {
    let mut window = Window::reopened(Stored::default());
    assert!(["Source", "Temp buffer", "Console", "Variables"].iter().all(|view| window.is_at_front(view)));
    let (from, to) = (window.tab("Handles").center(), window.tab("Source").right_center() + vec2(30.0, 0.0));
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    for part in 1..=8 {
        window.harness.hover_at(from.lerp(to, (part as f32 / 4.0).min(1.0)));
        window.harness.run_steps(2);
    }
    window.harness.drop_at(to);
    window.harness.run_steps(4);
    let has_moved = |window: &Window| window.tab("Handles").left() < window.tab("Temp buffer").left();
    assert!(has_moved(&window));

    let mut window = Window::reopened(window.stored());
    assert!(has_moved(&window));
    window.click("View");
    window.click_on("Reset the layout");
    assert!(!has_moved(&window));
}

#[test]
fn a_layout_from_another_release_or_a_damaged_one_loses_no_view_and_no_preference() {
    let mut window = Window::reopened(Stored::default());
    window.click("View");
    window.click_on("Light theme");
    let layout = window.stored().0["layout"].clone();
    for layout in [layout.replace("World", "Weather"), layout[..layout.len() / 2].to_owned()] {
        let mut stored = window.stored();
        stored.0.insert("layout".to_owned(), layout);
        let mut window = Window::reopened(stored);
        window.press(Key::W);
        assert!(window.is_at_front("World") && !window.shows("Weather"));
        assert!(window.harness.state().as_ref().unwrap().workspace.preferences.light);
    }
}

#[test]
fn each_view_has_its_own_filter() {
    let mut window = Window::reopened(Stored::default());
    window.click("Filter Console");
    window.harness.get_by_label("Filter").type_text("plum");
    window.harness.run_steps(3);
    assert!(window.harness.query_by_label("pear").is_none() && window.shows("Line 1: print('pear')"));
}

#[test]
fn at_any_size_every_view_can_be_reached_and_no_controls_overlap() {
    let mut window = Window::on_sample("Dead unit");
    window.click("Run to the next finding");
    window.until_paused_on_a_finding();
    // The last is the first after three presses of Ctrl and plus.
    for size in [vec2(1600.0, 900.0), vec2(1100.0, 700.0), vec2(1100.0, 700.0) / 1.3] {
        window.harness.set_size(size);
        window.harness.run_steps(3);
        for (view, _) in Window::view_keys().filter(|(view, _)| *view != "Hooks") {
            if window.harness.query_by_role_and_label(Role::Tab, view).is_none() {
                window.click("More views");
            }
            window
                .harness
                .get_all_by_label_contains(view)
                .find(|node| {
                    let role = node.accesskit_node().role();
                    label_of(node).starts_with(view) && (role == Role::Tab || role == Role::Button)
                })
                .unwrap()
                .click();
            // Another click so soon would be a double one.
            window.harness.run_steps(4);
            assert!(window.is_at_front(view), "{view} at {size}");

            let is_control =
                |role| matches!(role, Role::Button | Role::Tab | Role::CheckBox | Role::SpinButton | Role::ComboBox);
            let controls =
                window.harness.query_all_by_label_contains("").filter(|it| is_control(it.accesskit_node().role()));
            // What is scrolled out of its pane is clipped, and lies over nothing.
            let top: Vec<_> = controls
                .map(|it| (label_of(&it), it.rect().shrink(1.0)))
                .filter(|(_, it)| it.bottom() < 240.0)
                .collect();
            for (place, (name, rect)) in top.iter().enumerate().filter(|(_, (name, _))| !name.starts_with("Breakpoint"))
            {
                let under = top[..place]
                    .iter()
                    .find(|(name, other)| other.intersects(*rect) && !name.starts_with("Breakpoint"));
                assert!(under.is_none() && rect.right() <= size.x, "{name} and {under:?}, in {view} at {size}");
            }
        }
    }
}

#[test]
fn a_place_keeps_its_line_number_however_long_its_files_name_is() {
    let mut window = Window::new();
    let name = "a_script_with_a_name_that_no_column_has_room_for.lua";
    std::fs::write(
        window.folder.path().join(name),
        format!("{}Box = Vector3Box(Vector3.up()) print(1)", "\n".repeat(1233)),
    )
    .unwrap();
    window.type_path(name);
    window.until_paused();
    for (view, tables) in [(Key::Num1, 2), (Key::Num3, 2)] {
        window.press_with(Modifiers::NONE, view);
        let links = window.harness.get_all_by_role(Role::Link).filter(|link| label_of(link).contains(".lua"));
        let whole = links.filter(|link| {
            label_of(link).starts_with('…') && label_of(link).ends_with(".lua:1234") && link.rect().width() < 112.0
        });
        assert_eq!(whole.count(), tables);
    }
}
