//! Each sample shows what it says it shows, and nothing else.

use crate::{check_json, repository};

#[test]
fn every_sample_has_its_findings() {
    let expected = [
        ("arena", ""),
        ("box_churn", "box-churn"),
        ("calling_mistakes", "colon-call colon-call wrong-type wrong-type"),
        ("dead_unit", "dead-handle dead-key"),
        ("full_buffer", "temp-overflow"),
        ("leak", "leaked-handle"),
        ("lucky_load", ""),
        ("mod_early_spawn", "not-loaded"),
        ("mod_early_spawn_fixed", ""),
        ("mod_hidden_hound", "dead-handle"),
        ("mod_hidden_hound_fixed", ""),
        ("mod_kept_position", "stale-temp"),
        ("mod_kept_position_fixed", ""),
        ("mod_kept_unit", "dead-handle"),
        ("mod_kept_unit_fixed", ""),
        ("mod_leaked_package", "leaked-handle"),
        ("mod_leaked_package_fixed", ""),
        ("lost_edit", "lost-write"),
        ("parameters", "const-write"),
        ("cached_pin", ""),
        ("hats", "unused-load"),
        ("hitch", "blocking-load"),
        ("set_actor_mesh", "dead-handle"),
        ("packages", "not-loaded missing-asset unloaded-in-use blocking-load orphaned-handle orphaned-handle"),
        ("rewound_loop", "stale-temp kept-temp"),
        ("runaway", "script-error over-limit"),
        ("template", "dead-handle stand-in unmodelled-call unmodelled-call dead-key"),
        ("ue4ss_waypoint", "dead-handle repeated-hook blocking-load"),
        ("ue4ss_waypoint_fixed", "blocking-load"),
        ("unlua_turret", "dead-handle dangling-ref"),
        ("unlua_turret_fixed", "blocking-load"),
        ("stale_vector", "stale-temp kept-temp"),
    ];
    let folder = repository().join("sample_scripts");
    assert_eq!(folder.read_dir().unwrap().count(), expected.len());
    for (sample, rules) in expected {
        let frames = if sample == "arena" { "900" } else { "200" };
        assert_eq!(
            check_json(&folder.join(sample), &["--frames", frames, "--runs", "17"]).rules().join(" "),
            rules,
            "{sample}"
        );
    }
}

#[test]
fn the_tour_alone_misses_the_hidden_hound() {
    assert_eq!(check_json(&repository().join("sample_scripts/mod_hidden_hound"), &["--runs", "1"]).rules(), [""; 0]);
}

#[test]
fn the_manuals_scripts_and_settings_work() {
    let pages = crate::files_under(&repository().join("docs"), "md")
        .into_iter()
        .map(|page| std::fs::read_to_string(page).unwrap());
    let manual = pages.collect::<String>().replace("\r\n", "\n");
    let blocks =
        |fence| manual.split(fence).skip(1).map(|rest: &str| rest.split("```").next().unwrap()).collect::<Vec<_>>();
    assert!(!blocks("```lua\n").is_empty() && !blocks("```toml\n").is_empty());
    for example in blocks("```lua\n") {
        let run = check_json(crate::project(&[("main.lua", example)]).path(), &[]);
        assert_eq!(run.faults(), [""; 0], "{example}");
    }
    for settings in blocks("```toml\n") {
        assert_eq!(
            check_json(crate::project(&[("main.lua", ""), ("tenure.toml", settings)]).path(), &[]).status,
            0,
            "{settings}"
        );
    }
}

#[test]
fn the_manuals_scenario_plays() {
    let page = std::fs::read_to_string(repository().join("docs/scenarios.md")).unwrap();
    let scenario = page.split("```").nth(1).unwrap().strip_prefix("lua scenario").unwrap();
    let game = "W = Application.new_world() function update() for _, u in ipairs(W:units()) do Unit.flow_event(u, 'hi') end end";
    let report =
        check_json(crate::project(&[("main.lua", game), ("s.lua", scenario)]).path(), &["--scenario", "s.lua"]).json();
    assert_eq!((report["output"].as_array().unwrap().len(), report["findings"].as_array().unwrap().len()), (30, 0));
}
